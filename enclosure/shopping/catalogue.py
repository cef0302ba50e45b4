"""Everything that can be on a parts list.

A part number is given only where the circuit depends on that part, and every line has a
phrase to search for. Prices are estimates in US dollars for one unit of a pack, without tax.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Item:
    name: str
    price: float
    part_number: str = ""  # the maker's
    search_phrase: str = ""
    note: str = ""
    unit: str = "each"
    spare_count: int = 0  # for a batch of eight consoles, or for the hub
    pack_size: int = 1  # the smallest quantity that is usually sold at this price


def _make_resistor(value: str) -> Item:
    search = f"resistor {value} 1/4 W axial"
    return Item(f"Resistor {value}", 0.02, search_phrase=search, spare_count=5, pack_size=50)


# Of an order's parts from one distributor and one marketplace. The boards' prices include theirs.
POSTAGE_USD = 25.00

_BOARD_MAKER = "2 layer PCB prototype service"

CATALOGUE = {
    "console_boards": Item(
        "Console boards", 25.00, search_phrase=_BOARD_MAKER, note="upload console-gerbers.zip",
        unit="lot of 5",
    ),
    "hub_boards": Item(
        "Hub boards", 25.00, search_phrase=_BOARD_MAKER, note="upload hub-gerbers.zip",
        unit="lot of 5",
    ),
    "pico": Item(
        "Raspberry Pi Pico H", 5.00, search_phrase="Raspberry Pi Pico H",
        note="the H has its pins fitted; not a W", spare_count=1,
    ),
    "panel": Item(
        "LED panel", 12.00, search_phrase="WS2812B 16x16 flexible LED matrix 5V",
        note="160 mm square", spare_count=1,
    ),
    "oled": Item(
        "OLED module", 8.00, search_phrase="2.42 inch OLED SSD1309 128x64 I2C 4 pin",
        note="70 x 48 mm, marked 2.42OLED-IIC; not the 7-pin SPI kind", spare_count=1,
    ),
    "switch": Item(
        "Key switch", 0.30, search_phrase="MX style linear keyboard switch", note="3 or 5 pins",
        spare_count=8, pack_size=10,
    ),
    "buzzer": Item(
        "Buzzer", 1.05, "CEM-1203(42)", "Same Sky CUI CEM-1203(42)",
        "magnetic, with no oscillator of its own; 12 mm, pins 6.5 to 7.6 mm apart", spare_count=1,
    ),
    "level_shifter": Item(
        "Level shifter", 0.30, "SN74LV1T34DBV", "TI SN74LV1T34DBVR SOT-23-5",
        "or an SN74LV1T125DBVR; not the smaller DCK package", spare_count=3, pack_size=5,
    ),
    "74hc151": Item(
        "Multiplexer", 0.75, search_phrase="74HC151 DIP-16",
        note="not HCT or LS, as it runs on 3.3 V",
    ),
    "regulator": Item(
        "Regulator", 6.00, "TSR 1-2450", "Traco TSR 1-2450",
        "the voltage budget needs its 2%; not the 2450E, and not a 7805",
    ),
    "irf4905": Item("MOSFET", 1.20, "IRF4905", "IRF4905 TO-220"),
    "bc337": Item(
        "Transistor", 0.10, "BC337", "BC337 TO-92", "others differ in pin order", spare_count=2,
        pack_size=10,
    ),
    "1n5819": Item("Diode 1N5819", 0.10, "1N5819", "1N5819 DO-41", spare_count=2, pack_size=20),
    "bat85": Item("Diode BAT85", 0.10, "BAT85", "BAT85 DO-35", spare_count=2, pack_size=10),
    "1n4148": Item("Diode 1N4148", 0.03, "1N4148", "1N4148 DO-35", spare_count=2, pack_size=50),
    "zener_6v8": Item(
        "Zener diode 6.8 V", 0.05, search_phrase="6.8V zener diode 0.5W DO-35", pack_size=20,
    ),
    "zener_15v": Item(
        "Zener diode 15 V", 0.05, search_phrase="15V zener diode 0.5W DO-35", pack_size=20,
    ),
    "tvs": Item(
        "Clamp diode", 0.15, "P6KE6.8A", "P6KE6.8A TVS DO-15", "not the bidirectional CA",
        spare_count=1, pack_size=10,
    ),
    "resettable_fuse": Item(
        "Resettable fuse", 0.25, "RUEF110", "Littelfuse RUEF110 radial PTC",
        "holds 1.1 A and trips at 2.2 A; leads 5 mm apart", spare_count=1, pack_size=10,
    ),
    "led": Item("Status LED", 0.05, search_phrase="5 mm LED red diffused", pack_size=20),
    "r470": _make_resistor("470 ohm"),
    "r1k": _make_resistor("1 kohm"),
    "r4k7": _make_resistor("4.7 kohm"),
    "r10k": _make_resistor("10 kohm"),
    "r33k": _make_resistor("33 kohm"),
    "r330k": _make_resistor("330 kohm"),
    "c100n": Item(
        "Capacitor 100 nF", 0.03, search_phrase="100nF 50V ceramic 2.54 mm pitch", spare_count=2,
        pack_size=50,
    ),
    "c1u": Item(
        "Capacitor 1 uF", 0.40, search_phrase="1uF 63V polyester film box capacitor 5 mm pitch",
        note="not an electrolytic: its voltage reverses", pack_size=5,
    ),
    "c10u": Item("Capacitor 10 uF", 0.05, search_phrase="10uF 35V electrolytic 5x11", pack_size=20),
    "c220u": Item(
        "Capacitor 220 uF", 0.10, search_phrase="220uF 16V electrolytic 6.3x11",
        note="no larger: the hub's regulators allow 470 uF in all", spare_count=1, pack_size=20,
    ),
    "c470u": Item(
        "Capacitor 470 uF", 0.30, search_phrase="470uF 35V electrolytic 10x16", pack_size=5,
    ),
    "usb_b": Item(
        "USB-B socket", 0.50, search_phrase="USB 2.0 type B female right angle through hole",
        note="as On Shore's USB-B1HS series", spare_count=1, pack_size=5,
    ),
    "usb_a": Item("USB-A socket", 0.80, "67643-3910", "Molex 67643-3910", spare_count=1),
    "terminal": Item(
        "Screw terminal", 0.25, search_phrase="PCB screw terminal block 3 pin 5.08 mm",
        note="14 mm tall at most", pack_size=10,
    ),
    "oled_header": Item(
        "Pin header", 0.05, search_phrase="2.54 mm male pin header 1x4 straight", pack_size=10,
    ),
    "pico_socket": Item(
        "Socket strip", 0.20, search_phrase="2.54 mm female header 1x20 straight", spare_count=2,
        pack_size=10,
    ),
    "inlet": Item("Power inlet", 1.60, "PJ-063AH", "Same Sky CUI PJ-063AH"),
    "power_switch": Item("Power switch", 0.70, "OS102011MA1QN1", "C&K OS102011MA1QN1"),
    "button": Item(
        "Push button", 0.10, search_phrase="6x6x9.5 mm tactile switch through hole", pack_size=20,
    ),
    "fuse_holder": Item("Fuse holder", 1.20, "0031.8201", "Schurter 0031.8201"),
    "fuse": Item(
        "Glass fuse", 0.30, search_phrase="T5A 5x20 mm slow blow fuse", spare_count=2, pack_size=10,
    ),
    "panel_lead": Item(
        "Panel lead", 0.30, search_phrase="JST SM 3 pin LED strip pigtail pair",
        note="the half that fits the panel's DIN plug; most panels come with one", pack_size=5,
    ),
    "jumper": Item(
        "Jumper wire", 0.05, search_phrase="Dupont jumper wire female to female 20 cm",
        spare_count=4, pack_size=40,
    ),
    "link_cable": Item(
        "Link cable", 3.00, search_phrase="USB 2.0 A to B printer cable 28/24AWG 6 ft",
        note="1.8 m at most, with power wires of 24 AWG or thicker", spare_count=1,
    ),
    "power_lead": Item(
        "Power lead", 2.50, search_phrase="USB 2.0 A to B printer cable 28/24AWG 3 ft",
        note="1 m at most, with power wires of 24 AWG or thicker",
    ),
    "usb_cable": Item(
        "Micro-USB cable", 2.00, search_phrase="micro USB data cable",
        note="for flashing; one that only charges will not do",
    ),
    "charger": Item(
        "USB charger", 6.00, search_phrase="5V 2A USB-A charger",
        note="safety-approved; not a fast charger",
    ),
    "supply": Item(
        "Power supply", 16.00,
        search_phrase="12V 5A desktop power adapter 5.5x2.1 mm center positive",
        note="enclosed and safety-approved, with its mains lead",
    ),
    "screw": Item(
        "Screw 3 x 6 mm", 0.02, search_phrase="M3x6 self tapping pan head screw", spare_count=10,
        pack_size=100,
    ),
    "short_screw": Item(
        "Screw 3 x 5 mm", 0.02, search_phrase="M3x5 self tapping pan head screw", spare_count=4,
        pack_size=100,
    ),
    "foot": Item(
        "Rubber foot", 0.04, search_phrase="self adhesive rubber feet 8x3 mm", spare_count=4,
        pack_size=50,
    ),
    "diffuser": Item(
        "Diffuser", 0.30, search_phrase="frosted polypropylene sheet 0.5 mm A4",
        note="or cut it from a document folder", pack_size=10,
    ),
    "tape": Item("Insulating tape", 1.00, search_phrase="PVC electrical tape", unit="roll"),
    "filament": Item(
        "Filament", 20.00, search_phrase="PLA filament 1.75 mm", note="black for the baffle",
        unit="kg",
    ),
    "solder": Item("Solder", 5.00, search_phrase="0.8 mm rosin core solder wire 50 g", unit="reel"),
    "sheet": Item(
        "Thick sheet", 2.00, search_phrase="3 mm laser plywood 400 x 300 mm", unit="sheet",
        pack_size=5,
    ),
    "thin_sheet": Item(
        "Thin sheet", 2.50, search_phrase="1.5 mm laser plywood 400 x 300 mm", unit="sheet",
        pack_size=5,
    ),
    "card": Item(
        "Black card", 0.80, search_phrase="black card 0.8 mm A3", unit="sheet", pack_size=5,
    ),
    "blank_cap": Item("Blank key cap", 0.20, search_phrase="blank DSA keycap 1u MX", pack_size=10),
    "glue": Item("Wood glue", 3.00, search_phrase="PVA wood glue", unit="bottle"),
    "sticky_tape": Item(
        "Double-sided tape", 2.00, search_phrase="double sided tape 12 mm", unit="roll",
    ),
}  # fmt: skip
