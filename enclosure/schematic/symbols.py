"""The schematic symbols. Coordinates are in grid units of 2.54 mm, with Y down."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from enclosure.wiring import kinds
from enclosure.wiring.circuit import GND, Kind

Point = tuple[float, float]
GridPoint = tuple[int, int]
Polyline = Sequence[Point]

LEFT, RIGHT, UP, DOWN = (-1, 0), (1, 0), (0, -1), (0, 1)


@dataclass(frozen=True)
class Pin:
    """A wire connects at `point`. The pin is one unit long, and points away from the body."""

    number: int
    name: str
    point: GridPoint
    direction: GridPoint
    is_hidden: bool = False  # stacked under another pin with the same name


@dataclass(frozen=True)
class Symbol:
    name: str
    pins: Sequence[Pin]
    lines: Sequence[Polyline] = ()
    circles: Sequence[tuple[Point, float]] = ()  # centre and radius
    box: tuple[Point, Point] | None = None  # only a symbol with a box shows its pins' names


_LEADS = ([(-1, 0), (-0.5, 0)], [(0.5, 0), (1, 0)])
_DIODE = (*_LEADS, [(0.5, -0.5), (0.5, 0.5), (-0.5, 0), (0.5, -0.5)])
_CATHODE = [(-0.5, -0.5), (-0.5, 0.5)]
_RESISTOR = [(-1, -0.4), (1, -0.4), (1, 0.4), (-1, 0.4), (-1, -0.4)]
_CAPACITOR = [
    line for side in (-1, 1)
    for line in ([(side, 0), (side / 4, 0)], [(side / 4, -0.7), (side / 4, 0.7)])
]  # fmt: skip
_PLUS = ([(-1, 0.5), (-0.5, 0.5)], [(-0.75, 0.25), (-0.75, 0.75)])
# By `Kind.symbol`. Pin 1 is on the left.
TWO_PIN_LINES: dict[str, Sequence[Polyline]] = {
    "resistor": [_RESISTOR],
    "fuse": [_RESISTOR, [(-1, 0), (1, 0)]],
    "capacitor": _CAPACITOR,
    "electrolytic": [*_CAPACITOR, *_PLUS],
    "diode": [*_DIODE, _CATHODE],
    "zener": [*_DIODE, [(-0.75, -0.65), *_CATHODE, (-0.25, 0.65)]],
    "schottky": [*_DIODE, [(-0.7, -0.3), (-0.7, -0.5), *_CATHODE, (-0.3, 0.5), (-0.3, 0.3)]],
    "led": [
        *_DIODE,
        _CATHODE,
        *([(x, 0.4), (x - 0.4, 0.8), (x - 0.35, 0.55)] for x in (-0.7, -1.1)),
    ],
    "button": [*_LEADS, [(-0.7, -0.4), (0.7, -0.4)], [(0, -0.4), (0, -0.9)]],
    "buzzer": [[(-1, -0.6), (1, -0.6), (1, 0.3), (-1, 0.3), (-1, -0.6)],
               [(-0.5, 0.3), (-1, 1.2), (1, 1.2), (0.5, 0.3)],
               [(-0.8, -0.15), (-0.3, -0.15)], [(-0.55, -0.4), (-0.55, 0.1)]],
}  # fmt: skip


def get_symbol(kind: Kind) -> Symbol:
    if kind.symbol not in TWO_PIN_LINES:
        return _SYMBOLS[kind.item]
    first, second = kind.pins
    pins = [Pin(1, first, (-2, 0), LEFT), Pin(2, second, (2, 0), RIGHT)]
    return Symbol(kind.symbol, pins, TWO_PIN_LINES[kind.symbol])


def get_power_symbol(net: str) -> Symbol:
    """Return a symbol with its pin at the origin: ground is drawn below it, a supply above."""
    lines: Sequence[Polyline] = [[(0, 0), (0, -1)], [(-0.3, -0.5), (0, -1), (0.3, -0.5)]]
    if net == GND:
        lines = [[(0, 0), (0, 0.5), (0.5, 0.5), (0, 1), (-0.5, 0.5), (0, 0.5)]]
    return Symbol(net, [Pin(1, net, (0, 0), UP, is_hidden=True)], lines)


def _make_pins(kind: Kind, positions: Mapping[str, tuple[GridPoint, GridPoint]]) -> list[Pin]:
    return [
        Pin(number, name, *positions[name], is_hidden=name in kind.pins[: number - 1])
        for number, name in enumerate(kind.pins, 1)
    ]


def _make_box(kind: Kind, x: int, y: int, **sides: Mapping[str, int]) -> Symbol:
    """Return a box from (-x, -y) to (x, y). Each side maps pin names to offsets along it."""
    positions = {
        name: {
            "left": ((-x - 1, offset), LEFT),
            "right": ((x + 1, offset), RIGHT),
            "top": ((offset, -y - 1), UP),
            "bottom": ((offset, y + 1), DOWN),
        }[side]
        for side, offsets in sides.items()
        for name, offset in offsets.items()
    }
    return Symbol(kind.item, _make_pins(kind, positions), box=((-x, -y), (x, y)))


def _list_pins(names: str, first_offset: int) -> dict[str, int]:
    """Return an offset for each of `names`, one unit apart. A dot leaves a gap."""
    return {name: n for n, name in enumerate(names.split(), first_offset) if name != "."}


_SYMBOLS = {symbol.name: symbol for symbol in (
    _make_box(
        kinds.PICO, 5, 11, top={"VBUS": -3, "VSYS": 0, "3V3": 3}, bottom={"GND": 0},
        left=_list_pins("GP0 GP1 GP2 GP3 GP4 GP5 . GP22 . GP26 GP27 GP28 . RUN VREF 3V3_EN", -7),
        right={f"GP{gpio}": gpio - 13 for gpio in range(6, 22)},
    ),
    _make_box(
        kinds.MULTIPLEXER, 3, 7, top={"VCC": 0}, bottom={"GND": 0}, right={"Y": -1, "/Y": 1},
        left=_list_pins("D0 D1 D2 D3 S0 S1 S2 D4 D5 D6 D7 /E", -5),
    ),
    _make_box(
        kinds.LEVEL_SHIFTER, 3, 3,
        left={"A": 0}, right={"Y": 0}, top={"VCC": 1}, bottom={"NC": -1, "GND": 1},
    ),
    _make_box(kinds.REGULATOR, 3, 2, left={"IN": -1}, right={"OUT": -1}, bottom={"GND": 0}),
    _make_box(
        kinds.CONSOLE_SOCKET, 3, 4,
        right={"5V": -3, "DOWN": -1, "UP": 1}, bottom={"shell": -2, "GND": 0},
    ),
    _make_box(
        kinds.HUB_SOCKET, 3, 7, left={"5V": -6, "DOWN": 1, "UP": 5}, bottom={"GND": 0, "shell": 2}
    ),
    _make_box(kinds.PANEL, 2, 3, left={"DIN": 0}, top={"5V": 1}, bottom={"GND": 1}),
    _make_box(kinds.OLED, 2, 3, left={"SCL": -1, "SDA": 1}, top={"VCC": 1}, bottom={"GND": 1}),
    _make_box(kinds.INLET, 3, 2, right={"centre": -1, "sleeve": 1}),
    Symbol(
        kinds.NPN.item,
        _make_pins(kinds.NPN, {"B": ((-2, 0), LEFT), "C": ((1, -2), UP), "E": ((1, 2), DOWN)}),
        [[(-1, 0), (0, 0)], [(0, -0.7), (0, 0.7)], [(0, -0.25), (1, -1)], [(0, 0.25), (1, 1)],
         [(0.45, 0.85), (0.9, 0.92), (0.7, 0.52)]],
        [((0.4, 0), 1.25)],
    ),
    Symbol(
        kinds.P_MOSFET.item,
        _make_pins(
            kinds.P_MOSFET, {"S": ((-2, 0), LEFT), "D": ((2, 0), RIGHT), "G": ((0, 3), DOWN)}
        ),
        [[(0, 2), (0, 1.3)], [(-0.8, 1.3), (0.8, 1.3)],  # the gate
         *([(x - 0.2, 1), (x + 0.2, 1)] for x in (-0.7, 0, 0.7)),  # the channel
         [(-1, 0), (0, 0), (0, 1)], [(-0.7, 0), (-0.7, 1)], [(1, 0), (0.7, 0), (0.7, 1)],
         [(-0.2, 0.55), (0, 0.15), (0.2, 0.55)],
         # The body diode conducts from drain to source.
         [(-0.7, 0), (-0.7, -0.6), (0.7, -0.6), (0.7, 0)], [(-0.2, -0.85), (-0.2, -0.35)],
         [(0.2, -0.85), (0.2, -0.35), (-0.2, -0.6), (0.2, -0.85)]],
        [((0, 0.3), 1.5)],
    ),
    Symbol(
        kinds.POWER_SWITCH.item,
        _make_pins(
            kinds.POWER_SWITCH,
            {"common": ((-2, 0), LEFT), "off": ((2, -1), RIGHT), "on": ((2, 1), RIGHT)},
        ),
        [[(-0.65, -0.1), (0.65, -0.8)]],
        [(centre, 0.2) for centre in ((-0.8, 0), (0.8, -1), (0.8, 1))],
    ),
)}  # fmt: skip
