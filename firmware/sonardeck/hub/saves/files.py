"""Keeps a game in the store as two files: its record, and a tail that is rolled into the record."""

from binascii import crc32

from ...damaged_files import quarantine_file
from ...loading import import_temporarily
from ...rules.notation import parse_order
from ...rules.orders import Order
from ...rules.setup import Setup
from .tail import MAX_INLINE_BYTES, DamagedSaveError, Tail, unpack_tail
from .tail import format_record_line as format_record_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from ...devices import Store

HEADER = "# Sonardeck record, format 1"
_NO_SPACE = 28  # ENOSPC, which MicroPython's errno lacks
_MAX_TAIL_BYTES = 4096
_CHUNK_BYTES = 384  # more than any line


def get_record_name(number: int) -> str:
    return f"game-{number:04}.game"


def get_tail_name(number: int) -> str:
    return f"game-{number:04}.tail"


def list_game_numbers(store: "Store", suffix: str = "") -> list[int]:
    """Return the numbers of the games that have a file with `suffix`, oldest first."""
    return _parse_game_numbers(store.list_files(), suffix)


def _parse_game_numbers(names: list[str], suffix: str) -> list[int]:
    numbers = []
    for name in names:
        digits = name[len("game-") :].split(".")[0]
        if name.startswith("game-") and name.endswith(suffix) and digits.isdigit():
            numbers.append(int(digits))
    return sorted(numbers)


def read_last_pace(store: "Store") -> str | None:
    """Return the pace of the newest record, or None if it is missing or unreadable."""
    try:
        numbers = list_game_numbers(store, ".game")
        start = store.read(get_record_name(numbers[-1]), 0, _CHUNK_BYTES) if numbers else None
    except OSError:
        return None
    if not start:
        return None
    return "turns" if b"\npace: turns" in start else "real-time"


def find_unfinished_save(store: "Store") -> "Save | None":
    """Return the newest game that has a tail. Read that with `load`."""
    tails = list_game_numbers(store, ".tail")
    return Save(store, tails[-1]) if tails else None


def write_with_eviction(
    store: "Store",
    write: "Callable[[str, bytes], None]",
    name: str,
    data: bytes,
    on_record_deleted: "Callable[[int], None] | None",
) -> None:
    """`write` is the store's write or append. On a full flash, delete the oldest finished records.

    `on_record_deleted` receives each one's number. If it is None, no record is deleted.
    """
    while True:
        try:
            write(name, data)
            return
        except OSError as error:
            if error.errno != _NO_SPACE or not on_record_deleted:
                raise
            protected = list_game_numbers(store, ".tail") + _parse_game_numbers([name], "")
            finished = [
                number for number in list_game_numbers(store, ".game") if number not in protected
            ]
            if not finished:
                raise
            store.remove(get_record_name(finished[0]))
            on_record_deleted(finished[0])


