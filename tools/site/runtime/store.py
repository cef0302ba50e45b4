"""A board's store, on the interpreter's in-memory file system."""

import os

from sonardeck.board.store import TEMPORARY_NAME, Store
from sonardeck.hub.saves.files import get_record_name, list_game_numbers


class TrackingStore(Store):
    """Tracks which files have changed, so that the worker copies only those to the browser."""

    def __init__(self) -> None:
        super().__init__()
        self._changed_names: set[str] = set()

    def write(self, name: str, data: bytes) -> None:
        super().write(name, data)
        self._changed_names.add(name)

    def append(self, name: str, data: bytes) -> None:
        super().append(name, data)
        self._changed_names.add(name)

    def rename(self, name: str, new_name: str) -> None:
        super().rename(name, new_name)
        self._changed_names.update((name, new_name))

    def remove(self, name: str) -> None:
        super().remove(name)
        self._changed_names.add(name)

    def _has_file(self, name: str) -> bool:
        """Emscripten's ENOENT is not `errno.ENOENT`, and its file system has no other errors."""
        try:
            os.stat(self._prefix + name)
        except OSError:
            return False
        return True

    def pop_changed_names(self) -> list[str]:
        names, self._changed_names = self._changed_names, set()
        return [name for name in names if name != TEMPORARY_NAME]

    def list_finished_records(self) -> list[str]:
        """Return the newest first. An unfinished game's record would reveal the enemy's boat."""
        unfinished = list_game_numbers(self, ".tail")
        numbers = reversed(list_game_numbers(self, ".game"))
        return [get_record_name(number) for number in numbers if number not in unfinished]
