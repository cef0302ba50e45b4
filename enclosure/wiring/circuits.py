"""The console's and the hub's circuits. Every GPIO here comes from the firmware's pin table."""

from collections.abc import Iterable

from enclosure.wiring import kinds
from enclosure.wiring.circuit import (
    GND,
    V3,
    V5,
    V12,
    VSYS,
    Circuit,
    Device,
    make_diode,
    make_two_pin_device,
)
from sonardeck.board import pins
from sonardeck.keys import LEGENDS, PLATE

TEAMS = ("blue", "yellow")
SOCKETS = 4  # for each team


def create_console() -> Circuit:
    gpios = [
        (pins.LINK_TX, "TX"),
        (pins.LINK_RX, "RX"),
        (pins.PANEL_DATA, "DATA"),
        (pins.BUZZER, "TONE"),
        (pins.OLED_SDA, "SDA"),
        (pins.OLED_SCL, "SCL"),
        (pins.PANEL_POWER, "SENSE"),
        *((gpio, f"KEY_{legend}") for gpio, legend in zip(pins.KEYS, LEGENDS, strict=True)),
    ]
    if pins.STRAP in dict(gpios):
        raise ValueError(f"the pin table uses GP{pins.STRAP}, the strap, on a console")
    # One switch for each position on the plate: those under a large key are in parallel.
    key_legends = [
        legend for legend in LEGENDS for _ in range(" ".join(PLATE).split().count(legend))
    ]
    shifter = {"VCC": V5, "GND": GND, "NC": GND, "A": "DATA", "Y": "DATA5"}
    return Circuit(
        "console",
        [
            *_create_pico(gpios),
            Device(
                "J1", kinds.CONSOLE_SOCKET, _get_link_nets("LINK_5V", "DOWN", "UP"), "link, NOT USB"
            ),
            # D5 clamps a spike or a reversed lead, and F1 then limits the current through it.
            make_two_pin_device("F1", kinds.RESETTABLE_FUSE, "LINK_5V", V5),
            make_diode("D5", kinds.TVS, anode=GND, cathode=V5),
            make_two_pin_device("C1", kinds.C220U, V5, GND),
            # If a damaged cable puts 5 V on a data wire, the resistor limits the current and the
            # diode holds the Pico's pin near 3.3 V.
            make_two_pin_device("R1", kinds.R470, "TX", "UP"),
            make_diode("D3", kinds.CLAMP, anode="TX", cathode=V3),
            make_two_pin_device("R7", kinds.R1K, "DOWN", "RX"),
            make_diode("D4", kinds.CLAMP, anode="RX", cathode=V3),
            # The panel needs 3.5 V for a high, which is more than a Pico gives. An AHCT buffer
            # needs a 4.5 V supply, which the drop across F1 does not leave.
            Device("U2", kinds.LEVEL_SHIFTER, shifter),
            make_two_pin_device("C2", kinds.C100N, V5, GND),
            # Keeps the panel dark while the Pico is out.
            make_two_pin_device("R6", kinds.R10K, "DATA", GND),
            make_two_pin_device("R2", kinds.R470, "DATA5", "DIN"),
            Device("J2", kinds.PANEL, {"5V": V5, "GND": GND, "DIN": "DIN"}),
            make_two_pin_device("R3", kinds.R10K, V5, "SENSE"),
            make_two_pin_device("R4", kinds.R10K, "SENSE", GND),
            Device("J3", kinds.OLED, {"VCC": V3, "GND": GND, "SCL": "SCL", "SDA": "SDA"}),
            # The buzzer is on VSYS, so that it also sounds when USB alone powers the Pico.
            make_two_pin_device("R5", kinds.R1K, "TONE", "BASE"),
            Device("Q1", kinds.NPN, {"C": "COIL", "B": "BASE", "E": GND}),
            make_two_pin_device("BZ1", kinds.BUZZER, VSYS, "COIL"),
            make_diode("D2", kinds.FLYBACK, anode="COIL", cathode=VSYS),
            *(
                make_two_pin_device(f"SW{n}", kinds.KEY, f"KEY_{legend}", GND, legend)
                for n, legend in enumerate(key_legends, 1)
            ),
        ],
    )


def create_hub() -> Circuit:
    gpios = [(pins.HUB_LED, "LED"), (pins.HUB_BUTTON, "BUTTON"), (pins.STRAP, GND)]
    devices = [
        *_create_power_input(),
        _create_regulator("U12", V5),
        make_two_pin_device("R25", kinds.R470, "LED", "LED_A"),
        make_diode("D2", kinds.LED, anode="LED_A", cathode=GND),
        make_two_pin_device("SW1", kinds.BUTTON, "BUTTON", GND),
    ]
    for team, name in enumerate(TEAMS):
        prefix = name[0].upper()
        low, high = pins.HUB_SELECT[team]
        gpios += [(pins.HUB_TX[team], f"{prefix}_TX"), (pins.HUB_RX[team], f"{prefix}_RX")]
        gpios += [(low, f"{prefix}_S0"), (high, f"{prefix}_S1")]
        devices += _create_team(team)
    return Circuit("hub", [*_create_pico(gpios), *devices])


