"""Locks a records directory against a second server, which would overwrite the first one's
saves.
"""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Self

import filelock


class DirectoryInUseError(Exception):
    """Its message is the other server's address."""


class DirectoryLock:
    """The operating system releases the lock when its process ends, however that happens."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._lock = filelock.FileLock(directory / "table.lock", blocking=False)
        self._address_file = directory / "table.address"

    def __enter__(self) -> Self:
        """Raises DirectoryInUseError or OSError."""
        self._directory.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire()
        except filelock.Timeout:
            raise DirectoryInUseError(
                self._read_last_address() or "an address not yet known"
            ) from None
        return self

    def __exit__(self, *_error: object) -> None:
        self._lock.release()

    @property
    def last_port(self) -> int | None:
        """The port of the last server on this directory, to which its pages try to reconnect."""
        match = re.search(r":(\d{1,5})/", self._read_last_address())
        return int(match[1]) if match else None

    def record_address(self, address: str) -> None:
        with suppress(OSError):  # A full disk must not keep the table from starting.
            self._address_file.write_text(f"{address} (process {os.getpid()})\n", encoding="utf-8")

    def _read_last_address(self) -> str:
        try:
            return self._address_file.read_text(encoding="utf-8", errors="replace").strip()
        except OSError:
            return ""
