"""A read-only view of the hub's state for the web table. It exposes no team's secrets."""

from sonardeck.hub.table import Table
from sonardeck.table.seats import Seat, can_admit, list_stations
from sonardeck.table.snapshot import GAME, NO_CLOCK, OFFER, RESTORING
from sonardeck_sim.usb.mirror import HubMirror

from .seats import SEATS, get_seat_location


class HubView:
    def __init__(self, table: Table | HubMirror | None) -> None:
        """`table` is None while the hub is off, or a real one is unplugged."""
        self._table = table

    @property
    def is_running(self) -> bool:
        return self._table is not None

    @property
    def in_play(self) -> bool:
        """Whether a game has begun and is not over. A saved game that is on offer counts."""
        return bool(self._table and self._table.in_play)

    @property
    def is_resuming(self) -> bool:
        """Whether a saved game is on offer or being replayed."""
        return bool(self._table and self._table.phase in (OFFER, RESTORING))

    @property
    def is_showing_game(self) -> bool:
        """Whether the consoles show a game, in play or at its end."""
        return bool(self._table and self._table.phase == GAME)

    @property
    def paused(self) -> bool:
        return bool(self._table and self._table.paused)

    @property
    def paused_by(self) -> str:
        """The seat that paused the game. Empty if it was the hub's button, or a restart."""
        player = self._table.paused_by if self._table else len(SEATS)
        return SEATS[player] if player < len(SEATS) else ""

    @property
    def countdown_s(self) -> int:
        """The seconds until the next game starts, or 0 without a countdown."""
        return self._table.countdown.left_s if self._table else 0

    @property
    def clock_seconds(self) -> tuple[int | None, int | None]:
        """The seconds left on the turn clock and on the game clock. None for one that is off."""
        turn_s = game_s = NO_CLOCK
        if isinstance(self._table, HubMirror):
            turn_s, game_s = self._table.clock_seconds
        elif self._table and self._table.match and (clocks := self._table.match.clocks):
            turn_s, game_s = clocks.turn_left_s, clocks.game_left_s
        return None if turn_s == NO_CLOCK else turn_s, None if game_s == NO_CLOCK else game_s

    def get_stations(self, seat: str) -> list[int]:
        return list_stations(self._get_seat(seat).stations)

    def is_missing(self, seat: str) -> bool:
        """Return whether the seat holds stations but its player is absent."""
        return bool(self.get_stations(seat)) and not self._get_seat(seat).is_aboard

    def is_ready(self, seat: str) -> bool:
        return self._get_seat(seat).ready

    def may_admit(self, seat: str) -> bool:
        """Return whether this seat may admit a player who comes from the other team."""
        if not self._table:
            return False
        return can_admit(self._table.crews[get_seat_location(seat)[0]].seats, self._get_seat(seat))

    def _get_seat(self, seat: str) -> Seat:
        team, socket = get_seat_location(seat)
        return self._table.crews[team].seats[socket] if self._table else Seat()
