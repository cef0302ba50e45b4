"""The simulated cases, and the limits on each result."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from enclosure.shopping import power
from enclosure.shopping.lists import CONSOLES
from enclosure.simulation.netlist import (
    CAP_AMPS,
    DARK_AMPS,
    HUB,
    IDLE_AMPS,
    SETTLING_TIME_S,
    Netlist,
    get_node,
    get_voltage_probe,
)
from enclosure.simulation.ngspice import Wave, run_transient
from enclosure.wiring import circuits
from enclosure.wiring.circuit import GND, V5, V12, VSYS, Circuit
from sonardeck.devices import STOP_HERTZ
from sonardeck.link import BAUD

MIN_SUPPLY_V = power.SUPPLY_V * (1 - power.SUPPLY_TOLERANCE)
MAX_SUPPLY_V = power.SUPPLY_V * (1 + power.SUPPLY_TOLERANCE)
MAX_REGULATED_V = power.REGULATOR_V * (1 + power.REGULATOR_TOLERANCE)

# From the datasheets.
PICO_LOW, PICO_HIGH, PICO_PIN_MAX_V, PICO_PIN_MA, PICO_MIN_VSYS = 0.8, 2.0, 3.8, 12, 1.8
MULTIPLEXER_LOW, MULTIPLEXER_HIGH, MULTIPLEXER_CLAMP_MA = 0.3 * 3.3, 0.7 * 3.3, 20
PANEL_MAX_V, GATE_MAX_V, MAX_REVERSE_V = 5.3, 20.0, 0.3
CLAMP_MAX_V, CLAMP_MAX_FORWARD_V = 10.5, 3.5
MOSFET_WATTS = 1.5  # a bare TO-220 then runs 93 K above ambient
BUZZER_RATED_V, BUZZER_MAX_V = 3.5, 5.0
THRESHOLDS = (2.0, 3.5, 3.75, 4.0)  # samples of the MOSFETs' range, in volts


@dataclass(frozen=True)
class Measurement:
    description: str
    value: float
    unit: str = "V"
    minimum: float = -math.inf
    maximum: float = math.inf

    @property
    def is_within_limits(self) -> bool:
        return self.minimum <= self.value <= self.maximum


@dataclass(frozen=True)
class Table:
    """The two circuits. A test may pass in one with a fault."""

    hub: Circuit
    console: Circuit

    def add_consoles(self, netlist: Netlist, first: int = 1, last: int = CONSOLES) -> None:
        for number in range(first, last + 1):
            self.add_console(netlist, number)

    def add_console(
        self, netlist: Netlist, number: int, amps: str | float = CAP_AMPS, plugged_at: float = 0
    ) -> None:
        netlist.add_console(f"c{number}", self.console, amps)
        netlist.add_cable(self.hub[f"J{number}"], f"c{number}", self.console["J1"], plugged_at)


def create_table() -> Table:
    return Table(circuits.create_hub(), circuits.create_console())


def simulate_link(table: Table) -> Iterator[Measurement]:
    """Drive both directions at once, with four consoles on the hub's pin and steps in the load."""
    bit, netlist = 1 / BAUD, Netlist()
    netlist.add_hub(table.hub, MIN_SUPPLY_V)
    load_steps = (
        f"pulse({CAP_AMPS} {DARK_AMPS} {SETTLING_TIME_S + 3.3 * bit} 0.1u 0.1u {3 * bit} {6 * bit})"
    )
    table.add_console(netlist, 1, load_steps)
    table.add_consoles(netlist, 2, circuits.SOCKETS)
    starts = {"down": bit, "up": 1.6 * bit}  # so that one's edges fall where the other is read
    for direction, board, pin in (("down", HUB, "B_TX"), ("up", "c1", "TX")):
        netlist.drive_pin(
            board,
            pin,
            f"pulse(1 0 {SETTLING_TIME_S + starts[direction]} 5n 5n {bit - 5e-9} {2 * bit})",
        )
    probes = {"down": get_voltage_probe("c1", "RX"), "up": get_voltage_probe(HUB, "B1_IN")}
    # Makes ngspice take fine steps.
    netlist.add_signal(f"pulse(0 1 {SETTLING_TIME_S} 5n 5n {bit / 20} {bit / 10})")
    waves = run_transient(netlist.format_lines(), 14 * bit, probes, SETTLING_TIME_S)
    for direction, location, low, high in (
        ("down", "the console's pin", PICO_LOW, PICO_HIGH),
        ("up", "the hub's multiplexer", MULTIPLEXER_LOW, MULTIPLEXER_HIGH),
    ):
        bit_index, phase = np.divmod((waves["time"] - starts[direction]) / bit, 1)
        is_sampled = (bit_index >= 0) & (phase > 0.4) & (phase < 0.9)
        lows, highs = (waves[direction][is_sampled & (bit_index % 2 == level)] for level in (0, 1))
        yield Measurement(f"a low at {location}", lows.max(), maximum=low)
        yield Measurement(f"a high at {location}", highs.min(), minimum=high)


