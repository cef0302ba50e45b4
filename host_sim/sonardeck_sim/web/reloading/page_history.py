"""Tracks the inputs that led a console to its current page, so that a new console can repeat them.

Only navigation is kept. An input that sent a command or wrote a file has had its effect already.
"""

from contextlib import suppress
from typing import Any

from sonardeck.console import Console
from sonardeck_sim.key_scripts.parsing import KEYS
from sonardeck_sim.key_scripts.recording import RecordingTable, parse_key
from sonardeck_sim.key_scripts.runner import show_station
from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.table import Board, WaitTimeout

_MAX_INPUT_COUNT = 150
_SCREEN_TIMEOUT_MS = 3000  # for a screen that follows an animation
_WAIT_TICK_US = 20_000


class PageHistory:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._inputs: list[tuple[str, str]] = []  # each word, after the id of its screen
        self._station = 0  # on show before the first input
        self._is_closed = False  # later inputs depend on one that was dropped
        self._console: Console | None = None
        self._game_key = (-1, -1)
        self._sequence = 0
        self._files: object = None

    def add_input(self, word: str) -> None:
        """Call before the input has any effect."""
        if word in KEYS or word.startswith(("tap:", "open:")):
            self._drop_outdated_inputs()
            self._is_closed |= len(self._inputs) >= _MAX_INPUT_COUNT
            if not self._is_closed and self._board.content:
                self._inputs.append((self._board.content.id, word))

    def to_data(self) -> dict[str, Any]:
        self._drop_outdated_inputs()
        navigation = self._console.state.navigation if self._console else None
        return {
            "inputs": self._inputs,
            "station": self._station,
            "is_watching": bool(navigation and navigation.is_watching),
            "is_briefed": bool(navigation and navigation.is_briefed),
        }

    def _drop_outdated_inputs(self) -> None:
        console, content = self._board.console, self._board.content
        if not console or not content:
            self._console, self._inputs = None, []
            return
        state, files = console.state, self._read_files()
        has_sent_command = console.link.seat.sequence != self._sequence or console.link.command
        is_on_base_page = not state.navigation.menu and not state.navigation.dialog
        has_left_first_page = self._is_closed or (
            self._inputs[:1] and self._inputs[0][0] != content.id
        )
        if (
            console is not self._console
            or (state.game_key != self._game_key and not state.navigation.menu)
            or (has_sent_command and state.is_playing)
            or (is_on_base_page and has_left_first_page and content.id != "explanation")
        ):
            self._inputs, self._is_closed = [], False
        elif (has_sent_command or files != self._files) and not self._is_closed:
            del self._inputs[-1:]
            self._is_closed = files != self._files
        if not self._inputs:
            self._station = state.navigation.station
        self._console, self._game_key = console, state.game_key
        self._sequence, self._files = console.link.seat.sequence, files

    def _read_files(self) -> object:
        store = self._board.store
        with suppress(OSError):
            return [(name, store.read(name)) for name in store.list_files()]
        return None


def reopen_page(table: RecordingTable, board: Board, data: dict[str, Any]) -> None:
    """Repeat the result of `PageHistory.to_data`, as far as the new firmware's screens allow."""
    player, console = Player(table, board), board.console
    if not console:
        return
    console.link.send = lambda command: None  # type: ignore[method-assign]
    try:
        if data["is_watching"] and player.screen.id == "welcome":
            player.press("STATION")
        if data["is_briefed"] and player.screen.id == "briefing":
            player.press("BACK")
        if console.state.is_playing:
            show_station(player, data["station"])
        for screen_id, word in data["inputs"]:
            if word.startswith("open:"):
                table.open_page(board, word.removeprefix("open:"))
            else:
                _press_on_screen(player, screen_id, parse_key(word))
            table.settle()
    except WaitTimeout:
        pass
    finally:
        del console.link.send


def _press_on_screen(player: Player, screen_id: str, key: int) -> None:
    player.table.wait_until(
        lambda: player.screen.id == screen_id and not player.would_ignore_key(key),
        _SCREEN_TIMEOUT_MS,
        _WAIT_TICK_US,
    )
    player.board.keys.press(key)
