"""Turns a circuit and its sheet layout into symbols, wires and labels.

Every net's name comes from the circuit. A layout says only where parts lie and which pins have a
wire drawn between them; all other pins get a label, a power symbol or a no-connect mark.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from enclosure.schematic import symbols
from enclosure.schematic.symbols import DOWN, LEFT, RIGHT, UP, GridPoint, Pin, Point, Symbol
from enclosure.wiring.circuit import GND, RAILS, Circuit, Device

Segment = tuple[GridPoint, GridPoint]

ANGLES = {RIGHT: 0, UP: 90, LEFT: 180, DOWN: 270}
CHARACTER_WIDTH, LINE_HEIGHT = 0.48, 0.9


@dataclass(frozen=True)
class Position:
    """`direction` is where the symbol's X axis points: from pin 1 to pin 2 of a two-pin part."""

    x: int
    y: int
    direction: GridPoint = RIGHT
    is_mirrored: bool = False  # left to right

    def rotate_vector(self, x: float, y: float) -> Point:
        cos, sin = self.direction
        return (x * cos - y * sin) * (-1 if self.is_mirrored else 1), x * sin + y * cos

    def transform_point(self, point: Point) -> Point:
        x, y = self.rotate_vector(*point)
        return self.x + x, self.y + y


@dataclass(frozen=True)
class SheetLayout:
    """A wire such as `F1.2 C1.+ D1.anode` runs across from its first pin, then up or down."""

    paper: str
    positions: Mapping[str, Position]
    wires: Sequence[str]
    headings: Mapping[str, Point]


@dataclass(frozen=True)
class Field:
    name: str
    text: str
    centre: Point
    is_hidden: bool = False


@dataclass(frozen=True)
class Instance:
    symbol: Symbol
    position: Position
    fields: Sequence[Field]
    device: Device | None = None  # None for a power symbol


@dataclass(frozen=True)
class Label:
    net: str
    point: GridPoint
    direction: GridPoint = RIGHT


@dataclass
class Drawing:
    name: str
    layout: SheetLayout
    instances: list[Instance] = field(default_factory=list)
    wires: list[Segment] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    junctions: list[GridPoint] = field(default_factory=list)
    no_connects: list[GridPoint] = field(default_factory=list)


@dataclass(frozen=True)
class _Terminal:
    net: str | None
    point: GridPoint
    direction: GridPoint


def draw_circuit(circuit: Circuit, layout: SheetLayout) -> Drawing:
    if mismatched := {device.ref for device in circuit.devices} ^ set(layout.positions):
        refs = ", ".join(sorted(mismatched))
        raise ValueError(f"the {circuit.name}'s circuit and sheet layout disagree about {refs}")
    drawing = Drawing(circuit.name, layout)
    terminals = {}
    for device in circuit.devices:
        symbol, position = symbols.get_symbol(device.kind), layout.positions[device.ref]
        fields = _lay_out_fields(device, symbol, position)
        drawing.instances.append(Instance(symbol, position, fields, device))
        for pin in symbol.pins:
            terminals[f"{device.ref}.{pin.name}"] = _locate_pin(device, pin, position)
    for wire in layout.wires:
        _add_wire(drawing, wire, [terminals.pop(name) for name in wire.split()])
    for terminal in terminals.values():
        _terminate_pin(drawing, terminal)
    return drawing


def _locate_pin(device: Device, pin: Pin, position: Position) -> _Terminal:
    (x, y), (dx, dy) = position.transform_point(pin.point), position.rotate_vector(*pin.direction)
    return _Terminal(device.nets.get(pin.name), (int(x), int(y)), (int(dx), int(dy)))


