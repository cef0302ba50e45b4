"""Named files in one directory of the board's littlefs."""

import errno
import os

DATA_DIRECTORY = "/data"  # `sonardeck flash` changes only the settings that --set names
TEMPORARY_NAME = ".draft"


class Store:
    def __init__(self, directory: str = DATA_DIRECTORY) -> None:
        self._prefix = directory + "/"
        try:
            os.mkdir(directory)
        except OSError:
            pass  # it exists, or the flash is full and each write will raise
        self._directory = directory

    def list_files(self) -> list[str]:
        return [name for name in os.listdir(self._directory) if name != TEMPORARY_NAME]

    def read(self, name: str, start: int = 0, limit: int = -1) -> "bytes | None":
        if not self._has_file(name):
            return None
        with open(self._prefix + name, "rb") as file:
            file.seek(start)
            content: bytes = file.read(limit)
        return content

    def write(self, name: str, data: bytes) -> None:
        # littlefs keeps a file's old content until it is closed, but a new file exists, empty,
        # from the moment it is opened. Only a new one needs the slower write to a temporary file.
        if self._has_file(name):
            self._write_file(name, "wb", data)
        else:
            self._write_file(TEMPORARY_NAME, "wb", data)
            self.rename(TEMPORARY_NAME, name)

    def append(self, name: str, data: bytes) -> None:
        self._write_file(name, "ab", data)

    def rename(self, name: str, new_name: str) -> None:
        os.rename(self._prefix + name, self._prefix + new_name)

    def remove(self, name: str) -> None:
        os.remove(self._prefix + name)

    def _has_file(self, name: str) -> bool:
        try:
            os.stat(self._prefix + name)
        except OSError as error:
            if error.errno != errno.ENOENT:
                raise  # an I/O error must not be treated as a missing file
            return False
        return True

    def _write_file(self, name: str, mode: str, data: bytes) -> None:
        with open(self._prefix + name, mode) as file:
            file.write(data)
