"""Records one board's inputs in a virtual game, step by step, for probe.py to play back."""

import struct
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from sonardeck import keys
from sonardeck.hub import Hub
from sonardeck_sim.virtual.devices import MemoryStore
from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.table import Board, Table
from tools.benchmarks.measuring import lobby
from tools.benchmarks.measuring.crews import Crews
from tools.benchmarks.measuring.meter import Meter, Work
from tools.benchmarks.measuring.playback import HEADER, SEED, TOKEN, preset_options

TICK_US = 8000
CHANGES_BETWEEN_CHECKPOINTS = 6  # so few that the heap never fills, and no step is a collection
IDLE_MS = 600  # long enough for a blink and for a poll of an empty socket


@dataclass
class Step:
    now_ms: int
    key: int = keys.NO_KEY
    reads: bytes = b""  # each read's length, then its bytes
    work: Work = field(default_factory=Work)
    saved: bool = False
    changes: int = 0  # how many commands or snapshots the board took
    checkpoint: bool = False  # the heap is measured after it


@dataclass
class InputRecording:
    role: str  # "hub", "console" or "lone"
    options: bytes = b""  # those of its hub, if they are not chosen by keys
    steps: list[Step] = field(default_factory=list)
    # The files that it must end with.
    expected_files: dict[str, bytes] = field(default_factory=dict)
    under_way_index: int = 0  # the first step of the game itself
    game_starts: list[int] = field(default_factory=list)  # the first step of each, in an evening
    idle_index: int = 0  # from this step on, nothing happens

    def pack(self) -> bytes:
        return b"".join(
            struct.pack(HEADER, step.now_ms, step.key, step.checkpoint, len(step.reads))
            + step.reads
            for step in self.steps
        )


class Recorder:
    """Intercepts the calls from one board's firmware to its devices."""

    def __init__(
        self, role: str, table: Table, firmware: Any, state: Callable[[], list[Any]] | None = None
    ) -> None:
        """Given the state whose changes are to be counted, it also counts each step's work."""
        self.recording = InputRecording(role)
        self._meter = Meter()
        self._changes = 0
        original_step = firmware.step

        def step() -> None:
            self.recording.steps.append(record := Step(table.clock.now_ms()))
            if not state:
                original_step()
                return
            before = state()
            self._meter.trace_call(original_step)
            record.work = self._meter.take_counts()
            record.changes = sum(old != new for old, new in zip(before, state()))
            self._changes += record.changes
            if self._changes >= CHANGES_BETWEEN_CHECKPOINTS:
                self._changes, record.checkpoint = 0, True

        firmware.step = step

    def spy_on(self, device: Any, name: str, callback: Callable[..., None] | None = None) -> None:
        original = getattr(device, name)

        def call_and_record(*arguments: Any) -> Any:
            self._meter.count_device_call()
            result = original(*arguments)
            if callback:
                callback(self.recording.steps[-1], result, *arguments)
            return result

        setattr(device, name, call_and_record)

    def spy_on_port(self, port: Any) -> None:
        def record_read(step: Step, count: int, buffer: bytearray) -> None:
            step.reads += bytes([count]) + buffer[:count]

        self.spy_on(port, "read", record_read)
        self.spy_on(port, "write")

    def spy_on_keys(self, board: Board) -> None:
        self.spy_on(board.keys, "read", lambda step, key: setattr(step, "key", key))

    def spy_on_store(self, store: Any) -> None:
        self.spy_on(store, "write", lambda step, *_: setattr(step, "saved", True))

    def add_checkpoint(self) -> int:
        """Put a checkpoint here, and return the number of the next step."""
        self.recording.steps[-1].checkpoint = True
        return len(self.recording.steps)


def record_table(tick_count: int) -> list[InputRecording]:
    """Return the recordings of the hub and the blue crew, over `tick_count` ticks of play."""
    table = Table()
    options = lobby.encode_options(lobby.BASE_GAME)
    hub = table.hub = preset_options(
        Hub(table.ports, store := MemoryStore(), table.clock, SEED), options
    )
    seats = [seat for crew in hub.table.crews for seat in crew.seats]
    recorders = [Recorder("hub", table, hub, lambda: [seat.sequence for seat in seats])]
    recorders[0].recording.options = options
    recorders[0].spy_on_store(store)
    for port in table.ports:
        recorders[0].spy_on_port(port)
        recorders[0].spy_on(port, "select")
    recorders += [_create_console_recorder(table, board) for board in table.boards[:4]]

    players = Crews(table, seed=1, reaction_ms=(20, 40))
    players.start_game(hub.table)
    for recorder in recorders:
        recorder.recording.under_way_index = recorder.add_checkpoint()
    for _ in range(tick_count):
        players.press_due_keys(table.clock.true_us)
        table.tick(TICK_US)
    Player(table, table.boards[0]).press("MENU OK")  # pauses the game
    table.run(6000, 100_000)  # for the last save, tune and error message to end
    for recorder in recorders:
        recorder.recording.idle_index = recorder.add_checkpoint()
    table.run(IDLE_MS, 2 * TICK_US)
    for recorder in recorders:
        recorder.add_checkpoint()
    return [recorder.recording for recorder in recorders]


def _create_console_recorder(table: Table, board: Board) -> Recorder:
    board.power_off()
    board.boot(TOKEN + board.number)
    assert board.console
    link = board.console.link
    recorder = Recorder(f"console {board.number}", table, board.console, lambda: [link.revision])
    recorder.spy_on_port(board.port)
    recorder.spy_on_keys(board)
    recorder.spy_on(board.panel, "show")
    recorder.spy_on(board.screen, "show_page")
    return recorder
