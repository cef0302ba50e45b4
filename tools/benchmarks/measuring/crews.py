"""Simulated players who play as fast as they can, and call STOP! at random."""

from dataclasses import dataclass
from random import Random

from sonardeck.console.ui.content import ScreenContent
from sonardeck.hub.table import Table as HubTable
from sonardeck.keys import LEGENDS
from sonardeck.seeded_random import SeededRandom
from sonardeck_sim.errors import FAILED, CommandError
from sonardeck_sim.virtual.scripted_player import ScriptedPlayer
from sonardeck_sim.virtual.table import Board, Table

STOP_PROBABILITY = 0.15  # each time that a Captain may move
_LOBBY_TICK_US = 100_000  # coarse, because every recorded step takes the emulator time
_LOBBY_TICKS = 2000
_POLL_INTERVAL_US = 20_000  # of a console that needs no key
_RETRY_INTERVAL_US = 500_000  # before a player re-evaluates a screen that has not changed


@dataclass
class _PlayerState:
    player: ScriptedPlayer
    due_us: int = 0  # of its key, or else of its next poll
    key: int | None = None
    ignored: ScreenContent | None = None  # a screen that called for no key
    ignored_us: int = 0


class Crews:
    """Each player chooses a key from the screen, and presses it after a reaction time."""

    is_finished = False  # they play until the game ends

    def __init__(self, table: Table, seed: int, reaction_ms: tuple[int, int]) -> None:
        self._table = table
        self._rng = Random(seed)
        self._reaction_ms = reaction_ms
        self._states = [
            _PlayerState(ScriptedPlayer(table, board, SeededRandom(100 * seed + board.number)))
            for board in table.boards
        ]

    @property
    def pending_presses(self) -> list[tuple[int, int]]:
        """The keys that have been chosen, as (press time, key) pairs."""
        return [(state.due_us, state.key) for state in self._states if state.key is not None]

    def start_game(self, hub_table: HubTable) -> None:
        """From the lobby until both boats are under way."""
        for _ in range(_LOBBY_TICKS):
            if hub_table.match and hub_table.match.game.view(0).public.under_way:
                return
            for state in self._states:
                state.player.try_press_key()
            self._table.tick(_LOBBY_TICK_US)
        raise CommandError(f"the game did not start: {self._states[0].player.text}", FAILED)

    def press_due_keys(self, now_us: int) -> list[tuple[Board, int, int]]:
        """Returns the consoles whose keys have gone down, each with the time and the key."""
        pressed = []
        for state in self._states:
            if now_us < state.due_us:
                continue
            if state.key is None:
                self._poll_screen(state, now_us)
            elif state.player.would_ignore_key(state.key):
                state.key = None
            else:
                state.player.board.keys.press(state.key)
                pressed.append((state.player.board, state.due_us, state.key))
                state.key, state.due_us = None, now_us + _POLL_INTERVAL_US
        return pressed

    def _poll_screen(self, state: _PlayerState, now_us: int) -> None:
        player = state.player
        state.due_us = now_us + _POLL_INTERVAL_US
        is_stale = player.screen is state.ignored and now_us - state.ignored_us < _RETRY_INTERVAL_US
        if player.board.busy or is_stale:
            return
        legend = player.choose_key()
        if not legend or (legend == "STATION" and player.screen.id != "boat"):
            state.ignored, state.ignored_us = player.screen, now_us
            return
        if "our_move" in player.items and self._rng.random() < STOP_PROBABILITY:
            legend = "STOP"
        delay_factor = 4 if player.screen.id == "radio" else 1  # nobody waits for that player
        state.key = LEGENDS.index(legend)
        state.due_us = now_us + round(self._rng.uniform(*self._reaction_ms) * delay_factor * 1000)
