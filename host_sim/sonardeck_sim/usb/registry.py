"""Persistent state for each board that has been on this computer's USB."""

from typing import TYPE_CHECKING

from sonardeck.rules.orders import TEAMS

if TYPE_CHECKING:
    from sonardeck.devices import Store

_HEADER = "Sonardeck USB board, format 1: "


class BoardRegistry:
    """A board whose file is missing or malformed counts as new."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def get_team(self, console: int) -> int | None:
        name = self._read_value(f"console-{console:06x}")
        return TEAMS.index(name) if name in TEAMS else None

    def set_team(self, console: int, team: int) -> None:
        self._write_value(f"console-{console:06x}", TEAMS[team])

    def get_last_copied_game(self, hub: int) -> int | None:
        """Return the number of the hub's last game that has been copied."""
        number = self._read_value(f"hub-{hub:06x}")
        return int(number) if number.isdecimal() and len(number) < 5 else None

    def set_last_copied_game(self, hub: int, game: int) -> None:
        self._write_value(f"hub-{hub:06x}", str(game))

    def _read_value(self, name: str) -> str:
        text = (self._store.read(name) or b"").decode(errors="replace")
        return text.removeprefix(_HEADER).strip()

    def _write_value(self, name: str, value: str) -> None:
        self._store.write(name, f"{_HEADER}{value}\n".encode())
