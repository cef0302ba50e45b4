"""Shows a failure on the LEDs and a console's OLED, and stores it for `sonardeck doctor`.

It uses MicroPython's own font and only the simplest drivers, since the rest may be what failed.
"""

import sys
import time

import framebuf
import machine

from sonardeck.board import crash, pins, startup
from sonardeck.board.lamp import Lamp
from sonardeck.board.oled import COLUMNS, PAGES, Oled
from sonardeck.board.store import Store
from sonardeck.keys import LEGENDS, MATRIX

PAUSE_MS = 4000  # slightly less than the watchdog's timeout
_TICK_MS = 50
_LINE_LENGTH = COLUMNS // 8
_ADVICE = ["Connect USB, run", "sonardeck doctor"]


def halt_with_error(error: Exception) -> None:
    """Show a boot `error`, which a reset would only repeat, until Ctrl-C."""
    sys.print_exception(error)
    crash.record_crash(Store(), error)
    print(startup.FAILED + _format_error(error))
    while True:
        _show_error("CANNOT START", error)


def reset_after_crash(error: Exception, details: str) -> None:
    """Record a run-time `error` and reset. If it repeats the previous one, show it first."""
    sys.print_exception(error)
    if crash.record_crash(Store(), error, details):
        _show_error("CRASHED AGAIN", error)
    machine.reset()


def show_held_key(gpios: "tuple[int, ...]") -> None:
    """`gpios` are the key's one pin, or its row and column. The REPL is free afterwards."""
    is_hub = startup.is_hub()
    Lamp(is_hub).start_dim_glow()
    if is_hub:
        return
    if len(gpios) == 1:
        legend = LEGENDS[pins.KEYS.index(gpios[0])]
    else:
        legend = MATRIX[pins.MATRIX_ROWS.index(gpios[0])].split()[
            pins.MATRIX_COLUMNS.index(gpios[1])
        ]
    pin_names = " and ".join(f"GP{gpio}" for gpio in gpios)
    advice = ["Release it, then", "power off and on", "", "If it is stuck:", "sonardeck doctor"]
    _write_lines(["A KEY IS HELD", legend, pin_names] + advice)


def _format_error(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"


def _show_error(title: str, error: Exception) -> None:
    is_hub = startup.is_hub()
    lamp = Lamp(is_hub)
    if not is_hub:
        cause = _format_error(error)
        starts = range(0, (PAGES - 1 - len(_ADVICE)) * _LINE_LENGTH, _LINE_LENGTH)
        _write_lines([title] + [cause[start : start + _LINE_LENGTH] for start in starts] + _ADVICE)
    for _ in range(PAUSE_MS // _TICK_MS):
        lamp.show_pattern(Lamp.FAILED, time.ticks_ms())  # type: ignore[arg-type]
        time.sleep_ms(_TICK_MS)


def _write_lines(lines: list[str]) -> None:
    oled, columns = Oled(), bytearray(COLUMNS)
    strip = framebuf.FrameBuffer(columns, COLUMNS, 8, framebuf.MONO_VLSB)
    for page, line in enumerate(lines):
        strip.fill(0)
        strip.text(line, 0, 0)
        oled.show_page(page, columns)
