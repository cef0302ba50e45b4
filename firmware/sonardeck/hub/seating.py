"""Both crews' presence and readiness, and the latest announcement."""

from ..rules.orders import BLUE, YELLOW
from ..table import SOCKETS
from ..table.seats import Seat
from ..table.snapshot import Announcement
from .crews import Crew
from .roster import Roster


class Seating:
    def __init__(self) -> None:
        self.crews = [Crew(BLUE), Crew(YELLOW)]
        self.roster = Roster()
        self.announcement = Announcement()
        # Computed by `recount`. Each is a set of players, with a bit for each player's number.
        self.absent = self.unready = 0

    @property
    def everyone_is_ready(self) -> bool:
        """Someone is ready, and so is each player who is here and holds a station."""
        seats = [seat for crew in self.crews for seat in crew.seats]
        return not self.unready and any(seat.ready and not seat.needs_admission for seat in seats)

    def get_player_number(self, team: int, seat: Seat) -> int:
        """Return the number that identifies the player of `seat` on the consoles."""
        return team * SOCKETS + self.crews[team].seats.index(seat)

    def announce_action(self, action: int, player: int, station: int = 0) -> None:
        """Notify every console of a player's action."""
        self.announcement = Announcement(
            self.announcement.number + 1 & 0xFF, action, player, station
        )

    def recount(self) -> None:
        """Call after the seats have changed, so that each snapshot need not count them again."""
        self.absent = self.unready = 0
        for crew in self.crews:
            crew.recount()
            for seat in crew.seats:
                if seat.stations and not seat.is_aboard:
                    self.absent |= 1 << self.get_player_number(crew.team, seat)
                elif seat.stations and not seat.ready:
                    self.unready |= 1 << self.get_player_number(crew.team, seat)
        self.mark_changed()

    def mark_changed(self) -> None:
        """Schedule both teams' snapshots to be rebuilt."""
        for crew in self.crews:
            crew.changed = True

    def clear_readiness(self) -> None:
        for crew in self.crews:
            for seat in crew.seats:
                seat.ready = False

    def unseat_moved_players(self) -> None:
        """Between games, a console that is now on the other team's wire gives up its old seat."""
        for crew in self.crews:
            for seat in crew.seats:
                for other_seat in self.crews[1 - crew.team].seats:
                    has_moved = other_seat.is_present and other_seat.board == seat.board
                    if has_moved and seat.stations and not seat.is_present:
                        crew.unseat_player(seat)
                        self.clear_readiness()

    def reset(self) -> None:
        """Between two games, admit every console. Absent players keep their stations."""
        self.clear_readiness()
        self.unseat_moved_players()
        self.roster = Roster()
        for crew in self.crews:
            for seat in crew.seats:
                seat.needs_admission = False
            self.roster.register_all(crew.team, crew.seats)
