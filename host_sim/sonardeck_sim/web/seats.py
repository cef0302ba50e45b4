"""The names of the eight seats, as they appear in URLs."""

from sonardeck.i18n import Text, msg
from sonardeck.rules.names import TEAM_NAMES
from sonardeck.rules.orders import TEAMS
from sonardeck.table import SOCKETS

SEATS = tuple(f"{team}-{socket + 1}" for team in TEAMS for socket in range(SOCKETS))


def get_seat_location(seat: str) -> tuple[int, int]:
    """Return the seat's team, and its socket on that team's side of the hub."""
    return divmod(SEATS.index(seat), SOCKETS)


def get_seat_at(location: tuple[int, int]) -> str:
    team, socket = location
    return SEATS[team * SOCKETS + socket]


def get_seat_team(seat: str) -> int:
    return get_seat_location(seat)[0]


def get_seat_title(seat: str) -> Text:
    """Return a title such as "Blue 1"."""
    team, socket = get_seat_location(seat)
    return msg("{team} {number}", team=TEAM_NAMES[team], number=socket + 1)
