"""A whole game at the virtual table, with a random sample of its keys timed as on Picos.

Counting the firmware's work is slow. So the game runs in coarse ticks, and only from shortly before
a timed key until its last effect does each board have its own clock, which its work advances.
"""

from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from operator import attrgetter
from random import Random
from types import SimpleNamespace
from typing import Any, Protocol

from sonardeck import keys
from sonardeck.board.heap import CALLS_PER_MEASUREMENT, GC_THRESHOLD_BYTES
from sonardeck.console.ui.sound import STOP
from sonardeck.hub import Hub, referee
from sonardeck.rules.events import Event
from sonardeck.rules.orders import Order
from sonardeck.table.seats import Seat
from sonardeck_sim.errors import FAILED, CommandError
from sonardeck_sim.virtual.table import Board, Table
from tools.benchmarks.latency.costs import OLED_LINE_US, Costs
from tools.benchmarks.latency.processor import Processor
from tools.benchmarks.latency.stopwatch import Press, Stopwatch, Timing
from tools.benchmarks.measuring import lobby
from tools.benchmarks.measuring.crews import Crews
from tools.benchmarks.measuring.playback import preset_options
from tools.benchmarks.measuring.solo import LoneConsole

# The consoles of each team. Expert bots take the stations that are left.
TABLES = {"eight people": (4, 4), "four against bots": (4, 0), "a lone console": (0, 0)}
REACTION_MS = (150, 300)
MAX_GAME_US = 3_600_000_000

# A table of many consoles is slow to model, and has many keys. So fewer of them are timed.
TIMED_KEY_FRACTIONS = {"eight people": 0.2, "four against bots": 0.5, "a lone console": 1.0}
TIMED_STOP_FRACTION = 1.0

WARM_UP_US = 40_000  # of a timed interval, before its key
APPROACH_US = 150_000  # before that key the ticks become fine, so that no board lags behind
COARSE_TICK_US, FINE_TICK_US = 40_000, 4000
READ_DELAY_US = 400  # from the start of a console's step until it reads its port, at most
RESPONSE_TIMEOUT_US = 3_000_000

FRAME_US = 7680 + 280  # from a frame's first bit until the LEDs latch it
PANEL_BUSY_US = 9000
REFUSED_FRAME_US, TONE_US = 40, 100
GARBAGE_PER_SLICE = 1024  # of a bot's planning; tools/benchmarks/bots checks that it is no more
HUB_FREE_BYTES = 50 * 1024  # the least that the heap's target leaves

# A flash chip's typical times, and how often littlefs erases in rewriting a small file.
ERASE_US, PAGE_US = 45_000, 400
REWRITE_PAGES, REWRITE_ERASES = 3, 0.2
APPEND_PAGES = 9


@dataclass(frozen=True)
class Game:
    table: str
    mission: str  # any other name selects the base game
    seed: int


class Players(Protocol):
    @property
    def is_finished(self) -> bool: ...
    @property
    def pending_presses(self) -> list[tuple[int, int]]: ...
    def press_due_keys(self, now_us: int) -> list[tuple[Board, int, int]]: ...


