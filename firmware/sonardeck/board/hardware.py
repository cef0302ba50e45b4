"""The settings that describe a board's wiring and supply, which `sonardeck flash --set` writes.

They are separate from a console's Settings, since the clock is set before the firmware is loaded.
"""

import sys
import time

PATH = "/data/hardware"
HEADER = "Sonardeck hardware, format 1"

# The values of each setting. The first is the default, which fits the circuit boards.
CHOICES = {
    "keypad": ("direct", "matrix"),
    "supply_ma": ("800", "500"),
    "multiplexers": ("yes", "no"),
    "clock_mhz": ("200", "125"),
}

_VREG = 0x40064000  # the RP2040's core regulator
_VSEL_MASK = 0xF0
_VSEL_1V10, _VSEL_1V15 = 0xB0, 0xC0
_MAX_HZ_AT_1V10 = 133_000_000
_REGULATOR_SETTLE_MS = 2


def parse_settings(content: bytes) -> dict[str, str]:
    """A setting whose line is missing or invalid has its default."""
    lines = [line.split() for line in content.split(b"\n")]
    settings = {}
    for name, choices in CHOICES.items():
        stored = [value for value in choices if [name.encode(), value.encode()] in lines]
        settings[name] = (stored or choices)[0]
    return settings


def read_settings() -> dict[str, str]:
    try:
        with open(PATH, "rb") as file:
            return parse_settings(file.read(512))
    except OSError:
        return parse_settings(b"")


def set_system_clock() -> None:
    """Call this before creating I2C, PIO or PWM, which compute their dividers only once.

    An RP2040 is certified for 200 MHz at 1.15 V, and `machine.freq` does not change the voltage.
    Both outlast a soft reset. An RP2350 keeps its default clock.
    """
    import machine

    if "RP2040" not in getattr(sys.implementation, "_machine", ""):
        return
    clock_hz = int(read_settings()["clock_mhz"]) * 1_000_000
    other_bits = machine.mem32[_VREG] & ~_VSEL_MASK
    if clock_hz > _MAX_HZ_AT_1V10:
        machine.mem32[_VREG] = other_bits | _VSEL_1V15
        time.sleep_ms(_REGULATOR_SETTLE_MS)
    if machine.freq() != clock_hz:
        machine.freq(clock_hz)
    if clock_hz <= _MAX_HZ_AT_1V10:
        machine.mem32[_VREG] = other_bits | _VSEL_1V10