def _create_power_input() -> list[Device]:
    """Return the input stage, in which Q1 blocks a reversed supply and Q2 is the power switch.

    The slide switch carries only the gates' current, and D5 keeps them within their 20 V. Q3 and
    D6 hold them off below about 8 V, since a 5 V supply would turn them half on and heat them.
    R30 then holds them on, so that a supply which sags cannot do the same.

    C5 is the soft start: R27's current charges it, so the 12 V rail rises at 0.3 V/ms or less.
    C2 is ten times larger, or plugging the supply in would turn the MOSFETs on through C5.
    When off, the switch discharges both through R27, so the MOSFETs turn off as quickly.
    """
    return [
        Device("J9", kinds.INLET, {"centre": "INLET", "sleeve": GND}),
        make_two_pin_device("F1", kinds.FUSE, "INLET", "FUSED"),
        Device("Q1", kinds.P_MOSFET, {"D": "FUSED", "S": "SOURCE", "G": "GATE"}),
        Device("Q2", kinds.P_MOSFET, {"D": V12, "S": "SOURCE", "G": "GATE"}),
        make_two_pin_device("R26", kinds.R330K, "SOURCE", "GATE"),
        make_two_pin_device("C2", kinds.C10U, "SOURCE", "GATE"),
        make_two_pin_device("C5", kinds.C1U, V12, "RAMP"),
        make_two_pin_device("R31", kinds.R470, "RAMP", "GATE"),
        make_diode("D5", kinds.ZENER_15V, anode="GATE", cathode="SOURCE"),
        make_two_pin_device("R27", kinds.R33K, "GATE", "DRIVE"),
        Device("Q3", kinds.NPN, {"C": "PULL", "B": "BASE", "E": GND}),
        make_diode("D6", kinds.ZENER_6V8, anode="ABOVE", cathode="SOURCE"),
        make_two_pin_device("R28", kinds.R4K7, "ABOVE", "BASE"),
        make_two_pin_device("R29", kinds.R10K, "BASE", GND),
        make_two_pin_device("R30", kinds.R10K, V12, "BASE"),
        Device("SW2", kinds.POWER_SWITCH, {"off": "SOURCE", "common": "DRIVE", "on": "PULL"}),
        make_two_pin_device("C1", kinds.C470U, V12, GND),
    ]


def _create_regulator(ref: str, output: str) -> Device:
    return Device(ref, kinds.REGULATOR, {"IN": V12, "GND": GND, "OUT": output})


def _get_link_nets(power: str, down: str, up: str) -> dict[str, str]:
    return {"5V": power, "DOWN": down, "UP": up, "GND": GND, "shell": GND}


def _create_team(team: int) -> list[Device]:
    """Return four sockets on one TX line, and the multiplexer that selects which one the hub
    reads.
    """
    prefix = TEAMS[team][0].upper()
    nets = {"VCC": V3, "Y": f"{prefix}_RX", "S0": f"{prefix}_S0", "S1": f"{prefix}_S1"}
    nets |= dict.fromkeys(("GND", "/E", "S2", "D4", "D5", "D6", "D7"), GND)
    devices = []
    for socket in range(SOCKETS):
        n = team * SOCKETS + socket + 1
        power, down, up, mux_input = (
            f"{prefix}{socket + 1}_{wire}" for wire in ("5V", "DOWN", "UP", "IN")
        )
        nets[f"D{socket}"] = mux_input
        devices += [
            Device(
                f"J{n}",
                kinds.HUB_SOCKET,
                _get_link_nets(power, down, up),
                f"{TEAMS[team]} {socket + 1}",
            ),
            # A regulator for each socket limits a short's current, and keeps the supply's lead
            # and tolerance out of the voltage at the console.
            _create_regulator(f"U{n + 3}", power),
            make_two_pin_device(f"R{n}", kinds.R1K, f"{prefix}_TX", down),
            # An empty socket then reads as idle.
            make_two_pin_device(f"R{n + 8}", kinds.R4K7, V3, up),
            # The multiplexer has its own clamps.
            make_two_pin_device(f"R{n + 16}", kinds.R1K, up, mux_input),
        ]
    return [
        Device(f"U{team + 2}", kinds.MULTIPLEXER, nets),
        make_two_pin_device(f"C{team + 3}", kinds.C100N, V3, GND),
        make_diode(f"D{team + 3}", kinds.CLAMP, anode=f"{prefix}_TX", cathode=V3),
        *devices,
    ]


def _create_pico(gpios: Iterable[tuple[int, str]]) -> list[Device]:
    """Return a Pico and its supply diode, which lets USB be connected at the same time."""
    nets = {"GND": GND, "3V3": V3, "VSYS": VSYS}
    for gpio, net in gpios:
        pin = f"GP{gpio}"
        if pin in nets:
            raise ValueError(f"the pin table gives {pin} to both {nets[pin]} and {net}")
        nets[pin] = net
    return [
        Device("U1", kinds.PICO, nets),
        make_diode("D1", kinds.SCHOTTKY, anode=V5, cathode=VSYS),
    ]
