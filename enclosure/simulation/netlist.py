"""Builds a netlist from the same circuits that the boards are made from.

A board's nets become nodes such as `hub_12V` and `c1_RX`. The hub's ground is the reference.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from enclosure.shopping import power
from enclosure.wiring import kinds
from enclosure.wiring.circuit import GND, V3, Circuit, Device
from sonardeck.board.leds import BOARD_MA, MAX_CURRENT_MA, QUIESCENT_MA

HUB = "hub"
SETTLING_TIME_S = 6e-3  # seconds after a start with the MOSFETs on, when everything has charged
ELECTROLYTIC_OHM = 0.15
FUSE_OHM = power.INPUT_OHM - 0.05  # with the inlet and the tracks: all but the MOSFETs
HENRIES_PER_METRE = 0.4e-6  # of each wire in a cable
FARADS_PER_METRE = {"GND": 65e-12, "5V": 30e-12, "other": 30e-12}  # from a data wire
PULL_UP_OHM = 50e3  # a Pico's own, at its strongest
PICO_MA = 15  # what the model of a Pico draws from 5 V
CAP_AMPS = (MAX_CURRENT_MA - PICO_MA) / 1000
IDLE_AMPS = (QUIESCENT_MA + BOARD_MA - PICO_MA) / 1000
DARK_AMPS = QUIESCENT_MA / 1000

ZENERS = (kinds.ZENER_6V8, kinds.ZENER_15V, kinds.TVS)
# The pins of each kind that is a line of models.lib, in that line's order.
SPICE_MODELS = {
    kinds.REGULATOR.item: ("X", ("IN", "GND", "OUT"), "regulator"),
    kinds.PICO.item: ("X", ("VSYS", "3V3", "GND"), "pico"),
    kinds.BUZZER.item: ("X", ("+", "-"), "buzzer"),
    kinds.NPN.item: ("Q", ("C", "B", "E"), "npn"),
    kinds.P_MOSFET.item: ("M", ("D", "G", "S"), "pmos"),
    **{
        kind.item: ("D", ("anode", "cathode"), kind.item)
        for kind in (kinds.SCHOTTKY, kinds.CLAMP, kinds.FLYBACK, kinds.LED, *ZENERS)
    },
}


def get_node(board: str, net: str) -> str:
    return "0" if (board, net) == (HUB, GND) else f"{board}_{net}"


def get_voltage_probe(board: str, net: str) -> str:
    """Return a probe for `net`, relative to the ground of `board`."""
    ground = "" if board == HUB else f" - v({get_node(board, GND)})"
    return f"(v({get_node(board, net)}){ground})"


@dataclass
class Netlist:
    """Sources use SPICE syntax, such as `12` or `pulse(0 1 1m)`."""

    regulated: float = power.REGULATOR_V * (1 - power.REGULATOR_TOLERANCE)
    threshold: float = 4.0  # the MOSFETs'
    lines: list[str] = field(default_factory=list)

    def format_lines(self) -> list[str]:
        parameters = f"regulated={self.regulated} threshold={self.threshold}"
        return [f".param {parameters} efficiency={power.REGULATOR_EFFICIENCY}", *self.lines]

    def add_element(self, letter: str, *fields: object) -> str:
        """Add an element, and return its name."""
        name = f"{letter}{len(self.lines)}"
        self.lines.append(" ".join(map(str, (name, *fields))))
        return name

    def add_signal(self, source: str | float) -> str:
        """Add a node driven by `source`, and return its name."""
        name = f"signal{len(self.lines)}"
        self.add_element("V", name, 0, source)
        return name

    def add_board(
        self, name: str, circuit: Circuit, initial_volts: Mapping[str, float] | None = None
    ) -> None:
        """Add a circuit. `initial_volts` maps a capacitor's reference to its voltage at time 0."""
        for device in circuit.devices:
            self.lines.extend(
                _format_elements(name, device, (initial_volts or {}).get(device.ref, 0))
            )

    def add_hub(
        self, circuit: Circuit, supply: float, is_on: bool = True, is_cold: bool = False
    ) -> str:
        """Add the hub, with its supply plugged in at time 0. Return a probe for the supply current.

        Unless `is_cold`, the soft start's capacitors begin charged, so the MOSFETs are on.
        """
        top, bottom = (circuit[ref].kind.amount for ref in ("R26", "R27"))
        gate_volts = 0 if is_cold else supply * top / (top + bottom)
        self.add_board(HUB, circuit, dict.fromkeys(("C2", "C5"), gate_volts))
        source = self.add_element("V", "supply", 0, f"pulse(0 {supply} 10u 10u)")
        self.add_wire(
            "supply", get_node(HUB, circuit["J9"].nets["centre"]), power.SUPPLY_LEAD_OHM, 3
        )
        switch = circuit["SW2"].nets
        if throw := switch.get("on" if is_on else "off"):
            self.add_element("R", get_node(HUB, switch["common"]), get_node(HUB, throw), 0.1)
        return f"-i({source})"

    def add_console(self, name: str, circuit: Circuit, amps: str | float = CAP_AMPS) -> None:
        """Add a console. `amps` is its load besides the Pico, drawn at the panel's terminal."""
        self.add_board(name, circuit)
        panel, link = circuit["J2"].nets, circuit["U1"].nets
        self.add_element(
            "X",
            self.add_signal(amps),
            get_node(name, panel["5V"]),
            get_node(name, panel["GND"]),
            "panel",
        )
        self.add_element("R", get_node(name, link["3V3"]), get_node(name, "RX"), PULL_UP_OHM)

    def drive_pin(self, board: str, net: str, level: str | float) -> str:
        """Drive a Pico's pin to `level`, and return a probe for the current into it."""
        pin = f"pin{len(self.lines)}"
        meter = self.add_element("V", get_node(board, net), pin, 0)
        self.add_element(
            "X", self.add_signal(level), pin, get_node(board, V3), get_node(board, GND), "output"
        )
        return f"i({meter})"

    def add_wire(self, start: str, end: str, ohms: float, metres: float) -> None:
        middle = f"wire{len(self.lines)}"
        self.add_element("R", start, middle, ohms)
        self.add_element("L", middle, end, metres * HENRIES_PER_METRE)

    def add_cable(self, socket: Device, console: str, plug: Device, plugged_at: float = 0) -> None:
        """Add the worst link cable allowed. Its 5 V contact closes at `plugged_at`."""
        metres = power.LINK_CABLE_M
        for pin in ("5V", "DOWN", "UP", "GND"):
            start = get_node(HUB, socket.nets[pin])
            if pin == "5V" and plugged_at:
                contact, closed = (
                    f"{console}_contact",
                    self.add_signal(f"pulse(0 1 {plugged_at} 1u)"),
                )
                self.add_element(
                    "B", start, contact, f"i = v({start}, {contact}) * v({closed}) * 1000"
                )
                start = contact
            ohms = power.get_wire_ohms(metres) + power.TRACK_OHM
            self.add_wire(start, get_node(console, plug.nets[pin]), ohms, metres)
        for data, other in (("DOWN", "UP"), ("UP", "DOWN")):
            for to, farads in FARADS_PER_METRE.items():
                ends = plug.nets[data], plug.nets[other if to == "other" else to]
                self.add_element("C", *(get_node(console, net) for net in ends), farads * metres)


