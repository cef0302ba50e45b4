"""Stations, the seats that hold them, and which station gives which order."""

from ..i18n import Text, msg
from ..rules.names import STATION_NAMES
from ..rules.scenario import ASHORE
from ..rules.verbs import CAPTAIN as CAPTAIN
from ..rules.verbs import CREW, DETECTOR, get_verb
from ..rules.verbs import ENGINEER as ENGINEER
from ..rules.verbs import MATE as MATE
from ..rules.verbs import RADIO as RADIO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..rules.state import View

ALL_STATIONS = 0b1111  # a set of stations is an integer with a bit for each
STOP_CALLERS = 1 << CAPTAIN | 1 << MATE

_SECURING_ORDER = (ENGINEER, MATE, RADIO, CAPTAIN)


class Seat:
    """What the hub knows of one socket. A station that no seat holds is a bot's."""

    def __init__(self) -> None:
        self.token = -1  # of the console that last answered here; new at each of its boots
        self.board = -1  # that console's persistent id
        self.is_present = False
        self.is_guest = False  # it is not on the wire, but answers through a computer
        self.last_reply_ms = 0  # when it last answered
        self.needs_admission = False  # it came from the other team, and waits to be admitted
        self.stations = 0
        self.ready = False
        self.sequence = 0  # of the last command received
        self.refusal: Text = ""  # why that command was refused, if it was

    def has_station(self, station: int) -> bool:
        return self.stations >> station & 1 == 1

    @property
    def is_aboard(self) -> bool:
        """Whether someone is here to play its stations."""
        return self.is_present and not self.needs_admission and self.stations != 0


def list_stations(stations: int) -> list[int]:
    return [station for station in range(len(CREW)) if stations >> station & 1]


def get_human_stations(seats: list[Seat]) -> int:
    """Return the stations that players hold."""
    stations = 0
    for seat in seats:
        stations |= seat.stations
    return stations


def get_active_stations(stations: int, view: "View") -> int:
    """Return the stations that the holders of `stations` operate now. The Captain covers those
    ashore.
    """
    ashore = view.get_rule_value(ASHORE, 0)
    return stations & ~ashore | (ashore if stations >> CAPTAIN & 1 else 0)


def can_admit(seats: list[Seat], seat: Seat) -> bool:
    """Return whether `seat` may admit a console. The Captain may, or anyone if there is none."""
    has_captain = any(
        other_seat.is_aboard and other_seat.has_station(CAPTAIN) for other_seat in seats
    )
    return seat.is_aboard and (seat.has_station(CAPTAIN) or not has_captain)


def get_securing_station(view: "View") -> int:
    """Return the station that secures the next compartment."""
    return _SECURING_ORDER[-view.boat.unsecured]  # counted from the end, as that counts down


def should_trace(stations: int, view: "View") -> bool:
    """Return whether the holder of `stations` secures the next compartment.

    Each player traces one outline only, that of their first station. Bots secure the others.
    """
    return list_stations(stations)[:1] == [get_securing_station(view)]


def get_allowed_stations(verb: str, view: "View", detector: int, *args: int) -> int:
    """Return the stations that may give `verb`.
    `detector` is the one that calls drone and sonar.
    """
    if verb in ("stop", "resume"):
        return STOP_CALLERS
    if verb == "secure":
        return 1 << get_securing_station(view)
    owner, station = view.setup.verb_owners.get(verb), get_verb(verb).station
    stations = owner.get_allowed_stations(view, verb, args) if owner else None
    return stations or 1 << (detector if station == DETECTOR else station)


def format_station_refusal(stations: int) -> Text:
    names = [STATION_NAMES[station] for station in list_stations(stations)]
    alternatives = names.pop()
    while names:
        alternatives = msg("{first} or {second}", first=names.pop(), second=alternatives)
    return msg("That is for the {station}", station=alternatives)
