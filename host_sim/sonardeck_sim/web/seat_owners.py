"""Which browser each seat's player uses."""

import json

from sonardeck.i18n import msg

from .storage.disk_store import DiskStore

HOST_BROWSER = "host"  # in place of a phone's id. It may hold several seats, each with its own name
_FILE = "owners.json"


class SeatOwners:
    def __init__(self, store: DiskStore) -> None:
        self._store = store
        self._owners = self._load_owners()

    def __getitem__(self, seat: str) -> str:
        """Return the browser's id, or an empty string if the seat has no known owner."""
        return self._owners.get(seat, "")

    def set_owner(self, seat: str, browser: str) -> None:
        if browser != self[seat]:
            self._owners[seat] = browser
            self._store.write(_FILE, json.dumps(self._owners, indent=2).encode())

    def _load_owners(self) -> dict[str, str]:
        try:
            return dict(json.loads(self._store.read(_FILE) or "{}"))
        except ValueError, TypeError:
            self._store.quarantine_file(_FILE, msg("damaged"))
            return {}