def simulate_switch_on(table: Table) -> Iterator[Measurement]:
    """Plug the supply into a full table that is switched on.

    Each console draws its idle current, since its panel stays dark until the firmware has booted.
    """
    peaks, rise_times = [], []
    for threshold in (min(THRESHOLDS), max(THRESHOLDS)):
        netlist = Netlist(regulated=MAX_REGULATED_V, threshold=threshold)
        amps = netlist.add_hub(table.hub, MAX_SUPPLY_V, is_cold=True)
        for number in range(1, CONSOLES + 1):
            table.add_console(netlist, number, IDLE_AMPS)
        waves = run_transient(
            netlist.format_lines(), 0.25, {"amps": amps, "rail": get_voltage_probe(HUB, V12)}
        )
        peaks.append(waves["amps"].max())
        rise_times.append(waves["time"][waves["rail"] < MIN_SUPPLY_V].max())
    yield Measurement("the supply's peak", max(peaks), "A", maximum=power.SUPPLY_MA / 1000)
    yield Measurement("the time until the 12 V is up", max(rise_times), "s", maximum=0.24)


def simulate_bad_lead(table: Table) -> Iterator[Measurement]:
    """Feed a console 12 V and then -5 V, and measure its clamp before the fuse trips."""

    def apply_supply(supply: float) -> tuple[Wave, float]:
        netlist = Netlist()
        netlist.add_console("c1", table.console, DARK_AMPS)
        source = netlist.add_element("V", "supply", 0, f"pulse(0 {supply} 10u 10u)")
        for start, end in (("supply", "LINK_5V"), ("0", GND)):
            netlist.add_wire(
                start,
                get_node("c1", end),
                power.get_wire_ohms(power.LINK_CABLE_M),
                power.LINK_CABLE_M,
            )
        waves = run_transient(
            netlist.format_lines(),
            5e-3,
            {"rail": get_voltage_probe("c1", V5), "amps": f"i({source})"},
        )
        return waves["rail"], abs(waves["amps"][-1])

    (high, high_amps), (low, low_amps) = (
        apply_supply(power.SUPPLY_V),
        apply_supply(-power.CHARGER_V),
    )
    yield Measurement("its 5 V rail, given 12 V", high.max(), maximum=CLAMP_MAX_V)
    yield Measurement("its reverse voltage, given -5 V", -low.min(), maximum=CLAMP_MAX_FORWARD_V)
    trip_amps = power.PTC_TRIP_MA / 1000
    yield Measurement(
        "the lower current in its fuse", min(high_amps, low_amps), "A", minimum=trip_amps
    )


def simulate_hot_plug(table: Table) -> Iterator[Measurement]:
    netlist = Netlist()
    supply_amps = netlist.add_hub(table.hub, MIN_SUPPLY_V)
    table.add_consoles(netlist, 1, CONSOLES - 1)
    table.add_console(netlist, CONSOLES, plugged_at=SETTLING_TIME_S + 0.5e-3)
    probes = {
        "neighbour": get_voltage_probe("c1", "LINK_5V"),
        "newcomer": get_voltage_probe(f"c{CONSOLES}", "LINK_5V"),
        "rail": get_voltage_probe(HUB, V12),
        "pico": get_voltage_probe(HUB, VSYS),
        "amps": supply_amps,
    }
    waves = run_transient(netlist.format_lines(), 4e-3, probes, SETTLING_TIME_S)
    min_input = power.REGULATOR_INPUT_V[0]
    yield Measurement("the hub's 12 V at its lowest", waves["rail"].min(), minimum=min_input)
    yield Measurement("the hub's Pico at its lowest", waves["pico"].min(), minimum=PICO_MIN_VSYS)
    min_volts = power.MIN_CONSOLE_V
    yield Measurement("another console at its lowest", waves["neighbour"].min(), minimum=min_volts)
    yield Measurement(
        "the new console at its highest", _measure_overshoot(table), maximum=PANEL_MAX_V
    )
    yield Measurement("the new console after 3.5 ms", waves["newcomer"][-1], minimum=min_volts)
    yield Measurement("the supply's peak", waves["amps"].max(), "A", maximum=power.SUPPLY_MA / 1000)


