"""Writes files atomically: neither an error nor a killed process leaves one half written."""

import os
import time
from collections import deque
from pathlib import Path
from typing import NamedTuple

from sonardeck.i18n import msg
from sonardeck_sim.output import LOCK_TIMEOUT_S

from ..notices import Notices

TEMP_FILE_NAME = ".draft"


class _Change(NamedTuple):
    name: str
    data: bytes | None  # None removes the file


class DirectoryWriter:
    """Queues a failed change in memory, and all later ones behind it, to preserve their order.

    The directory therefore always holds a state that really occurred.
    """

    def __init__(self, directory: Path, notices: Notices, private: bool = False) -> None:
        """With `private`, only the owner can read the files."""
        directory.mkdir(parents=True, exist_ok=True)
        self.directory = directory
        self._notices = notices
        self._mode = 0o600 if private else 0o666
        self._pending: deque[_Change] = deque()
        self._denied_since: float | None = None  # of the first PermissionError in a row

    def write(self, name: str, data: bytes | None) -> None:
        """Replace the file, or with None remove it."""
        if self._pending and self._pending[-1].name == name:
            self._pending.pop()
        self._pending.append(_Change(name, data))
        self.write_pending()

    def get_pending_writes(self) -> dict[str, bytes | None]:
        return dict(self._pending)

    def write_pending(self) -> bool:
        """Write the queued changes. Return True if a file is locked and a retry may succeed."""
        while self._pending:
            change = self._pending[0]
            try:
                self._apply_change(change)
            except OSError as error:
                if isinstance(error, PermissionError):
                    self._denied_since = self._denied_since or time.monotonic()
                    if time.monotonic() - self._denied_since < LOCK_TIMEOUT_S:
                        return True
                self._notices.set_failure(
                    self,
                    msg(
                        "Cannot save in {directory}: {reason}. Play can go on, and saving will "
                        "catch up once this is mended, but do not stop the table until then.",
                        directory=str(self.directory),
                        reason=str(error.strerror),
                    ),
                )
                return False
            self._pending.popleft()
            self._denied_since = None
        self._notices.clear_failure(self, f"Saving in {self.directory} has caught up.")
        return False

    def _apply_change(self, change: _Change) -> None:
        path, temp_path = self.directory / change.name, self.directory / TEMP_FILE_NAME
        if change.data is None:
            path.unlink(missing_ok=True)
            return
        self.directory.mkdir(parents=True, exist_ok=True)
        temp_path.unlink(missing_ok=True)
        with open(
            temp_path, "xb", opener=lambda name, flags: os.open(name, flags, self._mode)
        ) as file:
            file.write(change.data)
            file.flush()
            os.fsync(file.fileno())
        temp_path.replace(path)
