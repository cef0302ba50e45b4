"""Everything that one team's consoles show. Each snapshot is complete, so any may be missed."""

from ..i18n import Text
from ..loading import call_with_frequent_gc
from ..rules.cells import OFF_CHART
from ..rules.setup import Setup, unload_unused_scenarios
from ..rules.sheets import SYSTEMS
from ..rules.state import Boat, Public, View
from ..user_data import user_data
from . import SOCKETS
from .options import GUIDED, PLOT, build_setup, create_default_options, is_valid_value
from .seats import MATE, Seat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..rules.events import Event

# The phases. An offer is to resume a saved game, and restoring is the replay of that game.
LOBBY, OFFER, RESTORING, GAME = 0, 1, 2, 3
DATA_MISMATCH = 4  # never sent: the console has found that the hub has other charts or values
NO_REQUEST = len(SYSTEMS)
NO_CLOCK = 0xFFFF  # in place of the seconds of a clock that is off
MAX_NEWS = 6
MAX_LEGS = 2
HELP_LEVELS = GUIDED + 1
CAMPAIGN_SLOTS = 4
UNKNOWN = 255  # in place of the progress of a slot that cannot be read
MAX_HEADINGS_HEARD = 7  # of the enemy's latest headings
UNKNOWN_HEADING = 4  # a silence, or any other move with a secret heading

# A player's number is `SOCKETS * team + socket`. These two values are not players.
HUB_BUTTON, NOBODY = 2 * SOCKETS, 2 * SOCKETS + 1

# The actions that are announced. console/lobby/players.py has their texts.
JOINED, LEFT, TOOK, GAVE_UP, TOOK_OVER, CALLED_BOTS = 0, 1, 2, 3, 4, 5
CHANGED_SETUP, STOPPED_COUNTDOWN, PAUSED, PLAYED_ON, ENDED, CHOSE_LOBBY = 6, 7, 8, 9, 10, 11
TOOK_BACK = 12
ACTION_COUNT = 13


class Announcement:
    """A player's action, which all consoles show."""

    def __init__(
        self, number: int = 0, action: int = 0, player: int = NOBODY, station: int = 0
    ) -> None:
        self.number = number  # distinguishes it from the previous one
        self.action = action
        self.player = player
        self.station = station  # which was taken or given up


class Leg:
    """A segment of the enemy's route with no silence in it, at its position on the overlay."""

    def __init__(self, head: int, headings: list[int]) -> None:
        self.head = head  # the cell under its latest point
        self.headings = headings


class Snapshot:
    def __init__(self, team: int, seats: list[Seat] | None = None) -> None:
        self.team = team
        self.phase = LOBBY
        self.edition = user_data.edition  # a checksum of the owner's charts and values on the hub
        self.options = create_default_options()
        self.seats = seats or [Seat() for _ in range(SOCKETS)]
        self.help = PLOT  # never AUTO
        self.detector = MATE  # the station that calls drone and sonar
        self.notice: Text = ""  # an error message about the hub's files
        self.paused = False
        self.paused_by = NOBODY  # a player's number
        # A bit for each player who is missing from a game, or unready for one.
        self.awaited_players = 0
        self.countdown_s = 0  # until the game starts; 0 when there is no countdown
        self.announcement = Announcement()  # the latest
        # These three are by team.
        self.crews = [0, 0]  # how many consoles hold a station
        self.ready = [0, 0]  # how many of those are ready
        self.missing = [0, 0]  # the stations whose console has gone
        self.campaign = b""  # the selected one's standing; options.py names the fields
        self.progress = bytes(CAMPAIGN_SLOTS)  # in the lobby: the missions played in each slot
        self.setup: Setup | None = None  # not sent: see `apply_options`
        self.clear_game()

    def clear_game(self) -> None:
        self.game_number = 0  # distinguishes consecutive games
        self.view: View | None = None
        self.stop_left_s = 0  # of the present Stop!
        self.turn_left_s = self.game_left_s = NO_CLOCK
        self.can_take_back = False  # the team's last turn
        self.is_practice = False  # a turn has been taken back
        self.requested_system = NO_REQUEST  # the system that the Captain has asked for
        self.legs: list[Leg] = []  # the Radio Operator's overlay, oldest first
        self.headings_heard = b""  # the enemy's latest, oldest first
        self.pin = OFF_CHART  # the Radio Operator's guess
        self.suspects = 0  # the cells where the enemy may be, at the guided level
        self.minefield = 0  # where its mines may lie, likewise
        self.exposure_count = 0  # the cells where the enemy suspects the team, likewise
        self.clue: Event | None = None  # the last event that revealed where the enemy was
        self.news: list[Event] = []  # the latest events, oldest first
        self.events_heard = 0  # in all, modulo 256
        self.calls_page = b""  # the answer to a "recall" command, until the next event
        self.enemy: Boat | None = None  # revealed at the end

    def apply_options(self, options: bytearray) -> None:
        """On a console, build the set-up and an empty view. Raises ValueError for bad options."""
        if options != self.options:
            self.options, self.setup = options, None
        is_game_starting = self.phase == GAME and not self.view
        self.clear_game()
        if self.edition != user_data.edition:
            self.phase, self.setup = DATA_MISMATCH, None
            return
        if not self.setup:
            if not all(is_valid_value(option, code) for option, code in enumerate(options)):
                raise ValueError(f"invalid value among the options {list(options)}")
            self.setup = call_with_frequent_gc(build_setup, {self.team: options})
            unload_unused_scenarios(self.setup)
        elif is_game_starting:  # the lobby's pages may have loaded other scenarios
            unload_unused_scenarios(self.setup)
        if self.phase == GAME:
            self.view = View(self.setup, self.team, Boat(self.setup), Public(self.setup))
