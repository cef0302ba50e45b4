"""The breadboard page and its pictures agree with the firmware."""

import re

from enclosure import docs
from enclosure.breadboard import drawings, hookups
from sonardeck.board import leds, pins
from sonardeck_sim.flashing import board_settings
from sonardeck_sim.flashing.header import PIN_NAMES, get_pin_number

PAGE = (docs.DOCS_DIRECTORY / "breadboard.md").read_text(encoding="utf-8")


def list_pin_names(hookup):
    return {
        part.name: [PIN_NAMES[wire.pin_number - 1] for wire in part.wires] for part in hookup.parts
    }


def test_the_committed_pictures_are_current_and_on_the_page():
    for name, svg in drawings.iter_drawings():
        committed = (docs.DOCS_DIRECTORY / docs.PICTURES_PATH / name).read_text(encoding="utf-8")
        assert committed == svg, "run make enclosure-docs"
        assert name in PAGE


def test_the_console_uses_the_pin_table_and_no_pin_twice():
    hookup = hookups.create_console()
    assert list_pin_names(hookup) == {
        "LED panel": ["GP2", "VBUS", "GND"],
        "Buzzer": ["GND", "GP3"],
        "OLED": ["GP4", "GP5", "GND", "3V3"],
        "Keypad": [f"GP{gpio}" for gpio in range(6, 14)],
    }
    numbers = {wire.pin_number for part in hookup.parts for wire in part.wires}
    assert f"and {len(numbers)} jumper wires" in PAGE


def test_the_tables_links_cross_over_and_join_no_supply():
    blue, yellow, strap = hookups.create_table().parts
    for part, hub_pins in ((blue, [1, 2, 3]), (yellow, [6, 7, 8])):
        assert [wire.terminal for wire in part.wires] == ["pin 2, GP1", "pin 1, GP0", "pin 3, GND"]
        assert [wire.pin_number for wire in part.wires] == hub_pins
    assert [wire.pin_number for wire in strap.wires] == [29, 28]
    assert f"button from pin {get_pin_number(pins.HUB_BUTTON)} to" in PAGE


def test_the_pages_settings_and_currents_are_the_firmwares():
    assert len(board_settings.parse_assignments(re.findall(r"--set (\S+)", PAGE))) == 4
    for supply_ma, board_ma, level_sum in (
        (leds.USB_CURRENT_MA, leds.BREADBOARD_MA, leds.USB_LEVEL_SUM),
        (leds.MAX_CURRENT_MA, leds.BOARD_MA, leds.MAX_LEVEL_SUM),
    ):
        light_ma = round(level_sum * leds.CHANNEL_MA / 255)
        row = rf"={supply_ma}`.* \| {board_ma} mA \| {leds.QUIESCENT_MA} mA \| {light_ma} mA"
        assert re.search(row, PAGE)
