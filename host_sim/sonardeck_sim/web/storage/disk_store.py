"""A virtual board's flash, kept in a directory of the computer."""

import errno

from sonardeck.damaged_files import find_unused_name
from sonardeck.i18n import Text, msg

from ..notices import Notices
from .writer import TEMP_FILE_NAME, DirectoryWriter


class DiskStore:
    """Caches what it has read and written, so that a board keeps running while the disk fails."""

    def __init__(self, writer: DirectoryWriter, notices: Notices) -> None:
        self._writer = writer
        self._notices = notices
        files = [
            path
            for path in writer.directory.iterdir()
            if path.is_file() and path.name != TEMP_FILE_NAME
        ]
        self._names = {path.name for path in files}
        self._contents: dict[str, bytes] = {}
        for path in files:
            if not path.stat().st_size and ".bad" not in path.name:
                self.quarantine_file(path.name, msg("empty"))

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def list_files(self) -> list[str]:
        return sorted(self._names)

    def read(self, name: str, start: int = 0, limit: int = -1) -> bytes | None:
        if name not in self._names:
            return None
        data = self._read_cached(name)
        return data[start:] if limit < 0 else data[start : start + limit]

    def write(self, name: str, data: bytes) -> None:
        self._names.add(name)
        self._contents[name] = bytes(data)
        self._writer.write(name, self._contents[name])

    def append(self, name: str, data: bytes) -> None:
        self.write(name, (self.read(name) or b"") + data)

    def rename(self, name: str, new_name: str, reason: Text = "unusable") -> None:
        """Rename a file. A `new_name` with ".bad" quarantines it, which is reported to the host."""
        self.write(new_name, self._read_cached(name))
        self.remove(name)
        if ".bad" in new_name:
            path = self._writer.directory / name
            self._notices.report_event(
                msg(
                    "{path} was {reason}, and is kept aside as {name}.",
                    path=str(path),
                    reason=reason,
                    name=new_name,
                )
            )

    def remove(self, name: str) -> None:
        if name not in self._names:
            raise FileNotFoundError(errno.ENOENT, "No such file", name)
        self._names.remove(name)
        self._contents.pop(name, None)
        self._writer.write(name, None)

    def quarantine_file(self, name: str, reason: Text) -> None:
        """Rename an unusable file, and report `reason`."""
        self.rename(name, find_unused_name(self.list_files(), name), reason)

    def _read_cached(self, name: str) -> bytes:
        if name not in self._contents:
            self._contents[name] = (self._writer.directory / name).read_bytes()
        return self._contents[name]
