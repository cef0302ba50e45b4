"""The virtual hub's flash, which also copies each game's record to a file named by its date."""

import itertools
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from sonardeck.hub.saves.files import get_record_name, get_tail_name, list_game_numbers
from sonardeck.hub.saves.tail import (
    DamagedSaveError,
    NewerFormatError,
    format_record_line,
    unpack_tail,
)
from sonardeck_sim.records.annotation import add_seat_names

from ..notices import Notices
from .disk_store import DiskStore
from .writer import DirectoryWriter

_COPY_NAME = re.compile(r"\d{4}-\d\d-\d\d-\d{6}(-\d+)?")
_ORDER_LINE = re.compile(rb"^(@[^\r\n]*)\r?\n", re.MULTILINE)
_HEAD_BYTES = 4096  # of a record: its set-up and enough timed orders to identify the game


class HubStore(DiskStore):
    """Beside the hub's game-0001.game and game-0001.tail, game-0001.copy names the dated copy."""

    def __init__(self, writer: DirectoryWriter, copies: DirectoryWriter, notices: Notices) -> None:
        self.get_seat_name: Callable[[str], str] = lambda _seat: ""  # for a closed record's copy
        self._copies = copies
        self._copy_names: dict[str, str] = {}  # the validated content of each game's .copy file
        self._hidden_names: set[str] = set()
        super().__init__(writer, notices)
        self._latest_game = get_record_name(max([0, *list_game_numbers(self)])).removesuffix(
            ".game"
        )

    @property
    def latest_record(self) -> str:
        """The name of the newest game's dated copy, without its suffix. Empty if there is none."""
        return self._copy_names.get(self._latest_game, "")

    @property
    def has_unfinished_game(self) -> bool:
        return f"{self._latest_game}.tail" in self

    def list_files(self) -> list[str]:
        return [name for name in super().list_files() if name not in self._hidden_names]

    @contextmanager
    def hide_older_saves(self) -> Iterator[None]:
        """A hub that boots in this context offers no game but the latest one."""
        tail_names = set(map(get_tail_name, list_game_numbers(self, ".tail")))
        self._hidden_names = tail_names - {f"{self._latest_game}.tail"}
        try:
            yield
        finally:
            self._hidden_names = set()

    def find_secret_records(self, file_names: set[str]) -> set[str]:
        """Return the files in the records directory that may hold an unfinished game.

        The orders decide, because a .copy file can be damaged and a record can be duplicated.
        """
        games = [
            get_tail_name(number).removesuffix(".tail")
            for number in list_game_numbers(self, ".tail")
        ]
        if not games:
            return set()
        unfinished = [_find_orders(self._read_whole_record(game)) for game in games]
        secret = {f"{self._copy_names[game]}.game" for game in games if game in self._copy_names}
        for file_name in file_names:
            try:
                orders = self._read_copy_orders(file_name)
                if any(_is_same_game(orders, other) for other in unfinished):
                    secret.add(file_name)
            except OSError:
                secret.add(file_name)
        return secret

    def write(self, name: str, data: bytes) -> None:
        super().write(name, data)
        game, _, kind = name.partition(".")
        if kind == "game":
            self._write_copy(game, data)
        elif kind == "tail":
            self._write_copy(game, self._read_whole_record(game))

    def save_record_copy(self, record: bytes, has_just_ended: bool) -> str:
        """Save a real hub's record among the dated copies, and return its name.

        Only a game that `has_just_ended` was played by the people who are at the seats now.
        """
        record = add_seat_names(record, self.get_seat_name if has_just_ended else lambda _seat: "")
        name = self._find_unused_name()
        self._copies.write(f"{name}.game", record)
        print(f"Kept the hub's record as {self._copies.directory / name}.game", flush=True)
        return name

    def _read_whole_record(self, game: str) -> bytes:
        """Return the record with the tail's orders, unless an interrupted roll-over has added
        them.
        """
        record = self.read(f"{game}.game") or b""
        with suppress(DamagedSaveError, NewerFormatError):
            tail = unpack_tail(self.read(f"{game}.tail") or b"")
            if len(record) <= tail.logged_bytes:
                record += "".join(
                    format_record_line(*entry) + "\n" for entry in tail.orders
                ).encode()
        return record

    def _write_copy(self, game: str, record: bytes) -> None:
        self._latest_game = game
        if game not in self._copy_names:
            name = self._read_copy_name(game, record)
            if not name:
                name = self._find_unused_name()
                self.write(f"{game}.copy", f"{name}\n".encode())
                print(f"Recording to {self._copies.directory / name}.game", flush=True)
            self._copy_names[game] = name
        named_record = add_seat_names(bytes(record), self.get_seat_name)
        self._copies.write(f"{self._copy_names[game]}.game", named_record)

    def _read_copy_name(self, game: str, record: bytes) -> str | None:
        """Return None if the .copy file is missing or malformed, or names another game's record."""
        try:
            name = (self.read(f"{game}.copy") or b"").decode(errors="replace").strip()
            if not _COPY_NAME.fullmatch(name):
                return None
            orders = self._read_copy_orders(f"{name}.game")
        except OSError:
            return None
        return name if _is_same_game(orders, _find_orders(record)) else None

    def _read_copy_orders(self, file_name: str) -> list[bytes]:
        if pending_data := self._copies.get_pending_writes().get(file_name):
            return _find_orders(pending_data)
        with (self._copies.directory / file_name).open("rb") as file:
            return _find_orders(file.read(_HEAD_BYTES))

    def _find_unused_name(self) -> str:
        timestamp = datetime.now().strftime("%Y-%m-%d-%H%M%S")
        used_names = {path.name for path in self._copies.directory.glob(f"{timestamp}*")}
        used_names.update(self._copies.get_pending_writes())
        names = itertools.chain(
            [timestamp], (f"{timestamp}-{number}" for number in itertools.count(2))
        )
        return next(name for name in names if f"{name}.game" not in used_names)


def _find_orders(record: bytes) -> list[bytes]:
    return _ORDER_LINE.findall(record[:_HEAD_BYTES])


def _is_same_game(orders: list[bytes], other_orders: list[bytes]) -> bool:
    """Return whether one list of timed orders is a non-empty prefix of the other."""
    order_count = min(len(orders), len(other_orders))
    return order_count > 0 and orders[:order_count] == other_orders[:order_count]
