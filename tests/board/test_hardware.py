"""The hardware settings file, and the system clock."""

import sys
from pathlib import Path

import pytest

from sonardeck.board import hardware

DEFAULTS = {"keypad": "direct", "supply_ma": "800", "multiplexers": "yes", "clock_mhz": "200"}


@pytest.fixture
def set_model(monkeypatch):
    return lambda name: monkeypatch.setattr(sys.implementation, "_machine", name, raising=False)


def test_a_board_with_no_file_is_set_up_for_the_circuit_boards(chip):
    assert hardware.read_settings() == DEFAULTS


def test_an_invalid_line_affects_only_its_own_setting():
    content = b"Sonardeck hardware, format 1\r\nclock_mhz 999\r\n\xff\xfe\r\n keypad  matrix \r\n"
    assert hardware.parse_settings(content) == DEFAULTS | {"keypad": "matrix"}


def test_an_rp2040_gets_1_15_volts_at_least_1_ms_before_200_mhz(chip, set_model):
    set_model("Raspberry Pi Pico with RP2040")
    hardware.set_system_clock()
    (raised_us, *raised), (switched_us, *switched) = chip.clock_log
    assert (raised, switched) == ([125_000_000, 0xC1], [200_000_000, 0xC1])
    assert switched_us - raised_us >= 1000


def test_125_mhz_after_a_soft_reset_lowers_the_clock_before_the_voltage(chip, set_model):
    set_model("Raspberry Pi Pico with RP2040")
    Path(hardware.PATH).write_text(f"{hardware.HEADER}\nclock_mhz 125\n")
    chip.clock_hz, chip.vreg = 200_000_000, 0xC1
    hardware.set_system_clock()
    assert [entry[1:] for entry in chip.clock_log] == [(125_000_000, 0xC1), (125_000_000, 0xB1)]


def test_a_pico_2_is_left_as_it_is(chip, set_model):
    set_model("Raspberry Pi Pico2 with RP2350")
    hardware.set_system_clock()
    assert chip.clock_log == []
