"""The schematics, and the page that shows them beside the pin table."""

from collections.abc import Iterator

from enclosure import markdown
from enclosure.schematic.layouts import draw_schematic
from enclosure.schematic.svg_format import format_svg
from enclosure.wiring import circuits, kinds
from enclosure.wiring.circuit import GND, Circuit

LINK_WIRES = (
    ("5V", "VBUS", "power for the console"),
    ("DOWN", "D-", "the hub's messages, as 3.3 V serial data"),
    ("UP", "D+", "the console's replies"),
    ("GND", "GND", "ground, which a USB plug connects before the data wires"),
)


def iter_schematics() -> Iterator[tuple[str, str]]:
    for circuit in (circuits.create_console(), circuits.create_hub()):
        yield f"{circuit.name}-schematic.svg", format_svg(draw_schematic(circuit))


def format_page(pictures: str) -> str:
    """Return the wiring page's Markdown. `pictures` is the path prefix of its images."""
    wires = [[str(kinds.LINK_PINS.index(wire[0]) + 1), *wire] for wire in LINK_WIRES]
    return markdown.format_page(
        "# Wiring",
        "Generated from `firmware/sonardeck/board/pins.py`.",
        "The circuit boards carry these circuits, so this page is for finding a fault or for wiring"
        " by hand. In a schematic, wires with the same blue name are joined. The same"
        " drawings are in each board's KiCad project, under `enclosure/boards/order/`.",
        *_format_section(circuits.create_console(), pictures),
        *_format_section(circuits.create_hub(), pictures),
        "## The link cable",
        "It is an ordinary USB A to B cable, but what it carries is not USB. A console's link"
        " socket takes the hub or a 5 V charger; a computer talks to the Pico's own USB socket.",
        markdown.format_table([["pin", "name here", "name in USB", "carries"], *wires]),
        "## Consoles wired by hand",
        "The firmware needs only the pin table. A console with a 0.96 or 1.3 inch OLED works, and"
        " so does one with a passive piezo on the buzzer's pin through 330 Ω, though its Stop! is"
        " much quieter. One with a GX12-4 socket joins this hub by a lead from a USB-A plug:"
        " GX12 pin 1 is 5V, 2 is GND, 3 is DOWN and 4 is UP. **A hand-wired hub without"
        " regulators takes 5 V, and this hub's 12 V supply would destroy its panels.**",
    )


def _format_section(circuit: Circuit, pictures: str) -> Iterator[str]:
    yield f"## {circuit.name.title()}"
    yield f"![The {circuit.name}'s schematic]({pictures}{circuit.name}-schematic.svg)"
    rows = [
        [pin, str(number), net, _describe_connections(circuit, net)]
        for number, pin in enumerate(kinds.PICO.pins, 1)
        if pin.startswith("GP") and (net := circuit["U1"].nets.get(pin))
    ]
    yield markdown.format_table([["GPIO", "Pico pin", "net", "goes to"], *rows])


def _describe_connections(circuit: Circuit, net: str) -> str:
    if net == GND:
        return "ground, which makes this Pico the hub"
    return ", ".join(
        device.label for device, _ in circuit.get_connections(net) if device.ref != "U1"
    )
