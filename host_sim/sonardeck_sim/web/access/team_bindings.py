"""Binds each phone to the team whose game it has seen, as the hub does each console."""

import json

from sonardeck.i18n import msg

from ..storage.disk_store import DiskStore

PHONE_COOKIE = "sonardeck-phone"  # a random id that identifies a browser
_FILE = "sides.json"


class TeamBindings:
    def __init__(self, store: DiskStore) -> None:
        self.join_requests: dict[str, str] = {}  # by seat, the phone that requests it
        self._store = store
        self._last_used_teams: dict[str, int] = {}  # by phone, the team whose page it last used
        self._teams = self._load_teams()  # by phone, the team whose game it has been shown

    def record_use(self, phone: str, team: int) -> None:
        self._last_used_teams[phone] = team

    def may_see(self, phone: str, team: int) -> bool:
        """Return whether `phone` may see `team`'s game. Call only during a game.

        A phone with pages of both teams is bound to the team that it used last.
        """
        if phone not in self._teams:
            self._bind_phone(phone, self._last_used_teams.get(phone, team))
        return self._teams[phone] == team

    def resolve_request(self, seat: str, team: int, admitted: bool) -> None:
        phone = self.join_requests.pop(seat, None)
        if phone and admitted:
            self._bind_phone(phone, team)

    def clear(self) -> None:
        """Drop all bindings and requests: between games, anyone may change teams."""
        self.join_requests.clear()
        self._teams.clear()
        if _FILE in self._store:
            self._store.remove(_FILE)

    def _bind_phone(self, phone: str, team: int) -> None:
        self._teams[phone] = team
        self._store.write(_FILE, json.dumps(self._teams, indent=2).encode())

    def _load_teams(self) -> dict[str, int]:
        try:
            return dict(json.loads(self._store.read(_FILE) or "{}"))
        except ValueError, TypeError:
            self._store.quarantine_file(_FILE, msg("damaged"))
            return {}