def _measure_overshoot(table: Table) -> float:
    """Return a hot-plugged console's peak voltage, with a dark panel and the highest regulator."""
    netlist = Netlist(regulated=MAX_REGULATED_V)
    netlist.add_hub(table.hub, power.SUPPLY_V)
    table.add_console(netlist, 1, DARK_AMPS, plugged_at=SETTLING_TIME_S + 0.5e-3)
    waves = run_transient(
        netlist.format_lines(), 4e-3, {"newcomer": get_voltage_probe("c1", V5)}, SETTLING_TIME_S
    )
    return float(waves["newcomer"].max())


def _simulate_plug_in(
    table: Table, supply: float, threshold: float, is_on: bool = True, seconds: float = 2
) -> dict[str, Wave]:
    """Return the waveforms of a full table as `supply` is plugged in."""
    netlist = Netlist(regulated=MAX_REGULATED_V, threshold=threshold)
    probes = {"amps": netlist.add_hub(table.hub, supply, is_on, is_cold=True)}
    table.add_consoles(netlist)
    gate, source = (get_voltage_probe(HUB, table.hub["Q2"].nets[pin]) for pin in "GS")
    socket = get_voltage_probe(HUB, table.hub["J1"].nets["5V"])
    probes |= {"rail": get_voltage_probe(HUB, V12), "socket": socket, "gate": f"{source} - {gate}"}
    return run_transient(
        netlist.format_lines(), seconds, probes | {"across": f"{source} - {probes['rail']}"}
    )


def simulate_reversed_supply(table: Table) -> Iterator[Measurement]:
    runs = [
        _simulate_plug_in(table, -supply, min(THRESHOLDS), is_on)
        for supply in (power.SUPPLY_V, 24)
        for is_on in (True, False)
    ]
    reverse_volts = max(0, *(-waves[rail].min() for waves in runs for rail in ("rail", "socket")))
    amps = max(abs(waves["amps"][-1]) for waves in runs)
    yield Measurement("the most reverse voltage on any rail", reverse_volts, maximum=MAX_REVERSE_V)
    yield Measurement("the supply's current", 1000 * amps, "mA", maximum=1)


def simulate_supply_voltage(table: Table, supply: float) -> Iterator[Measurement]:
    """Apply `supply`.
    The MOSFETs' threshold matters only if it is too low to turn them fully on.
    """
    thresholds = THRESHOLDS if supply < MIN_SUPPLY_V else THRESHOLDS[-1:]
    runs = [_simulate_plug_in(table, supply, threshold) for threshold in thresholds]
    socket, gate = (max(waves[probe].max() for waves in runs) for probe in ("socket", "gate"))
    watts = max(waves["across"][-1] * waves["amps"][-1] for waves in runs)
    yield Measurement("a socket at its highest", socket, maximum=PANEL_MAX_V)
    yield Measurement("a MOSFET's gate at its highest", gate, maximum=GATE_MAX_V)
    yield Measurement("the heat in the switching MOSFET", watts, "W", maximum=MOSFET_WATTS)


def simulate_switched_off(table: Table) -> Iterator[Measurement]:
    """Leave the hub off until any leakage has charged its capacitor."""
    waves = _simulate_plug_in(table, power.SUPPLY_V, min(THRESHOLDS), is_on=False, seconds=5)
    yield Measurement("the hub's 12 V at its highest", waves["rail"].max(), maximum=0.3)


def simulate_shorted_socket(table: Table) -> Iterator[Measurement]:
    netlist = Netlist()
    amps = netlist.add_hub(table.hub, MIN_SUPPLY_V)
    table.add_consoles(netlist)
    netlist.add_element("R", get_node("c2", V5), get_node("c2", GND), 0.01)
    waves = run_transient(
        netlist.format_lines(),
        1e-3,
        {"neighbour": get_voltage_probe("c1", "LINK_5V"), "amps": amps},
        SETTLING_TIME_S,
    )
    yield Measurement("another console", waves["neighbour"].min(), minimum=power.MIN_CONSOLE_V)
    yield Measurement(
        "the supply's current", waves["amps"].max(), "A", maximum=power.FUSE_MA / 1000
    )


