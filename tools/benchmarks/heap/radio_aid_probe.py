"""Runs on the emulated Pico: boots it as a lone console, and resumes the aid's saved game."""

import gc
import json
import time

from sonardeck import keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Operator:
    """A fake keypad. All the other drivers are the real ones."""

    def __init__(self, board: "Any") -> None:
        self._board = board
        self._key = keys.NO_KEY
        board.console._keypad = self

    def read(self) -> int:
        key, self._key = self._key, keys.NO_KEY
        return key

    def press(self, key: int) -> int:
        """Returns the milliseconds until the search, the panel and the OLED have caught up."""
        console, start_ms = self._board.console, time.ticks_ms()
        self._key = key
        self._board.step()
        aid = getattr(console.state.navigation.menu, "aid", None)
        while console.is_busy or (aid and aid.search.busy):
            self._board.step()
        return time.ticks_diff(time.ticks_ms(), start_ms)


def measure_free_kb() -> int:
    gc.collect()
    return gc.mem_free() // 1024


def measure() -> None:
    board = __import__("sonardeck.main").main.create_board()
    operator = Operator(board)
    while board.console.is_busy or board.console.page.screen_id != "welcome":
        board.step()
    figures = [
        ("free heap on the first screen, KB", measure_free_kb()),
        ("opening the aid, ms", operator.press(keys.DRONE)),
        ("going on with the saved game, ms", operator.press(keys.OK)),
        ("undoing a heading, ms", operator.press(keys.BACK)),
        ("entering it again, ms", operator.press(keys.OK)),
        ("entering a silence, ms", operator.press(keys.SILENCE)),
        ("free heap then, KB", measure_free_kb()),
        ("the OLED's title", board.console.oled.lines[0][1:]),
    ]
    print(json.dumps(figures), "done")
