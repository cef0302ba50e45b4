"""The types of device in the circuits. Pins are listed in the order of their pads in KiCad."""

from enclosure.wiring.circuit import Kind
from sonardeck_sim.flashing.header import PIN_NAMES


def _make_chip(item: str, value: str, pins: str) -> Kind:
    return Kind(item, value, "chip", pins.split())


PICO = _make_chip("pico", "Pico", " ".join(PIN_NAMES))
LEVEL_SHIFTER = _make_chip("level_shifter", "SN74LV1T34", "NC A GND Y VCC")
MULTIPLEXER = _make_chip("74hc151", "74HC151", "D3 D2 D1 D0 Y /Y /E GND S2 S1 S0 D7 D6 D5 D4 VCC")
REGULATOR = _make_chip("regulator", "TSR 1-2450", "IN GND OUT")
NPN = _make_chip("bc337", "BC337", "C B E")
P_MOSFET = _make_chip("irf4905", "IRF4905", "G D S")

# The link uses USB cables but is not USB. DOWN (on D-) carries the hub's messages to a console,
# and UP (on D+) carries the console's reply.
LINK_PINS = ("5V", "DOWN", "UP", "GND", "shell")
CONSOLE_SOCKET = Kind("usb_b", "USB-B", "module", LINK_PINS)
HUB_SOCKET = Kind("usb_a", "USB-A", "module", LINK_PINS)
PANEL = Kind("terminal", "LED panel", "module", ("5V", "DIN", "GND"))
OLED = Kind("oled_header", "OLED", "module", ("GND", "VCC", "SCL", "SDA"))
INLET = Kind("inlet", "12 V inlet", "module", ("centre", "sleeve"))
POWER_SWITCH = Kind("power_switch", "power", "module", ("off", "common", "on"))

KEY = Kind("switch", "key", "button")
BUTTON = Kind("button", "button", "button")
BUZZER = Kind("buzzer", "buzzer", "buzzer", ("+", "-"))
FUSE = Kind("fuse_holder", "T5A", "fuse")
RESETTABLE_FUSE = Kind("resettable_fuse", "PTC 1.1 A", "fuse")

DIODE_PINS = ("cathode", "anode")
LED = Kind("led", "LED", "led", DIODE_PINS)
SCHOTTKY = Kind("1n5819", "1N5819", "schottky", DIODE_PINS)
CLAMP = Kind("bat85", "BAT85", "schottky", DIODE_PINS)
ZENER_6V8 = Kind("zener_6v8", "6.8 V", "zener", DIODE_PINS)
ZENER_15V = Kind("zener_15v", "15 V", "zener", DIODE_PINS)
TVS = Kind("tvs", "P6KE6.8A", "zener", DIODE_PINS)
FLYBACK = Kind("1n4148", "1N4148", "diode", DIODE_PINS)

R470 = Kind("r470", "470 Ω", "resistor", amount=470)
R1K = Kind("r1k", "1 kΩ", "resistor", amount=1e3)
R4K7 = Kind("r4k7", "4.7 kΩ", "resistor", amount=4.7e3)
R10K = Kind("r10k", "10 kΩ", "resistor", amount=10e3)
R33K = Kind("r33k", "33 kΩ", "resistor", amount=33e3)
R330K = Kind("r330k", "330 kΩ", "resistor", amount=330e3)
C100N = Kind("c100n", "100 nF", "capacitor", amount=100e-9)
C1U = Kind("c1u", "1 µF", "capacitor", amount=1e-6)
C10U = Kind("c10u", "10 µF", "electrolytic", ("+", "-"), 10e-6)
C220U = Kind("c220u", "220 µF", "electrolytic", ("+", "-"), 220e-6)
C470U = Kind("c470u", "470 µF", "electrolytic", ("+", "-"), 470e-6)
