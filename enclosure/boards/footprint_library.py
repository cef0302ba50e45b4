"""The footprints that KiCad's library lacks. Each board's project gets a copy."""

from collections.abc import Sequence
from pathlib import Path

from enclosure.boards.packages import LIBRARY

PIN_PITCH, PICO_ROW_SPACING, PICO_PINS_PER_ROW = 2.54, 17.78, 20
BUZZER_PITCHES, BUZZER_PIN_DIAMETER = (6.5, 7.6), 0.8
FONT = "(effects (font (size 1.2 1.2) (thickness 0.18)))"


def write_library(project_directory: Path) -> None:
    directory = project_directory / f"{LIBRARY}.pretty"
    directory.mkdir(exist_ok=True)
    for name, description, items in (
        ("Pico_Socketed", "Raspberry Pi Pico in two 1x20 socket strips", _draw_pico()),
        ("Buzzer_D12mm_P6.5-7.6mm", "12 mm buzzer, pins 6.5 to 7.6 mm apart", _draw_buzzer()),
        ("Fuse_PTC_Radial_P5.05mm", "Radial resettable fuse, 7.4 x 3 mm", _draw_fuse()),
    ):
        text = _format_footprint(name, description, items)
        (directory / f"{name}.kicad_mod").write_text(text, encoding="utf-8")


def _format_footprint(name: str, description: str, items: Sequence[str]) -> str:
    lines = [
        f'(footprint "{name}" (version 20211014) (generator sonardeck) (layer "F.Cu") (tedit 0)',
        f'(descr "{description}")',
        "(attr through_hole)",
        f'(fp_text reference "REF**" (at 0 -3) (layer "F.SilkS") {FONT})',
        f'(fp_text value "{name}" (at 0 3) (layer "F.Fab") {FONT})',
        *items,
    ]
    return "\n  ".join(lines) + "\n)\n"


def _draw_pico() -> list[str]:
    """Draw the sockets as seen from above the Pico, with its USB socket to the rear."""
    x, top = PICO_ROW_SPACING / 2, -PIN_PITCH * (PICO_PINS_PER_ROW - 1) / 2
    ys = [top + index * PIN_PITCH for index in range(PICO_PINS_PER_ROW)]
    points = [(-x, y) for y in ys] + [(x, y) for y in reversed(ys)]
    return [
        *(_format_pad(n, *point, is_square=n == 1) for n, point in enumerate(points, 1)),
        _format_rectangle("F.Fab", 21, 51),
        _format_rectangle("F.CrtYd", 21.2, 51.2),
        _format_rectangle("F.SilkS", 8, 5.3, y=-22.15),
        f'(fp_text user "USB" (at 0 -22.2) (layer "F.SilkS") {FONT})',
    ]


def _draw_buzzer() -> list[str]:
    """Draw oversize holes, which take either pitch and keep the body centred in the case."""
    narrow, wide = BUZZER_PITCHES
    x, drill = (narrow + wide) / 4, BUZZER_PIN_DIAMETER + (wide - narrow) / 2 + 0.05
    return [
        _format_pad(1, -x, 0, drill, is_square=True),
        _format_pad(2, x, 0, drill),
        *(
            f'(fp_circle (center 0 0) (end {radius} 0) (layer "{layer}") (width 0.15))'
            for layer, radius in (("F.Fab", 6), ("F.SilkS", 6.1), ("F.CrtYd", 6.25))
        ),
        f'(fp_text user "+" (at {-x:g} -2.4) (layer "F.SilkS") {FONT})',
    ]


def _draw_fuse() -> list[str]:
    return [
        _format_pad(1, -2.525, 0),
        _format_pad(2, 2.525, 0),
        _format_rectangle("F.Fab", 7.4, 3),
        _format_rectangle("F.SilkS", 7.6, 3.2),
        _format_rectangle("F.CrtYd", 7.9, 3.5),
    ]


def _format_pad(number: int, x: float, y: float, drill: float = 1, is_square: bool = False) -> str:
    shape, size = "rect" if is_square else "circle", 1.6 * drill
    return (
        f'(pad "{number}" thru_hole {shape} (at {x:g} {y:g}) (size {size:g} {size:g})'
        f" (drill {drill:g}) (layers *.Cu *.Mask))"
    )


def _format_rectangle(layer: str, width: float, height: float, y: float = 0) -> str:
    return (
        f"(fp_rect (start {-width / 2:g} {y - height / 2:g}) (end {width / 2:g} {y + height / 2:g})"
        f' (layer "{layer}") (width 0.15))'
    )
