"""`sonardeck flash --set`."""

import pytest

from sonardeck.board import pins
from sonardeck.console.settings import Settings
from sonardeck_sim.virtual.devices import Buzzer, Clock, MemoryStore, Panel, Screen

HARDWARE_HEADER = b"Sonardeck hardware, format 1\n"


def test_settings_are_added_to_those_that_a_board_has(firmware, plug_in, sonardeck):
    stored = {
        "/data/hardware": HARDWARE_HEADER + b"clock_mhz 125\nkeypad direct\n",
        "/data/settings": b"Sonardeck settings, format 1\nbrightness 7\noled 2\n",
    }
    board = plug_in(firmware | stored)
    status, out, _ = sonardeck(
        "flash", "--set", "keypad=Matrix", "--set", "oled=ssd1306", "--set", "order=RGB"
    )
    assert (status, "set: keypad=matrix oled=SSD1306 order=RGB" in out) == (0, True)
    files, store = board.read_files(), MemoryStore()
    assert files["/data/hardware"] == HARDWARE_HEADER + b"clock_mhz 125\nkeypad matrix\n"
    store.write("settings", files["/data/settings"])
    values = Settings(store, Panel(), Screen(), Buzzer(Clock())).values
    assert (values["brightness"], values["oled"], values["order"]) == (7, 0, 1)
    assert "keypad=matrix supply_ma=800 multiplexers=yes clock_mhz=125" in sonardeck("doctor")[1]


def test_a_fresh_board_with_a_held_key_gets_its_settings(firmware, plug_in, sonardeck):
    board = plug_in(grounded=[pins.KEYS[0]])
    sonardeck("flash", "--set", "clock_mhz=125")
    assert board.read_files() == firmware | {"/data/hardware": HARDWARE_HEADER + b"clock_mhz 125\n"}


def test_a_newer_settings_file_is_not_overwritten(firmware, plug_in, sonardeck):
    files = firmware | {"/data/settings": b"Sonardeck settings, format 2\n"}
    board = plug_in(files)
    status, _, err = sonardeck("flash", "--set", "keypad=matrix", "--set", "oled=SH1106")
    assert (status, "/data/settings is damaged or from a newer" in err) == (1, True)
    assert board.read_files() == files


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--set keys=matrix", "NAME must be one of keypad, "),
        ("--set keypad", "keypad must be direct or matrix"),
        ("--set clock_mhz=300", "clock_mhz must be 200 or 125"),
        ("--set wiring=400", "wiring must be 0 to 399"),
        ("--set keypad=matrix --set keypad=direct", "gives keypad twice"),
    ],
)
def test_a_bad_assignment_is_refused_before_any_board_is_sought(sonardeck, arguments, message):
    status, _, err = sonardeck("flash", *arguments.split())
    assert (status, message in err) == (2, True)


def test_out_accumulates_hardware_settings_and_refuses_the_others(firmware, sonardeck, tmp_path):
    output_directory = tmp_path / "out"
    for assignment in ("keypad=matrix", "supply_ma=500"):
        status, out, _ = sonardeck("flash", "--out", output_directory, "--set", assignment)
        assert (status, "cp -r sonardeck main.py data :" in out) == (0, True)
    content = (output_directory / "data/hardware").read_bytes()
    assert content == HARDWARE_HEADER + b"keypad matrix\nsupply_ma 500\n"
    status, _, err = sonardeck("flash", "--out", output_directory, "--set", "oled=SH1106")
    assert (status, "--out cannot set oled" in err) == (2, True)
