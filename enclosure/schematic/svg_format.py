"""Writes a drawing as SVG, for readers without KiCad."""

from collections.abc import Iterable

from enclosure.schematic.drawing import Drawing, Instance, Position
from enclosure.schematic.symbols import LEFT, RIGHT, Pin, Point
from enclosure.svg import Svg

SCALE = 14  # pixels for each grid unit
SHEET_SIZES = {"A4": (113, 78), "A3": (163, 103)}  # in grid units, without the title block
SYMBOL_COLOUR, WIRE_COLOUR, NET_COLOUR, BOX_COLOUR = "#840000", "#007000", "#1565c0", "#ffffd8"


def format_svg(drawing: Drawing) -> str:
    width, height = (SCALE * size for size in SHEET_SIZES[drawing.layout.paper])
    svg = Svg(width, height, font_family="sans-serif", font_size=0.72 * SCALE, stroke_width=1.2)
    svg.add_element("rect", width=width, height=height, fill="white")
    for instance in drawing.instances:
        _add_instance(svg, instance)
    for wire in drawing.wires:
        _add_line(svg, wire, WIRE_COLOUR)
    for x, y in drawing.junctions:
        svg.add_element("circle", cx=SCALE * x, cy=SCALE * y, r=2.6, fill=WIRE_COLOUR)
    for x, y in drawing.no_connects:
        for dy in (-0.25, 0.25):
            _add_line(svg, [(x - 0.25, y - dy), (x + 0.25, y + dy)], NET_COLOUR)
    for label in drawing.labels:
        (x, y), (dx, _) = label.point, label.direction
        anchor = "end" if label.direction == LEFT else "start"
        _add_text(svg, label.net, (x + 0.1 * dx, y - 0.5), anchor, fill=NET_COLOUR)
    for text, point in drawing.layout.headings.items():
        _add_text(svg, text, point, "start", font_size=SCALE, font_weight="bold")
    return str(svg)


def _add_instance(svg: Svg, instance: Instance) -> None:
    symbol, position = instance.symbol, instance.position
    if symbol.box:
        (left, top), (right, bottom) = map(position.transform_point, symbol.box)
        corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        _add_line(svg, corners, SYMBOL_COLOUR, BOX_COLOUR)
    for line in symbol.lines:
        _add_line(svg, map(position.transform_point, line), SYMBOL_COLOUR)
    for centre, radius in symbol.circles:
        x, y = (SCALE * n for n in position.transform_point(centre))
        svg.add_element("circle", cx=x, cy=y, r=SCALE * radius, fill="none", stroke=SYMBOL_COLOUR)
    for pin in symbol.pins:
        if not pin.is_hidden:
            _add_pin(svg, pin, position, is_labelled=symbol.box is not None)
    for field in instance.fields:
        if not field.is_hidden:
            _add_text(svg, field.text, field.centre)


def _add_pin(svg: Svg, pin: Pin, position: Position, is_labelled: bool) -> None:
    (x, y), (dx, dy) = position.transform_point(pin.point), position.rotate_vector(*pin.direction)
    _add_line(svg, [(x, y), (x - dx, y - dy)], SYMBOL_COLOUR)
    if is_labelled:
        anchor = {LEFT: "start", RIGHT: "end"}.get(pin.direction, "middle")
        _add_text(svg, pin.name, (x - 1.2 * dx, y - 1.6 * dy), anchor, fill="#006464")
        number_point = (x - 0.6 * dx, y - 0.35) if dx else (x - 0.5, y - 0.6 * dy)
        _add_text(svg, str(pin.number), number_point, fill="#666666", font_size=0.5 * SCALE)


def _add_line(svg: Svg, points: Iterable[Point], colour: str, fill: str = "none") -> None:
    coordinates = " ".join(f"{SCALE * x:g},{SCALE * y:g}" for x, y in points)
    svg.add_element("polyline", points=coordinates, stroke=colour, fill=fill)


def _add_text(
    svg: Svg, text: str, point: Point, anchor: str = "middle", **style: str | float
) -> None:
    """Add `text`, with `point` at half the height of a capital."""
    x, baseline = SCALE * point[0], SCALE * (point[1] + 0.25)
    svg.add_element("text", text, x=x, y=baseline, text_anchor=anchor, **style)
