"""Decides when a game is saved. While the store fails it keeps the orders, and retries."""

from ...rules.orders import Order
from ...ticks import get_elapsed_ms
from .files import Save
from .tail import Tail, pack_timed_order, unpack_timed_orders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# With the hub's wait for idle wires, still within the 2 s that a power cut may lose.
BATCH_MS = 1500
MAX_PENDING_GAMES = 3  # a Pico's heap is small, so a store that never recovers loses the oldest
_MAX_TAIL_ORDERS = 128  # orders. Only a failing store lets a tail grow so long
_CHUNK_BYTES = 320  # about 60 orders, which a Pico can write without a long stall


class _PendingGame:
    """A game that has not been completely written to the store."""

    def __init__(self, save: Save, tail: Tail) -> None:
        self.save = save
        self.tail = tail
        self.is_finished = False
        self.overflow: list[bytes] = []  # the orders after the tail's, packed, in chunks

    def add_order(self, tenths: int, order: Order) -> None:
        overflow = self.overflow
        if overflow and len(overflow[-1]) < _CHUNK_BYTES:
            overflow[-1] += pack_timed_order(tenths, order)
        elif overflow or len(self.tail.orders) >= _MAX_TAIL_ORDERS:
            overflow.append(pack_timed_order(tenths, order))
        else:
            self.tail.orders.append((tenths, order))

    def write_chunk(self) -> None:
        self.save.roll_over(self.tail)
        for entry in unpack_timed_orders(self.overflow.pop(0)):
            self.tail.orders.append(entry)


class Autosaver:
    def __init__(
        self, update_tail: "Callable[[Tail], None]", write_first: "Callable[[], None]"
    ) -> None:
        """`update_tail` sets a tail's crews and clock before it is written.

        `write_first` writes whatever must be stored before a record is closed.
        """
        self._update_tail = update_tail
        self._write_first = write_first
        self._game: _PendingGame | None = None  # the one at the table
        self._unwritten: list[_PendingGame] = []  # oldest first
        self._changed_ms: int | None = None  # of the oldest change that has not been written
        self._is_urgent = False
        self.is_failing = False  # from a failed write until the store has everything

    @property
    def game_number(self) -> int:
        """The current game's number. 0 if there is none, or it has no files yet, or it is over."""
        return self._game.save.number if self._game and self._game.tail.logged_bytes else 0

    @property
    def tail(self) -> Tail | None:
        """The current game's. None if there is no game, or it is over."""
        return self._game.tail if self._game else None

    @property
    def is_up_to_date(self) -> bool:
        return not self._unwritten

    def get_unsaved_text(self, offset: int) -> bytes | None:
        """Return the current record from `offset` on, or None if `offset` lies within the file."""
        if not self._game or offset < self._game.tail.logged_bytes:
            return None
        return bytes(self._game.tail.orders.get_lines()[offset - self._game.tail.logged_bytes :])

    def track_game(self, save: Save, tail: Tail) -> None:
        """Track a new or resumed game."""
        self._game = _PendingGame(save, tail)

    def release_game(self) -> tuple[Save, Tail]:
        """Stop tracking the current game, and return it with its record still open."""
        game, self._game = self._game, None
        assert game
        return game.save, game.tail

    def set_footer(self, footer: str) -> None:
        """Set the line that will close the current game's record."""
        if self._game:
            self._game.tail.footer = footer

    def add_order(self, order: Order, elapsed_ms: int) -> None:
        if self._game:
            self._game.add_order(elapsed_ms // 100, order)

    def mark_dirty(self, now_ms: int, is_finished: bool = False) -> None:
        """Schedule a write of the current game."""
        game = self._game
        if not game or game.tail.is_empty:
            return
        if game not in self._unwritten:
            self._unwritten.append(game)
        if is_finished:
            game.is_finished = self._is_urgent = True
            self._game = None
            del self._unwritten[:-MAX_PENDING_GAMES]
        if self._changed_ms is None:
            self._changed_ms = now_ms

    def is_due(self, now_ms: int) -> bool:
        if self._changed_ms is None:
            return False
        return self._is_urgent or get_elapsed_ms(self._changed_ms, now_ms) >= BATCH_MS

    def write(self, now_ms: int) -> None:
        """Perform one write. If it fails, the retry is due after another BATCH_MS."""
        if not self._unwritten:
            return
        try:
            self._write_first()
            self._write_oldest()
        except OSError:
            self.is_failing, self._is_urgent, self._changed_ms = True, False, now_ms
            return
        self._is_urgent = len(self._unwritten) > 0
        if not self._unwritten:
            self.is_failing, self._changed_ms = False, None

    def close(self, now_ms: int) -> None:
        """End the record here, whether or not the game is over."""
        self.mark_dirty(now_ms, is_finished=True)
        self._game = None
        self.write(now_ms)

    def _write_oldest(self) -> None:
        game = self._unwritten[0]
        if game.overflow:
            game.write_chunk()
            return
        if game.is_finished:
            game.save.finish(game.tail)
        else:
            self._update_tail(game.tail)
            game.save.write(game.tail)
        del self._unwritten[0]
