"""The players' display names. A name is only ever rendered as text."""

import json
import unicodedata

from anyascii import anyascii

from sonardeck.console.ui.font import EXTRA_LETTERS
from sonardeck.i18n import msg
from sonardeck.table import SOCKETS

from .seats import SEATS
from .storage.disk_store import DiskStore

MAX_NAME_LENGTH = 20  # characters, on a page
_MAX_OLED_NAME_LENGTH = 8
_REMOVE_SYMBOLS = str.maketrans("", "", "~^`")  # The font draws a box and two arrowheads for these.
_FILE = "names.json"


class PlayerNames:
    """The names by seat. It is also every virtual console's `Browser`."""

    def __init__(self, store: DiskStore) -> None:
        self._store = store
        self._names = self._load_names()

    def __getitem__(self, seat: str) -> str:
        return self._names.get(seat, "")

    def set_name(self, seat: str, raw_name: str) -> None:
        """Set the seat's name. An empty `raw_name` clears it."""
        name = _sanitize_name(raw_name)
        if name != self[seat]:
            self._names[seat] = name
            self._store.write(_FILE, json.dumps(self._names, indent=2).encode())

    def get_player_name(self, team: int, socket: int) -> str:
        """Return the name in the OLED's font. Other letters are transliterated, emoji dropped."""
        name = unicodedata.normalize("NFC", self[SEATS[team * SOCKETS + socket]])
        oled_name = "".join(
            character if character in EXTRA_LETTERS else anyascii(character)
            for character in name
            if unicodedata.category(character) != "So"
        )
        return oled_name.translate(_REMOVE_SYMBOLS).strip()[:_MAX_OLED_NAME_LENGTH].rstrip()

    def _load_names(self) -> dict[str, str]:
        try:
            stored = json.loads(self._store.read(_FILE) or "{}")
            return {seat: _sanitize_name(name) for seat, name in stored.items()}
        except ValueError, AttributeError:
            self._store.quarantine_file(_FILE, msg("damaged"))
            return {}


def _sanitize_name(raw_name: str) -> str:
    """Return one line, without control characters or bidirectional formatting marks."""
    printable = "".join(filter(str.isprintable, " ".join(raw_name.split())))
    return printable[:MAX_NAME_LENGTH].strip()
