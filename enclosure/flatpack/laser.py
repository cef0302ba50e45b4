"""Cutting files: red lines and layer CUT go through, blue lines and layer MARK only score."""

from pathlib import Path

from ezdxf import colors, units
from ezdxf.filemanagement import new

from enclosure.dimensions import DimensionError, Dimensions
from enclosure.flatpack.nesting import Pattern, Sheet, nest_patterns
from enclosure.flatpack.plates import Kit
from enclosure.svg import Svg

GAP = 2.0  # between pieces, and around them all


def nest_kit(kit: Kit, dimensions: Dimensions) -> dict[str, Sheet]:
    """Return the cutting sheets by name: `3mm-1` is the first sheet of 3 mm material."""
    width, height = dimensions.sheet_width - 2 * GAP, dimensions.sheet_height - 2 * GAP
    by_thickness: dict[str, list[Pattern]] = {}
    for plate in kit.plates:
        pattern = Pattern.from_plate(plate, dimensions.kerf)
        if pattern.high[0] > width or pattern.high[1] > height:
            size = " x ".join(f"{length:.0f}" for length in pattern.high)
            raise DimensionError(
                f"the {kit.name}'s {plate.name} is {size} mm:"
                f" raise sheet_width and sheet_height from {dimensions.sheet_width:g} x "
                f"{dimensions.sheet_height:g}"
            )
        by_thickness.setdefault(f"{plate.thickness:g}mm", []).append(pattern)
    return {
        f"{thickness}-{number}": Sheet([pattern.translate(GAP, GAP) for pattern in sheet.patterns])
        for thickness, patterns in by_thickness.items()
        for number, sheet in enumerate(nest_patterns(patterns, width, height, GAP), 1)
    }


def write_svg(sheet: Sheet, dimensions: Dimensions, path: Path) -> None:
    svg = Svg(dimensions.sheet_width, dimensions.sheet_height, "mm", fill="none", stroke_width=0.1)
    for pattern in sheet.patterns:
        for tag, colour, lines in (
            ("polyline", "#0000ff", pattern.marks),
            ("polygon", "#ff0000", pattern.cuts),
        ):
            for line in lines:
                points = " ".join(f"{x:.3f},{dimensions.sheet_height - y:.3f}" for x, y in line)
                svg.add_element(tag, points=points, stroke=colour)
    path.write_text(str(svg), encoding="utf-8")


def write_dxf(sheet: Sheet, path: Path) -> None:
    document = new("R2000", units=units.MM)
    document.layers.add("CUT", color=colors.RED)
    document.layers.add("MARK", color=colors.BLUE)
    for pattern in sheet.patterns:
        for layer, lines in (("MARK", pattern.marks), ("CUT", pattern.cuts)):
            for line in lines:
                document.modelspace().add_lwpolyline(
                    line.round(3).tolist(), close=layer == "CUT", dxfattribs={"layer": layer}
                )
    document.saveas(path)