class Save:
    """Any method may raise OSError, and can be called again."""

    def __init__(
        self,
        store: "Store",
        number: int | None = None,
        setup: Setup | None = None,
        player_lines: str = "",
    ) -> None:
        """A new game has a set-up. It gets its number, and its files, when it is first written."""
        # Far smaller than a Setup, if the write is delayed.
        self._setup_text = f"{setup}\n{player_lines}".rstrip() if setup else ""
        self._store = store
        self._number = number
        self.on_record_deleted: Callable[[int], None] | None = None  # see `write_with_eviction`

    @property
    def number(self) -> int:
        """0 until it is first written."""
        return self._number or 0

    @property
    def record_name(self) -> str:
        return get_record_name(self.number)

    @property
    def _tail_name(self) -> str:
        return get_tail_name(self.number)

    def write(self, tail: Tail) -> None:
        data = tail.pack()
        if len(data) > MAX_INLINE_BYTES or not tail.logged_bytes:
            self.roll_over(tail)
            data = tail.pack()
        store = self._store
        write_with_eviction(store, store.write, self._tail_name, data, self.on_record_deleted)

    def roll_over(self, tail: Tail) -> None:
        """Move the tail's orders into the record. Until the tail is written, both have them."""
        if self._number is None:
            self._number = max([0] + list_game_numbers(self._store)) + 1
        # Not copied: the heap may have no free block this large.
        data: Any = tail.orders.get_lines()
        if not tail.logged_bytes:
            data = f"{HEADER}\n{self._setup_text}\n\n".encode() + data
        if data:
            store = self._store
            write_with_eviction(store, store.append, self.record_name, data, self.on_record_deleted)
        tail.logged_bytes += len(data)
        tail.logged_crc = crc32(data, tail.logged_crc)
        tail.orders.drop_oldest(len(tail.orders))

    def finish(self, tail: Tail) -> None:
        self.roll_over(tail)
        if tail.footer:  # appended separately, as the heap may have no block for a joined copy
            store, data = self._store, tail.footer.encode()
            write_with_eviction(store, store.append, self.record_name, data, self.on_record_deleted)
            tail.footer = ""  # so that a retry does not repeat it
        if self._tail_name in self._store.list_files():
            self._store.remove(self._tail_name)

    def load(self) -> Tail:
        """Read the tail. Raises DamagedSaveError or NewerFormatError."""
        return unpack_tail(self._store.read(self._tail_name, 0, _MAX_TAIL_BYTES) or b"")

    def read_setup_lines(self) -> dict[str, str]:
        """Return the record's set-up lines, including the random ones. Raises DamagedSaveError."""
        lines = {}
        try:
            for line in self._iter_lines(0):
                if line.startswith(b"@"):
                    break
                name, colon, value = line.decode().strip().partition(": ")
                if colon:
                    lines[name] = value
        except ValueError as error:
            raise DamagedSaveError(str(error)) from None
        if "chart" not in lines:
            raise DamagedSaveError("the record names no chart")
        return lines

    def iter_orders(self, tail: Tail) -> "Iterator[tuple[int, Order] | None]":
        """Yield every order with its time, and None at the point where the tail was written.

        Afterwards `tail` is reconciled with the record. Raises DamagedSaveError.
        """
        size = crc = 0
        for line in self._iter_lines(0):
            if size >= tail.logged_bytes:
                break
            size += len(line)
            crc = crc32(line, crc)
            if line.startswith(b"@"):
                yield _parse_record_line(line)
        if size != tail.logged_bytes or crc != tail.logged_crc:
            raise DamagedSaveError("the record's size or CRC does not match the tail")
        tail_count = len(tail.orders)
        yield from tail.orders
        yield None
        for index, line in enumerate(self._iter_order_lines(size)):
            if index >= tail_count:
                yield _parse_record_line(line)
        self.reconcile_tail(tail)

    def find_cancelled_orders(self, tail: Tail) -> int:
        """Return the bit set of the orders that were taken back, by their index in `iter_orders`.

        Raises DamagedSaveError.
        """
        cancelled = 0
        for index, line in enumerate(self._iter_all_order_lines(tail)):
            if b" takeback " in line:
                (count,) = _parse_record_line(line)[1].args
                takebacks = import_temporarily("rules.takebacks")
                try:
                    cancelled = takebacks.cancel_orders(cancelled, index, count)
                except ValueError as error:
                    raise DamagedSaveError(str(error)) from None
        return cancelled

    def reconcile_tail(self, tail: Tail) -> None:
        """After a power cut in a roll-over, drop the tail's orders that the record already has."""
        size, crc, count = tail.logged_bytes, tail.logged_crc, 0
        for line in self._iter_lines(size):
            size, crc = size + len(line), crc32(line, crc)
            count += line.startswith(b"@")
        tail.logged_bytes, tail.logged_crc = size, crc
        tail.orders.drop_oldest(count)

    def quarantine_files(self) -> None:
        for name in (self.record_name, self._tail_name):
            if name in self._store.list_files():
                quarantine_file(self._store, name)

    def _iter_all_order_lines(self, tail: Tail) -> "Iterator[bytes]":
        yield from self._iter_order_lines(0)
        rolled_over_count = sum(1 for _ in self._iter_order_lines(tail.logged_bytes))
        for index, entry in enumerate(tail.orders):
            if index >= rolled_over_count:
                yield format_record_line(*entry).encode()

    def _iter_order_lines(self, start: int) -> "Iterator[bytes]":
        return (line for line in self._iter_lines(start) if line.startswith(b"@"))

    def _iter_lines(self, start: int) -> "Iterator[bytes]":
        while True:
            chunk = self._store.read(self.record_name, start, _CHUNK_BYTES)
            if not chunk:
                return
            lines = chunk.split(b"\n")[:-1]
            if not lines:
                raise DamagedSaveError("unterminated line in the record")
            for line in lines:
                start += len(line) + 1
                yield line + b"\n"


def _parse_record_line(line: bytes) -> tuple[int, Order]:
    try:
        text = line.decode()
        seconds = text.split()[0].lstrip("@")  # always written with one decimal
        return int(seconds.replace(".", "")), parse_order(text)
    except ValueError as error:
        raise DamagedSaveError(str(error)) from None