def _lay_out_fields(device: Device, symbol: Symbol, position: Position) -> list[Field]:
    texts = {"Reference": device.ref, "Value": device.kind.value, "Note": device.note}
    texts = {name: text for name, text in texts.items() if text}
    x, y = position.x, position.y
    if device.kind.symbol == "button" and device.note:  # a column of keys has room only beside it
        return [
            Field("Reference", device.ref, (x + 4, y)),
            Field("Value", device.kind.value, (x, y), is_hidden=True),
            Field("Note", device.note, (x + 5.6 + _estimate_text_width(device.note) / 2, y)),
        ]
    has_top_pin = any(pin.direction == UP for pin in symbol.pins)
    fields = []
    for row, (name, text) in enumerate(texts.items()):
        rise, half_width = (len(texts) - row) * LINE_HEIGHT, _estimate_text_width(text) / 2
        if symbol.box:
            left, top = symbol.box[0]
            centre = x + (left + 1 - half_width if has_top_pin else 0), y + top - rise + 0.2
        elif has_top_pin or position.direction in (UP, DOWN):
            centre = x + (2 if has_top_pin else 1.1) + half_width, y + (row - 0.5) * LINE_HEIGHT
        elif len(symbol.pins) > 2:
            centre = x, y - 1.1 - rise
        else:
            centre = x, y + 2.6 * (row - 0.5)
        fields.append(Field(name, text, centre))
    return fields


def _estimate_text_width(text: str) -> float:
    return len(text) * CHARACTER_WIDTH


def _add_wire(drawing: Drawing, wire: str, terminals: Sequence[_Terminal]) -> None:
    net, (start, *ends) = terminals[0].net, [terminal.point for terminal in terminals]
    if net is None or any(terminal.net != net for terminal in terminals):
        raise ValueError(f"the pins of the wire {wire!r} are not on one net")
    row = sorted({start, *((x, start[1]) for x, _ in ends)})
    branches = [
        segment
        for point in row
        for segment in pairwise(sorted({point, *(end for end in ends if end[0] == point[0])}))
    ]
    segments = [*pairwise(row), *branches]
    points = [start, *ends]
    if len(row) > 1:
        left, right = max(pairwise(row), key=lambda segment: segment[1][0] - segment[0][0])
        anchor = (left[0] + right[0]) // 2, left[1]
        if net in RAILS and anchor != left:
            segments.remove((left, right))
            segments += [(left, anchor), (anchor, right)]
        elif net not in RAILS:
            anchor = max(left[0], round(anchor[0] - _estimate_text_width(net) / 2)), left[1]
    elif net in RAILS:
        anchor = max(points) if net == GND else min(points)
    else:
        anchor = start[0], (min(points)[1] + max(points)[1]) // 2
    if net in RAILS:
        _add_power_symbol(drawing, net, anchor, DOWN if net == GND else UP)
        points.append(anchor)
    else:
        drawing.labels.append(Label(net, anchor))
    drawing.wires += segments
    drawing.junctions += _find_junctions(segments, points)


def _find_junctions(segments: Sequence[Segment], pins: Sequence[GridPoint]) -> Iterator[GridPoint]:
    counts = Counter([*pins, *(end for segment in segments for end in segment)])
    return (point for point, count in counts.items() if count > 2)


def _terminate_pin(drawing: Drawing, terminal: _Terminal) -> None:
    net, (x, y), (dx, dy) = terminal.net, terminal.point, terminal.direction
    if net is None:
        drawing.no_connects.append(terminal.point)
    elif net in RAILS:
        _add_power_symbol(drawing, net, terminal.point, terminal.direction)
    else:
        end = x + dx, y + dy
        drawing.wires.append((terminal.point, end))
        drawing.labels.append(Label(net, end, terminal.direction))


def _add_power_symbol(drawing: Drawing, net: str, point: GridPoint, direction: GridPoint) -> None:
    (x, y), (dx, dy) = point, direction
    position = Position(x, y, (dy, -dx) if net == GND else (-dy, dx))
    centre = x + dx * (1.3 + _estimate_text_width(net) / 2), y + dy * 1.5
    fields = [Field("Value", net, centre, is_hidden=net == GND)]
    drawing.instances.append(Instance(symbols.get_power_symbol(net), position, fields))
