"""Runs a lone console in real time for static/worker.js. Arguments and results are JSON text."""

import json
import sys
from time import ticks_diff, ticks_ms  # type: ignore[attr-defined]

from sonardeck.console.console import BLINK_LIT_MS, BLINK_PERIOD_MS
from sonardeck.i18n.catalogue import CompiledCatalogue
from sonardeck.rules.events import Event
from sonardeck.rules.orders import BLUE, YELLOW, Order
from sonardeck.seeded_random import SeededRandom
from sonardeck.table.snapshot import GAME, RESTORING
from sonardeck_sim.virtual.feed import ConsoleFeed
from sonardeck_sim.virtual.legend import Legend
from sonardeck_sim.virtual.lone_table import LoneTable
from sonardeck_sim.virtual.page_input import apply_page_input
from sonardeck_sim.virtual.row_tap import RowTap
from sonardeck_sim.virtual.speech import format_speech
from sonardeck_sim.virtual.table import Board

from .store import TrackingStore

# Virtual time for one tick, by the console's state.
_COMPUTING_TICK_US = 100
_BUSY_TICK_US = 2000
_ACTIVE_TICK_US = 10_000
_IDLE_TICK_US = 64_000

_MAX_LEAD_US = 100_000  # of virtual time over real time, while work is pending
_MAX_LAG_US = 1_000_000  # any more is dropped, as after the computer has slept
_ACTIVE_US = 700_000  # after the last work or sound. An animation's frames are closer than this
_FRAME_MS = 30  # between runs while active
_MAX_INPUT_RUN_MS = 100  # of real time, before an unfinished picture is reported
_MAX_BACKGROUND_RUN_MS = 12  # of real time, before the worker may receive a key


class _NamelessBrowser:
    def get_player_name(self, team: int, socket: int) -> str:
        return ""


class _SiteTable(LoneTable):
    def add_board(self) -> Board:
        board = super().add_board()
        board.browser = _NamelessBrowser()
        return board

    def boot_hub(self) -> None:
        super().boot_hub()
        assert self.hub
        self.hub.table.set_default_pace()


def _load_catalogue(language: str) -> CompiledCatalogue | None:
    """archive.py generates a module for each language but English."""
    if language == "en":
        return None
    name = f"runtime.catalogue_{language}"
    __import__(name)
    return CompiledCatalogue(sys.modules[name].BUCKETS)


