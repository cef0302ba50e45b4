"""Shows a record's positions on eight consoles, at a table of its own that keeps no files."""

import time

from sonardeck.rules import Order
from sonardeck.rules.events import Event
from sonardeck_sim.key_scripts.recording import RecordingTable
from sonardeck_sim.key_scripts.table_setup import ScriptBrowser
from sonardeck_sim.positions.loading import FULL_CREWS, write_saved_game
from sonardeck_sim.positions.position import Position
from sonardeck_sim.virtual.devices import MemoryStore
from sonardeck_sim.virtual.table import Board

from .crash_log import CrashLog
from .order_log import OrderLog
from .seats import SEATS

_STORE_BYTES = 2**40
_IDLE_TICK_US = 20_000
_MAX_IDLE_MS = 100


class RecordStepper:
    """Every station has a console, so no bot plays, and the game's clock stands still."""

    def __init__(self, position: Position, order_count: int, crash_log: CrashLog) -> None:
        """Raises CommandError if the table's user data does not fit `position`."""
        self.position = position
        self.order_log = OrderLog()
        self.order_count = -1
        self._crash_log = crash_log
        self._advanced_at = time.monotonic()
        self._create_table(max(0, order_count - 1))
        self.seek(order_count)

    def seek(self, order_count: int) -> None:
        """Show the consoles just after that many orders, with the news of the last one."""
        if order_count - self.order_count not in (0, 1) or not self.table.hub:
            self._create_table(max(0, order_count - 1))
        if order_count > self.order_count:
            self.order_count = order_count
            self._reset_game_clock()
            order = self.position.orders[order_count - 1].order
            self.table.run_on_hub(lambda: self._play_order(order))
            self.table.run(_MAX_IDLE_MS)

    def advance_time(self) -> None:
        """Let the LEDs blink and the sounds play."""
        now = time.monotonic()
        duration_ms = int((now - self._advanced_at) * 1000)
        if duration_ms * 1000 >= _IDLE_TICK_US:
            self._advanced_at = now
            self._reset_game_clock()
            tick_count = min(duration_ms, _MAX_IDLE_MS) * 1000 // _IDLE_TICK_US
            self.table.run(tick_count * _IDLE_TICK_US // 1000, _IDLE_TICK_US // 2)

    def _create_table(self, order_count: int) -> None:
        store = MemoryStore(_STORE_BYTES)
        write_saved_game(store, self.position.truncate(order_count), FULL_CREWS)
        self.table, self.order_count = RecordingTable(store=store), order_count
        self.table.set_up_for_web(None, {seat: MemoryStore() for seat in SEATS}, ScriptBrowser())
        self.table.on_crash = self._report_crash
        self.table.set_observer(self._log_order)
        self.table.resume()

    def _play_order(self, order: Order) -> None:
        if refusal := self.table.play_order(order):
            raise RuntimeError(f"the hub refused '{order}', which the rules allow: {refusal}")

    def _reset_game_clock(self) -> None:
        match = self.table.hub.table.match if self.table.hub else None
        if match:
            orders = self.position.orders[: self.order_count]
            match.referee.elapsed_ms = orders[-1].tenths * 100 if orders else 0

    def _log_order(self, order: Order, events: list[Event], elapsed_ms: int) -> None:
        if self.table.hub and (match := self.table.hub.table.match):
            self.order_log.add_order(match.game, order, events, elapsed_ms)

    def _report_crash(self, board: Board | None, error: Exception) -> None:
        self._crash_log.record_board_crash(self.table, board, error)