def simulate_crossed_wires(table: Table) -> Iterator[Measurement]:
    """Short both data wires to 5 V, and drive both transmitters low and then high."""
    netlist = Netlist(regulated=MAX_REGULATED_V)
    netlist.add_hub(table.hub, power.SUPPLY_V)
    table.add_console(netlist, 1, DARK_AMPS)
    socket, level = table.hub["J1"].nets, f"pulse(0 1 {SETTLING_TIME_S + 1e-3} 1u)"
    for wire in ("DOWN", "UP"):
        netlist.add_element("R", get_node(HUB, socket[wire]), get_node(HUB, socket["5V"]), 0.01)
    pins = {
        "console's TX": get_voltage_probe("c1", "TX"),
        "console's RX": get_voltage_probe("c1", "RX"),
        "hub's TX": get_voltage_probe(HUB, "B_TX"),
    }
    currents = {
        "console": netlist.drive_pin("c1", "TX", level),
        "hub": netlist.drive_pin(HUB, "B_TX", level),
    }
    clamp = (
        f"({get_voltage_probe(HUB, 'B1_UP')} - {get_voltage_probe(HUB, 'B1_IN')}) / "
        f"{table.hub['R17'].kind.amount}"
    )
    waves = run_transient(
        netlist.format_lines(), 20e-3, pins | currents | {"clamp": clamp}, SETTLING_TIME_S
    )
    highest = max(waves[pin].max() for pin in pins)
    yield Measurement("the highest voltage on a Pico's pin", highest, maximum=PICO_PIN_MAX_V)
    max_ma = 1000 * max(waves[board].max() for board in currents)
    yield Measurement("the most current into a Pico's pin", max_ma, "mA", maximum=PICO_PIN_MA)
    clamp_ma = 1000 * waves["clamp"].max()
    yield Measurement(
        "the current into the multiplexer", clamp_ma, "mA", maximum=MULTIPLEXER_CLAMP_MA
    )


def simulate_stop_tone(table: Table) -> Iterator[Measurement]:
    """Measure the buzzer's voltage late in each pulse, on the minimum and the maximum supply."""
    period, highest = 1 / STOP_HERTZ, power.CHARGER_V * (1 + power.CHARGER_TOLERANCE)
    width = period / 2
    for name, supply in (("weakest", power.MIN_FUSED_V), ("strongest", highest)):
        netlist = Netlist()
        netlist.add_console("c1", table.console)
        netlist.add_element("V", get_node("c1", GND), 0, 0)
        netlist.add_element("V", get_node("c1", V5), 0, supply)
        netlist.drive_pin("c1", "TONE", f"pulse(0 1 0 20n 20n {width} {period})")
        coil = table.console["BZ1"].nets
        probe = f"{get_voltage_probe('c1', coil['+'])} - {get_voltage_probe('c1', coil['-'])}"
        waves = run_transient(netlist.format_lines(), period, {"coil": probe}, 8 * period)
        drive = float(np.interp(0.9 * width, waves["time"], waves["coil"]))
        what = f"the buzzer's drive on the {name} 5 V"
        yield Measurement(what, drive, minimum=BUZZER_RATED_V, maximum=BUZZER_MAX_V)


CASES: dict[str, Callable[[Table], Iterator[Measurement]]] = {
    f"The link at {BAUD:,} baud, from 40% to 90% of each bit": simulate_link,
    "A full table is switched on": simulate_switch_on,
    "An eighth console is plugged in": simulate_hot_plug,
    "The hub is left switched off for 5 s": simulate_switched_off,
    "A reversed 12 or 24 V supply, switched on or off": simulate_reversed_supply,
    "A 5 V supply": lambda table: simulate_supply_voltage(table, 5),
    "A 9 V supply": lambda table: simulate_supply_voltage(table, 9),
    "The right 12 V supply": lambda table: simulate_supply_voltage(table, 12),
    "A 24 V supply": lambda table: simulate_supply_voltage(table, 24),
    "One console is shorted": simulate_shorted_socket,
    "A damaged cable puts 5 V on both data wires": simulate_crossed_wires,
    "A miswired lead feeds a console": simulate_bad_lead,
    "Stop!": simulate_stop_tone,
}


def run_all_cases() -> dict[str, list[Measurement]]:
    table = create_table()
    return {name: list(case(table)) for name, case in CASES.items()}
