"""A table that logs what each board's firmware reads, from its boot on, for playback.py."""

import struct
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple, override

from sonardeck import keys
from sonardeck.console.ui.page import RADIO_AID_PAGE, TRAINING_PAGE
from sonardeck.i18n import Text
from sonardeck.rules import Order
from sonardeck_sim.key_scripts.parsing import Word
from sonardeck_sim.key_scripts.recording import RecordingTable
from sonardeck_sim.virtual.table import Board
lazy from sonardeck.devices import Store

from . import playback


class Event(NamedTuple):
    sequence: int  # across all boards
    word: Word | None  # of the script
    kind: int
    time_ms: int
    key: int
    check_value: int
    payload: bytes

    def pack(self, board_index: int) -> bytes:
        fields = self.kind, self.time_ms, self.key, self.check_value, len(self.payload)
        return struct.pack(playback.HEADER, board_index, *fields) + self.payload


@dataclass
class BoardLog:
    """One board, from a boot until its next."""

    board: Board | None  # None for the hub
    boot_ms: int
    seed: int
    files: dict[str, bytes]  # before the boot
    events: list[Event] = field(default_factory=list)


class LoggingTable(RecordingTable):
    def __init__(self, seed: int = 0, store: Store | None = None) -> None:
        self.logs: list[BoardLog] = []
        self._current_logs: dict[Board | None, BoardLog] = {}
        self._sequence = count()
        self._is_in_firmware = False  # its own calls are not inputs
        self._reads, self._key, self._written_bytes = bytearray(), keys.NO_KEY, 0
        super().__init__(seed, store)
        for port in self.ports:
            self._log_port(port)

    @override
    def boot_hub(self) -> None:
        seed, files = copy(self._rng).randrange(30_000), _read_files(self.store)  # as Table does
        super().boot_hub()
        assert self.hub
        self._begin_log(BoardLog(None, self.clock.now_ms(), seed, files), self.hub)
        table = self.hub.table
        self._log_calls(table, "set_default_pace", playback.SET_PACE, lambda pace: pace.encode())
        self._log_calls(table, "save", playback.SAVE)
        self._log_calls(table, "resume_saved_game", playback.RESUME)
        self._log_calls(table, "step", playback.REPLAY_ORDER)
        self._log_calls(
            table,
            "on_crews_changed",
            playback.SET_CREWS,
            lambda: bytes([table.paused]) + self.pack_lobby(),
        )

    @override
    def reboot(self, board: Board) -> None:
        files = _read_files(board.store)
        super().reboot(board)
        self._begin_log(BoardLog(board, self.clock.now_ms(), board.token, files), board.console)
        self._log_port(board.port)

    @override
    def play_order(self, order: Order) -> Text | None:
        self._add_event(None, playback.PLAY_ORDER, str(order).encode())
        refusal: Text | None = self._call_firmware(super().play_order, order)
        return refusal

    @override
    def open_page(self, board: Board, name: str) -> None:
        path = {"training": TRAINING_PAGE, "radio-aid": RADIO_AID_PAGE}.get(name, name)
        self._add_event(board, playback.OPEN_PAGE, path.encode())
        super().open_page(board, name)

    @override
    def leave_crew(self, board: Board) -> None:
        self._add_event(board, playback.LEAVE)
        super().leave_crew(board)

    def _begin_log(self, log: BoardLog, firmware: Any) -> None:
        self.logs.append(log)
        self._current_logs[log.board] = log
        original_step = firmware.step

        def step() -> None:
            queue = log.board.keys.queue if log.board else []
            self._reads, self._written_bytes = bytearray(), 0
            self._key = queue[0] if queue else keys.NO_KEY
            self._call_firmware(original_step)
            check_value = playback.compute_check_value(firmware, self._written_bytes)
            self._add_event(log.board, playback.STEP, bytes(self._reads), check_value)

        firmware.step = step

    def _log_port(self, port: Any) -> None:
        original_read, original_write = port.read, port.write

        def read(buffer: bytearray) -> int:
            byte_count: int = original_read(buffer)
            self._reads += bytes([byte_count]) + buffer[:byte_count]
            return byte_count

        def write(buffer: bytearray, start: int, end: int) -> int:
            self._written_bytes += end - start
            byte_count: int = original_write(buffer, start, end)
            return byte_count

        port.read, port.write = read, write

    def _log_calls(
        self, owner: Any, name: str, kind: int, pack: Callable[..., bytes] = lambda *_: b""
    ) -> None:
        original = getattr(owner, name)

        def log_and_call(*arguments: Any) -> Any:
            if not self._is_in_firmware:
                self._add_event(None, kind, pack(*arguments))
            return self._call_firmware(original, *arguments)

        setattr(owner, name, log_and_call)

    def _call_firmware(self, function: Callable[..., Any], *arguments: Any) -> Any:
        was_in_firmware, self._is_in_firmware = self._is_in_firmware, True
        try:
            return function(*arguments)
        finally:
            self._is_in_firmware = was_in_firmware

    def _add_event(
        self, board: Board | None, kind: int, payload: bytes = b"", check_value: int = 0
    ) -> None:
        fields = self.current_word, kind, self.clock.now_ms(), self._key, check_value, payload
        self._current_logs[board].events.append(Event(next(self._sequence), *fields))


def _read_files(store: Store) -> dict[str, bytes]:
    return {name: store.read(name) or b"" for name in store.list_files()}