def _format_elements(board: str, device: Device, initial_volts: float) -> Iterator[str]:
    """Yield a device's SPICE lines. Sockets, keys and the level shifter have none."""
    kind, name = device.kind, f"{board}_{device.ref}"
    nodes = {pin: get_node(board, net) for pin, net in device.nets.items()}
    ends = " ".join(nodes.values())
    if kind.item in SPICE_MODELS:
        letter, pins, model = SPICE_MODELS[kind.item]
        yield f"{letter}{name} {' '.join(nodes[pin] for pin in pins)} {model}"
    elif kind.symbol == "resistor":
        yield f"R{name} {ends} {kind.amount}"
    elif kind.symbol == "fuse":
        yield f"R{name} {ends} {FUSE_OHM if kind == kinds.FUSE else power.PTC_OHM}"
    elif kind.symbol == "capacitor":
        yield f"C{name} {ends} {kind.amount} ic={initial_volts}"
    elif kind.symbol == "electrolytic":
        yield f"C{name} {nodes['+']} {name}_inner {kind.amount} ic={initial_volts}"
        yield f"R{name} {name}_inner {nodes['-']} {ELECTROLYTIC_OHM}"
    elif kind == kinds.MULTIPLEXER:
        for pin in ("D0", "D1", "D2", "D3"):
            yield f"X{name}_{pin} {nodes[pin]} {nodes['VCC']} {nodes['GND']} input"
