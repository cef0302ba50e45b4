"""Assigns each console on USB a socket of the hub, on the team that the host has selected."""

from collections.abc import Callable, Collection

from sonardeck.rules import BLUE
from sonardeck.table import SOCKETS

from .hub_link import HubLink, Location
from .registry import BoardRegistry


class Seating:
    def __init__(self, registry: BoardRegistry, has_player: Callable[[Location], bool]) -> None:
        """`has_player` returns whether someone is using a location's virtual console."""
        self.locations: dict[int, Location] = {}  # by the console's id
        self._registry = registry
        self._has_player = has_player
        self._last_locations: dict[int, Location] = {}

    def get_team(self, console: int) -> int | None:
        """Return the console's team, or None until one is assigned."""
        return self._registry.get_team(console)

    def assign_team(self, console: int, team: int) -> None:
        if team != self.get_team(console):
            self._registry.set_team(console, team)
            self.locations.pop(console, None)

    def update_locations(
        self, consoles: Collection[int], link: HubLink, wired: Collection[Location], in_play: bool
    ) -> None:
        """Assign a location to each console that has none, and drop the disconnected consoles.

        `wired` are the sockets of a real hub that have a console plugged in.
        """
        self.locations = {
            console: location
            for console, location in self.locations.items()
            if console in consoles and location not in wired
        }
        for console in consoles:
            # In a game, a team given by default could show its secrets to the wrong player.
            if self.get_team(console) is None and not in_play:
                self.assign_team(console, BLUE)
            if console not in self.locations and (
                location := self._find_free_location(console, link, wired)
            ):
                self.locations[console] = self._last_locations[console] = location

    def _find_free_location(
        self, console: int, link: HubLink, wired: Collection[Location]
    ) -> Location | None:
        """Prefer the console's previous location, and then the last, since pages take the first."""
        team, previous = self.get_team(console), self._last_locations.get(console)
        if team is None:
            return None
        free = [
            location
            for location in ((team, socket) for socket in range(SOCKETS))
            if not (location in wired or self._has_player(location))
            and location not in self.locations.values()
        ]
        return max(
            free,
            key=lambda location: (
                location == previous,
                not link.get_seat(location).stations,
                location,
            ),
            default=None,
        )
