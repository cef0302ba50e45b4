"""One team as the hub knows it. A method that may refuse returns its reason, or None."""

from ..i18n import Text, msg
from ..rules.cells import OFF_CHART
from ..rules.names import STATION_NAMES
from ..table import SOCKETS
from ..table.options import PLOT, create_default_options
from ..table.seats import ALL_STATIONS, CAPTAIN, ENGINEER, MATE, RADIO, Seat, get_human_stations
from ..table.snapshot import NO_REQUEST

# What the second, third and fourth player take, which shares the stations as the rulebook does.
_HANDOVER_ORDER = (RADIO, ENGINEER, MATE)


class Crew:
    def __init__(self, team: int) -> None:
        self.team = team
        self.seats = [Seat() for _ in range(SOCKETS)]
        self.options = create_default_options()
        self.changed = True  # since its consoles were last sent a snapshot
        # Computed by `recount`.
        self.manned = self.missing = 0  # sets of stations
        self.aboard_count = self.ready_count = 0
        # These belong to the game in progress.
        self.help = PLOT  # the option's value, with "auto" resolved
        self.detector = MATE  # the station that calls drone and sonar
        self.requested_system = NO_REQUEST  # the system that the Captain has asked for
        self.pin = OFF_CHART  # the Radio Operator's guess
        self.is_overtime = False  # its turn clock has run out, so bots play every station

    def recount(self) -> None:
        aboard = [seat for seat in self.seats if seat.is_aboard]
        self.manned = get_human_stations(self.seats)
        self.missing = self.manned & ~get_human_stations(aboard)
        self.aboard_count = len(aboard)
        self.ready_count = len([seat for seat in aboard if seat.ready])

    def seat_player(self, seat: Seat, in_play: bool) -> None:
        """Give `seat` the stations that a game waits for, or else the bots' stations, or else one
        of a crewmate's.
        """
        if self.missing and in_play:
            self._assign_stations(seat, self.missing)
        elif not seat.stations:
            self._assign_stations(seat, ALL_STATIONS & ~self.manned or self._find_spare_station())

    def unseat_player(self, seat: Seat) -> None:
        """Hand the stations to a crewmate, the Captain if there is one, or else to the bots."""
        stations, seat.stations, seat.ready = seat.stations, 0, False
        crewmates = [crewmate for crewmate in self.seats if crewmate.stations]
        if crewmates:
            max(crewmates, key=lambda crewmate: crewmate.has_station(CAPTAIN)).stations |= stations

    def claim_station(self, seat: Seat, station: int, in_lobby: bool) -> Text | None:
        """Take a station from a bot, from someone absent, or in the lobby from someone unready."""
        for holder in self.seats:
            if holder.is_aboard and holder.has_station(station) and (holder.ready or not in_lobby):
                return msg("The {station} must give it up first", station=STATION_NAMES[station])
        self._assign_stations(seat, 1 << station)
        return None

    def release_missing_stations(self) -> None:
        """Give the missing stations to the bots."""
        for seat in self.seats:
            if not seat.is_aboard:
                seat.stations, seat.ready = 0, False

    def _find_spare_station(self) -> int:
        """At most three crewmates hold all four stations, so there is always one to spare."""
        assignments = [seat.stations for seat in self.seats]
        spare = [station for station in _HANDOVER_ORDER if 1 << station not in assignments]
        return 1 << spare[0]

    def _assign_stations(self, seat: Seat, stations: int) -> None:
        for other_seat in self.seats:
            other_seat.stations &= ~stations
        seat.stations |= stations