class Model:
    def __init__(
        self,
        costs: Costs,
        table: Table,
        hub: Hub,
        players: Players,
        timed_fractions: tuple[float, float],
        seed: int,
    ) -> None:
        """A game must be under way. `timed_fractions` are of the other keys, and of Stop!s."""
        self._costs, self._table, self._hub, self._players = costs, table, hub, players
        self._timed_fractions, self._rng = timed_fractions, Random(seed)
        self._is_lone = table.hub is None
        self._teams = [
            [board for board in table.boards if (board.location or (0,))[0] == team]
            for team in (0, 1)
        ]
        table.settle()
        self._hub.table.observer = self._on_order_played
        self._stopwatch = Stopwatch(self._teams)
        self._processors = [self._create_console_processor(board) for board in table.boards]
        if self._is_lone:
            self._instrument_referee(self._processors[0])
        else:
            self._processors.append(self._create_hub_processor())

    def run_game(self) -> list[Timing]:
        clock = self._table.clock
        while self._hub.table.in_play and not self._players.is_finished:
            if clock.true_us > MAX_GAME_US:
                raise CommandError("a modelled game did not finish", FAILED)
            self._step_players()
            timed_presses_us = [
                time_us
                for time_us, key in self._players.pending_presses
                if self._is_timed(time_us, key)
            ]
            wait_us = min(timed_presses_us, default=MAX_GAME_US) - clock.true_us
            if wait_us <= WARM_UP_US:
                self._play_timed(min(timed_presses_us))
            else:
                self._advance_table(FINE_TICK_US if wait_us <= APPROACH_US else COARSE_TICK_US)
        return self._stopwatch.timings

    def _is_timed(self, time_us: int, key: int) -> bool:
        """The last digits of `time_us` are random, and serve as the sample's random number."""
        return time_us % 1000 < 1000 * self._timed_fractions[key == keys.STOP]

    def _play_timed(self, key_us: int) -> None:
        """Step whichever board's time is furthest behind, until each timed key is answered."""
        clock, start_us = self._table.clock, self._table.clock.true_us
        for processor in self._processors:
            processor.now_us = max(processor.now_us, start_us + self._rng.uniform(0, 1000))
        next_poll_us = 0
        while True:
            processor = min(self._processors, key=attrgetter("now_us"))
            now_us = clock.true_us = round(processor.now_us)
            if now_us >= next_poll_us:
                self._step_players()
                if now_us >= key_us and not self._stopwatch.is_running:
                    return
                if now_us >= key_us + RESPONSE_TIMEOUT_US:
                    raise CommandError("a key of the modelled game was never answered", FAILED)
                next_poll_us = min(
                    [now_us + FINE_TICK_US]
                    + [due_us for due_us, _ in self._players.pending_presses]
                )
            processor.run_iteration()

    def _advance_table(self, tick_us: int) -> None:
        """The bots get a slice of work for each fine tick, which is about a Pico's pace."""
        self._table.tick(tick_us)
        for _ in range(tick_us // FINE_TICK_US - 1):
            self._hub.table.step(self._table.clock.now_ms())
        for processor in self._processors:
            processor.run_periodic_tasks()

    def _step_players(self) -> None:
        for board in self._table.boards:
            if not board.busy:
                self._stopwatch.on_console_idle(board)
        for board, time_us, key in self._players.press_due_keys(self._table.clock.true_us):
            assert board.console
            press = Press(time_us, board.console.state.navigation.station)
            self._stopwatch.on_key_pressed(board, press if self._is_timed(time_us, key) else None)

    def _on_order_played(self, order: Order, _events: list[Event], _elapsed_ms: int) -> None:
        if order.verb == "stop":
            self._stopwatch.on_stop_played(order.team)

    # The hub.

    def _create_hub_processor(self) -> Processor:
        hub, costs = self._hub, self._costs
        board = replace(costs.boards["hub"], free_bytes=HUB_FREE_BYTES)
        processor = Processor(self._table.clock, costs, board, hub.step)
        processor.run_periodic_tasks = lambda: (
            processor.collect_garbage() if hub.is_time_to_collect() else None
        )
        for port in self._table.ports:
            for name in ("read", "write", "select"):
                processor.add_call_cost(port, name, costs.calls_us[name])
        processor.add_pre_call_hook(hub.commands, "handle_command", processor.add_garbage)
        self._instrument_referee(processor)
        return processor

    def _instrument_referee(self, processor: Processor) -> None:
        hub, store, save_us = self._hub, self._table.store, self._costs.calls_us["save"]
        write = store.write

        def add_rewrite_cost() -> None:
            erases = self._rng.random() < REWRITE_ERASES
            processor.advance_time(save_us, REWRITE_PAGES * PAGE_US + erases * ERASE_US)

        def append(name: str, data: bytes) -> None:
            processor.advance_time(save_us, APPEND_PAGES * PAGE_US + ERASE_US)
            write(name, (store.read(name) or b"") + data)

        def add_planning_garbage(bots: Any) -> None:
            processor.add_garbage(GARBAGE_PER_SLICE * bots.has_task)

        processor.add_pre_call_hook(store, "write", add_rewrite_cost)
        _patch_method(store, "append", append)
        assert hub.table.match
        for bots in hub.table.match.bots:
            processor.add_pre_call_hook(bots, "step", partial(add_planning_garbage, bots))
        _patch_method(
            hub.commands,
            "handle_command",
            partial(self._handle_command, hub.commands.handle_command),
        )
        for team, poller in enumerate(hub.pollers):
            _patch_method(poller, "publish", partial(self._publish_snapshot, team, poller.publish))

    def _handle_command(self, handle_command: Any, team: int, seat: Seat, command: bytes) -> None:
        handle_command(team, seat, command)
        table = self._hub.table
        board = self._teams[team][table.crews[team].seats.index(seat)]
        if seat in table.stop_arbiter.callers:
            # A Stop! during the tune of the one before starts no tune, so it cannot be timed.
            consoles = [other.console for other in self._table.boards if other.console]
            if not any(console.state.sound.has_stop for console in consoles):
                self._stopwatch.on_stop_called(board, team)
        else:
            self._stopwatch.on_order_handled(
                board, {crew.team for crew in table.crews if crew.changed}
            )

    def _publish_snapshot(self, team: int, publish: Any, *arguments: Any) -> None:
        poller = self._hub.pollers[team]
        old_revision = poller.revision
        publish(*arguments)
        self._stopwatch.on_snapshot_published(
            team, poller.revision, poller.revision != old_revision
        )

    # A console.

    def _create_console_processor(self, board: Board) -> Processor:
        assert board.console
        console, costs, clock = board.console, self._costs, self._table.clock
        task_counter = count()

        def step() -> None:
            console.step()
            if not self._is_lone and console.is_time_to_collect():
                processor.collect_garbage()

        def collect_above_threshold() -> None:
            if not console.is_picture_pending and next(task_counter) % CALLS_PER_MEASUREMENT == 0:
                processor.advance_time(costs.calls_us["weigh"])
                if processor.garbage_bytes > GC_THRESHOLD_BYTES:
                    processor.collect_garbage()

        def collect_between_intervals() -> None:
            if not processor.is_running and console.is_time_to_collect():
                processor.collect_garbage()

        def has_work() -> bool:
            """Timers are ignored, since the polls cause an iteration every few milliseconds."""
            return board.busy or board.port.has_data_within(READ_DELAY_US)

        role = "lone" if self._is_lone else "console"
        processor = Processor(clock, costs, costs.boards[role], step)
        if self._is_lone:
            processor.run_periodic_tasks = collect_above_threshold
        else:
            processor.run_periodic_tasks, processor.has_work = collect_between_intervals, has_work
            for name in ("read", "write"):
                processor.add_call_cost(board.port, name, costs.calls_us[name])
        # The console reads the clock within a step too, so it must include the work so far.
        _patch_method(console, "_clock", console_clock := SimpleNamespace(now_ms=clock.now_ms))
        processor.add_call_cost(console_clock, "now_ms", 0)
        processor.add_call_cost(board.keys, "read", costs.calls_us["keys"])
        processor.add_pre_call_hook(console.state, "handle_snapshot", processor.add_garbage)
        processor.add_pre_call_hook(
            console, "_handle_key", partial(self._stopwatch.on_key_read, board)
        )
        _OutputSpy(board, processor, costs, self._stopwatch)
        return processor


class _OutputSpy:
    """Wraps a console's panel, OLED and buzzer drivers, and notifies the stopwatch."""

    def __init__(
        self, board: Board, processor: Processor, costs: Costs, stopwatch: Stopwatch
    ) -> None:
        assert board.console
        self._board, self._link = board, board.console.link
        self._processor, self._calls_us, self._stopwatch = processor, costs.calls_us, stopwatch
        self._panel_free_us = 0.0
        self._is_stop_due = False
        sound = self._sound = board.console.state.sound
        _patch_method(board.panel, "show", partial(self._show_frame, board.panel.show))
        _patch_method(board.screen, "show_page", partial(self._show_page, board.screen.show_page))
        _patch_method(board.buzzer, "set_tone", self._set_tone)
        _patch_method(sound, "play", partial(self._play_tune, sound.play))

    def _show_frame(self, show: Any, pixels: bytearray, palette: bytes) -> bool:
        board, processor = self._board, self._processor
        processor.advance_time(REFUSED_FRAME_US)
        if processor.is_running and processor.now_us < self._panel_free_us:
            return False
        processor.advance_time(self._calls_us["show"])
        self._panel_free_us = processor.now_us + PANEL_BUSY_US
        if pixels != board.panel.pixels:
            self._stopwatch.on_console_response(board, processor.now_us + FRAME_US)
        self._stopwatch.on_frame_shown(board, self._link.revision, processor.now_us + FRAME_US)
        show(pixels, palette)
        return True

    def _show_page(self, show_page: Any, page: int, columns: bytearray) -> None:
        self._processor.advance_time(self._calls_us["show_page"], OLED_LINE_US)
        self._stopwatch.on_console_response(self._board, self._processor.now_us)
        show_page(page, columns)

    def _play_tune(self, play: Any, tune: tuple[int, ...]) -> None:
        self._is_stop_due |= tune is STOP and not self._sound.has_stop
        play(tune)

    def _set_tone(self, hertz: int) -> None:
        """Of all tunes only Stop! answers a key at once, and only by its first note."""
        self._processor.advance_time(TONE_US)
        if self._is_stop_due and hertz == STOP[0]:
            self._is_stop_due = False
            self._stopwatch.on_console_response(self._board, self._processor.now_us)
            self._stopwatch.on_stop_sounded(self._board, self._processor.now_us)


def _patch_method(owner: object, method: str, replacement: object) -> None:
    setattr(owner, method, replacement)


def run_model(costs: Costs, effort: float, game: Game) -> list[Timing]:
    """`effort` multiplies the fraction of keys that are timed."""
    referee.COOLDOWN_MS = 0  # or there would be few Stop!s to time
    table = Table(TABLES[game.table], game.seed)
    hub = table.hub if table.boards else LoneConsole(table, game.seed).hub
    assert hub
    choices = lobby.EVERY_MISSION.get(game.mission, lobby.BASE_GAME)
    preset_options(hub, lobby.encode_options(choices))
    crews = Crews(table, game.seed, REACTION_MS)
    crews.start_game(hub.table)
    timed_fractions = TIMED_KEY_FRACTIONS[game.table] * effort, TIMED_STOP_FRACTION * effort
    return Model(costs, table, hub, crews, timed_fractions, game.seed).run_game()