class Session:
    def __init__(self, seed: int, language: str) -> None:
        self._store = TrackingStore()
        self._table = _SiteTable(SeededRandom(seed), self._store, 0)
        self._table.on_crash = self._on_crash
        self._table.set_observer(self._on_order_played)
        self._board = self._table.boards[0]
        self._catalogue = _load_catalogue(language)
        self._feed, self._legend = ConsoleFeed(), Legend()
        self._legend_entries: object = None
        self._row_tap: RowTap | None = None
        self._announcements: list[dict[str, str]] = []
        self._active_until_us = 0
        self._input_count = 0
        self._needs_save = self._has_crashed = False
        self._board.set_catalogue(self._catalogue)
        # Until the hub has seated the console, its screen would ask for a cable.
        self._table.wait_until(lambda: self._board.console and self._board.console.link.snapshot)
        self._table.wait_until(lambda: not self._board.busy)
        self._target_us = self._table.clock.true_us  # the virtual time of the present moment

    def run(self, elapsed_ms: int, message: str) -> str:
        """Advance by `elapsed_ms` of real time, and apply the page's `message` unless it is empty.

        Return the report that worker.js describes.
        """
        clock = self._table.clock
        self._target_us = min(self._target_us + 1000 * elapsed_ms, clock.true_us + _MAX_LAG_US)
        if message:
            # The firmware times a key when it reads it, so the clock catches up first.
            while clock.true_us < self._target_us:
                self._tick(min(_IDLE_TICK_US, self._target_us - clock.true_us + 1))
            self._row_tap = apply_page_input(self._board, json.loads(message))
            self._input_count += 1
        self._run_ticks(bool(message))
        if self._needs_save:
            self.save()
        return json.dumps(
            {
                "output": self._collect_output(),
                "changed_files": self._store.pop_changed_names(),
                "delay_ms": self._compute_delay_ms(),
                "answered_input_count": None if self._is_busy() else self._input_count,
                "is_game_over": self._is_game_over(),
                "has_crashed": self._has_crashed,
            }
        )

    def save(self) -> None:
        """Save at once. The hub batches its writes to spare a flash, which a browser lacks."""
        self._needs_save = False
        if self._table.hub:
            self._table.run_on_hub(self._table.hub.table.save)

    def list_records(self) -> str:
        return json.dumps(self._store.list_finished_records())

    def _run_ticks(self, has_input: bool) -> None:
        clock, started_ms = self._table.clock, ticks_ms()
        while True:
            lag_us, is_busy = self._target_us - clock.true_us, self._is_busy()
            run_ms = ticks_diff(ticks_ms(), started_ms)
            if run_ms >= (_MAX_INPUT_RUN_MS if is_busy else _MAX_BACKGROUND_RUN_MS):
                return
            if lag_us <= -_MAX_LEAD_US or (has_input and not is_busy):
                return
            if is_busy or self._is_computing():
                self._active_until_us = clock.true_us + _ACTIVE_US
                tick_us = _BUSY_TICK_US if is_busy or lag_us > _BUSY_TICK_US else _COMPUTING_TICK_US
            elif lag_us <= 0:
                return
            else:
                # The console steps in the middle of a tick, so the last one is short.
                max_tick_us = _ACTIVE_TICK_US if self._is_active() else _IDLE_TICK_US
                tick_us = min(max_tick_us, max(lag_us - _BUSY_TICK_US, _BUSY_TICK_US))
            self._tick(tick_us)

    def _tick(self, tick_us: int) -> None:
        self._table.tick(tick_us)
        if self._row_tap and self._row_tap.step():
            self._row_tap = None

    def _is_busy(self) -> bool:
        """Whether an input or a picture is pending."""
        return self._board.busy or self._row_tap is not None

    def _is_computing(self) -> bool:
        """Whether the firmware has work that takes many steps, and shows nothing meanwhile."""
        hub, console = self._table.hub, self._board.console
        if not (hub and console):
            return False
        radio_aid = getattr(console.state.navigation.menu, "aid", None)
        if hub.table.phase == RESTORING or (radio_aid and radio_aid.search.busy):
            return True
        match = hub.table.match
        if not match or not hub.table.in_play or hub.table.is_halted:
            return False
        return any(plotter.tracker.is_busy for plotter in match.plotters) or any(
            bots.has_task and bots.due_ms <= match.referee.elapsed_ms for bots in match.bots
        )

    def _is_active(self) -> bool:
        console = self._board.console
        is_sounding = console is not None and console.state.sound.is_busy
        return is_sounding or self._table.clock.true_us < self._active_until_us

    def _is_game_over(self) -> bool:
        hub = self._table.hub
        return hub is not None and hub.table.phase == GAME and not hub.table.in_play

    def _compute_delay_ms(self) -> int:
        """Return the real time until the next run. An idle console wakes only to blink."""
        console, lead_us = self._board.console, self._table.clock.true_us - self._target_us
        if lead_us > -_MAX_LAG_US // 2 and not (self._is_busy() or self._is_computing()):
            if self._is_active() or not console:
                return _FRAME_MS
            phase_end_ms = BLINK_LIT_MS if console.blink_ms < BLINK_LIT_MS else BLINK_PERIOD_MS
            return phase_end_ms - console.blink_ms + max(0, lead_us // 1000) + 2
        return _FRAME_MS if lead_us >= _MAX_LEAD_US else 0

    def _collect_output(self) -> "dict[str, object]":
        """Return the same message as a seat's socket would."""
        output = self._feed.collect_changes(self._board)
        legend_entries = self._legend.get_entries(self._board)
        if legend_entries != self._legend_entries:
            output["legend"] = self._legend_entries = legend_entries
        if self._announcements:
            output["announced"], self._announcements = self._announcements, []
        return output

    def _on_order_played(self, order: Order, events: "list[Event]", elapsed_ms: int) -> None:
        hub = self._table.hub
        if not (hub and hub.table.match and hub.table.phase == GAME):
            return  # a replay
        self._needs_save, setup = True, hub.table.match.game.setup
        for event in events:
            is_public = event.heard_by(BLUE) and event.heard_by(YELLOW)
            if is_public and (speech := format_speech(event, setup, self._catalogue)):
                self._announcements.append({"kind": event.kind, "speech": speech})

    def _on_crash(self, board: "Board | None", error: Exception) -> None:
        self._has_crashed = True
        sys.print_exception(error)  # type: ignore[attr-defined]
