"""Which part is wired to which header pin. Every GPIO comes from the firmware's pin table."""

from dataclasses import dataclass

from sonardeck.board import pins
from sonardeck_sim.flashing.header import PIN_NAMES, get_pin_number

RED, ORANGE, BLACK = "#d62828", "#e8790c", "#222222"
GREEN, BLUE, YELLOW, PURPLE, TEAL = "#2a9134", "#1d6fd1", "#b89400", "#8338c9", "#0b8f94"
VBUS_PIN, PIN_3V3 = (PIN_NAMES.index(name) + 1 for name in ("VBUS", "3V3"))


@dataclass(frozen=True)
class Wire:
    terminal: str  # its name on the part
    pin_number: int  # on the Pico's header
    colour: str
    in_series: str = ""  # a resistor's value


@dataclass(frozen=True)
class Part:
    name: str
    note: str
    is_on_left: bool  # of the Pico, in the picture
    wires: tuple[Wire, ...]


@dataclass(frozen=True)
class Hookup:
    pico_name: str
    parts: tuple[Part, ...]  # on each side, from the top


def _make_signal(terminal: str, gpio: int, colour: str, in_series: str = "") -> Wire:
    return Wire(terminal, get_pin_number(gpio), colour, in_series)


def _make_ground(terminal: str, near_pin_number: int) -> Wire:
    """A wire to the ground pin nearest to `near_pin_number`."""
    grounds = [number for number, name in enumerate(PIN_NAMES, 1) if name == "GND"]
    return Wire(terminal, min(grounds, key=lambda number: abs(number - near_pin_number)), BLACK)


def create_console() -> Hookup:
    data = _make_signal("DIN", pins.PANEL_DATA, GREEN)
    tone = _make_signal("+", pins.BUZZER, PURPLE, "470 Ω")
    sda, scl = _make_signal("SDA", pins.OLED_SDA, BLUE), _make_signal("SCL", pins.OLED_SCL, YELLOW)
    ribbon = [
        _make_signal(f"{line} {number}", gpio, colour)
        for line, gpios, colour in (
            ("row", pins.MATRIX_ROWS, TEAL),
            ("column", pins.MATRIX_COLUMNS, PURPLE),
        )
        for number, gpio in enumerate(gpios, 1)
    ]
    panel_wires = data, Wire("5V", VBUS_PIN, RED), _make_ground("GND", VBUS_PIN)
    oled_wires = sda, scl, _make_ground("GND", scl.pin_number), Wire("VCC", PIN_3V3, ORANGE)
    return Hookup(
        "console",
        (
            Part("LED panel", "16x16, or four 8x8 tiles", False, panel_wires),
            Part("Buzzer", "passive", True, (_make_ground("-", tone.pin_number), tone)),
            Part("OLED", "0.96 inch, I2C", True, oled_wires),
            Part("Keypad", "4x4 matrix: its ribbon, from the left", True, tuple(ribbon)),
        ),
    )


def create_table() -> Hookup:
    """The hub's wires. Each console is a part, whose terminals are its own Pico's pins."""
    parts = []
    for team, (name, colour) in enumerate((("Blue", BLUE), ("Yellow", YELLOW))):
        tx, rx, console_tx, console_rx = map(
            get_pin_number, (pins.HUB_TX[team], pins.HUB_RX[team], pins.LINK_TX, pins.LINK_RX)
        )
        wires = (
            Wire(f"pin {console_rx}, GP{pins.LINK_RX}", tx, colour),
            Wire(f"pin {console_tx}, GP{pins.LINK_TX}", rx, GREEN),
            _make_ground(f"pin {_make_ground('', console_rx).pin_number}, GND", rx),
        )
        parts.append(Part(f"{name} console", "its Pico", True, wires))
    strap = _make_signal("one end", pins.STRAP, ORANGE)
    strap_wires = strap, _make_ground("other end", strap.pin_number)
    return Hookup(
        "hub", (*parts, Part("Strap", "a wire that makes this the hub", False, strap_wires))
    )
