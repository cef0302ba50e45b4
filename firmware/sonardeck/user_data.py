"""The user's charts and printed values, validated and installed by `sonardeck flash`.

Each line of the files is `key: value`. They are read on demand, and use no heap in between.
"""

import sys
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

DIRECTORY = "/own"
FILES = ("charts.txt", "box.txt")  # the first file that has a key takes precedence
HEADER = "# Sonardeck owner's data, format 1"


def parse_entries(lines: "Iterable[str]") -> "Iterator[tuple[str, str]]":
    for line in lines:
        key, colon, value = line.partition(": ")
        if colon:
            yield key, value.strip()


def compute_edition(entries: "Iterable[tuple[str, str]]") -> int:
    crc = 0
    for key, value in entries:
        crc = crc32((key + value).encode(), crc)
    return crc & 0xFFFF


class UserData:
    def __init__(self) -> None:
        self.set_directory(DIRECTORY if sys.platform == "rp2" else None)

    def set_directory(self, directory: str | None) -> None:
        self._directory = directory
        self.charts: list[str] = []
        self.has_values = False  # any entry that is not a chart
        for key, _ in self._iter_entries():
            kind, _, name = key.partition(" ")
            self.has_values = self.has_values or kind != "chart"
            if kind == "chart" and name not in self.charts:
                self.charts.append(name)
        # A checksum, equal on all boards of a table.
        self.edition = compute_edition(self._iter_entries())

    def get(self, key: str) -> str:
        """Return the value of `key`, or "" if the user has not set it."""
        values = [value for entry_key, value in self._iter_entries() if entry_key == key]
        return values[0] if values else ""

    def _iter_entries(self) -> "Iterator[tuple[str, str]]":
        for name in FILES if self._directory else ():
            try:
                with open(f"{self._directory}/{name}", encoding="utf-8") as file:
                    yield from parse_entries(file)
            except OSError:
                pass  # the files are optional


user_data = UserData()
