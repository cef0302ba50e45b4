"""Runs on the emulated Pico: boots it as a lone console, and plays U-Boat Solitaire by its keys."""

import gc
import json
import time

from sonardeck import keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

RESERVED_BYTES = 50 * 1024


class Commander:
    """A fake keypad. All the other drivers are the real ones."""

    def __init__(self, board: "Any") -> None:
        self._board = board
        self._key = keys.NO_KEY
        self.min_free_bytes = 1 << 20
        self.screen_id = ""
        board.console._keypad, board.console.screen_observer = self, self._record_screen
        board.console.redraw()

    def read(self) -> int:
        key, self._key = self._key, keys.NO_KEY
        return key

    def _record_screen(self, content: "Any") -> None:
        self.screen_id = content.id

    def press(self, key: int) -> int:
        """Returns the milliseconds until the panel and the OLED have caught up."""
        console, start_ms = self._board.console, time.ticks_ms()
        console.state.tap_guard.record_tap(keys.NO_KEY, 0)  # so that no key is a second tap
        self._key = key
        self._board.step()
        self._board.run_periodic_tasks()
        while console.is_busy:
            console.update_displays()
        return time.ticks_diff(time.ticks_ms(), start_ms)

    def sample_free_heap(self) -> None:
        gc.collect()
        self.min_free_bytes = min(self.min_free_bytes, gc.mem_free() + RESERVED_BYTES)


def measure() -> None:
    main = __import__("sonardeck.main").main

    board = main.create_board()
    commander = Commander(board)
    while commander.screen_id != "welcome":
        board.step()
    gc.collect()
    lobby_free_bytes = gc.mem_free()
    opening_ms = commander.press(keys.TORPEDO)
    # If the game runs with this allocated, at least this much is free throughout.
    reserved = [bytes(1024) for _ in range(RESERVED_BYTES // 1024)]
    commander.sample_free_heap()
    commander.press(keys.OK)
    event_times_ms = []
    while commander.screen_id in ("uboat_manoeuvre", "uboat_periscope", "uboat_playback"):
        if commander.screen_id == "uboat_playback":
            event_times_ms.append(commander.press(keys.OK))
        else:
            commander.press(keys.DRONE)
            commander.sample_free_heap()
            commander.press(keys.OK)
    commander.sample_free_heap()
    results = {
        "free": commander.min_free_bytes,
        "opening_ms": opening_ms,
        "beats_ms": event_times_ms,
    }
    results["lobby"] = lobby_free_bytes
    print(json.dumps(results), len(reserved), "done")
