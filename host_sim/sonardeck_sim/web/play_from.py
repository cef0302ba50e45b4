"""Begins a new game at the web table from a record's position."""

from sonardeck.rules.orders import TEAMS
from sonardeck.rules.verbs import CREW
from sonardeck.table import SOCKETS
from sonardeck_sim.errors import CommandError
from sonardeck_sim.positions.loading import Stations, write_saved_game
from sonardeck_sim.positions.position import Position, read_position

from .live import LiveTable
from .seats import SEATS

FILE_RECORD = "/file"  # names the record of `sonardeck sim --from`. No past game's name has a slash


def parse_people(text: str) -> Stations:
    """Parse a list such as "blue,yellow-captain". Each team's first console gets its stations.

    Raises ValueError.
    """
    stations: dict[int, int] = {}
    for word in [] if text.lower() == "none" else text.lower().split(","):
        team, _, station = word.strip().partition("-")
        if team not in TEAMS or (station and station not in CREW):
            expected = f"none, or a list of TEAM and TEAM-STATION ({', '.join(CREW)})"
            raise ValueError(f"expected {expected}, not {word[:30]!r}")
        index = TEAMS.index(team) * SOCKETS
        for name in [station] if station else CREW:
            stations[index] = stations.get(index, 0) | 1 << CREW.index(name)
    return stations


def find_position(live: LiveTable, name: str) -> Position:
    """Return the whole record that is called `name`. Raises CommandError."""
    if name == FILE_RECORD and live.source_record:
        try:
            return read_position(live.source_record[0])
        except CommandError:
            return read_position(*live.source_record)  # an order after --at may be refused
    return live.directory.past_games.read_position(name)


def get_playing_page(stations: Stations) -> str:
    return f"/seat/{SEATS[min(stations)]}" if len(stations) == 1 else "/table"


def play_from(live: LiveTable, position: Position, stations: Stations) -> None:
    """With people in both teams, the game begins paused. Raises CommandError."""
    live.save()  # first, so that the new game is the newest
    write_saved_game(live.directory.hub, position, stations)
    live.restart()
    live.table.resume(is_paused=len(stations) > 1)
