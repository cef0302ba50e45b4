"""Keeps the lobby's crews and options across a restart, which a hub's own saves do not."""

import json
import time

from sonardeck.hub.table import Table
from sonardeck.i18n import msg
from sonardeck.table.options import get_option
from sonardeck.table.seats import ALL_STATIONS

from .disk_store import DiskStore

MAX_AGE_S = 6 * 3600  # An older lobby is another evening's, whose players would all be awaited.
_FILE = "lobby.json"
_FORMAT = 1


class SavedLobby:
    """Options are stored by key and value, as the codes of an owner's charts can change."""

    def __init__(self, store: DiskStore) -> None:
        self._store = store
        self._saved_state: object = None

    def update(self, table: Table) -> None:
        """Write the file if a station or an option has changed, or a game has begun or ended."""
        stations = [[seat.stations for seat in crew.seats] for crew in table.crews]
        state = stations, [bytes(crew.options) for crew in table.crews], table.in_play
        if state == self._saved_state:
            return
        self._saved_state = state
        options = [get_option(code) for code in range(len(table.crews[0].options))]
        crews = [
            {
                "stations": stations[crew.team],
                "options": {option.key: option.get_value(crew.options) for option in options},
            }
            for crew in table.crews
        ]
        lobby = {"format": _FORMAT, "saved_at": int(time.time()), "crews": crews}
        self._store.write(_FILE, json.dumps(lobby, indent=2).encode())

    def restore(self, table: Table) -> None:
        """Apply a recent file to a hub that is in its lobby. An unknown value is skipped."""
        try:
            lobby = json.loads(self._store.read(_FILE) or "null")
            if not lobby or lobby["format"] != _FORMAT:
                return
            if time.time() - lobby["saved_at"] > MAX_AGE_S:
                return
            crews = [
                ([mask & ALL_STATIONS for mask in crew["stations"]], dict(crew["options"]))
                for crew in lobby["crews"]
            ]
        except ValueError, LookupError, TypeError:
            self._store.quarantine_file(_FILE, msg("damaged"))
            return
        for crew, (stations, values) in zip(table.crews, crews):
            for seat, mask in zip(crew.seats, stations):
                seat.stations = mask
            for option in map(get_option, range(len(crew.options))):
                if values.get(option.key) in option.values:
                    crew.options[option.code] = option.values.index(values[option.key])
        table.campaign.configure_mission()
        table.on_crews_changed()

    def clear(self) -> None:
        self._saved_state = None
        if _FILE in self._store:
            self._store.remove(_FILE)
