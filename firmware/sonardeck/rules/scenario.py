"""The hooks through which a scenario changes the base rules."""

from ..i18n import Text, msg
from ..scenarios.registry import ScenarioError
from .cells import format_cell
from .chart import SYMBOLS
from .verbs import get_verb

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..scenarios.registry import Entry
    from .endings import Result
    from .events import Event
    from .game import Game
    from .orders import Order
    from .setup import Setup
    from .state import State, View

# The values of `change_rule`'s parameter `rule`.
TORPEDO_STEPS, SILENCE_STEPS = 0, 1
WATER = 2  # the cells that a torpedo can run through
ROUTE_BLOCKS = 3  # 1 if the boat's route is closed to it
BREAKDOWNS = 4  # the crossed symbols that break systems
LOST_SYSTEMS = 5  # a bit for each gauge that can no longer be charged
ASHORE = 6  # a bit for each station that the Captain must work alone


class Scenario:
    """The default hooks, which change nothing. A scenario's `Rules` overrides those that it needs.

    One instance serves every game of a set-up, so all mutable game data belongs in its states.
    """

    boat_state: "type[State] | None" = None  # each team's secrets
    public_state: "type[State] | None" = None  # what both teams know
    hazard_name: Text = ""  # the display name of its "hazard" event
    obstacle = ""  # the refusal of its `get_closed_cells` cells, as a template with {location}
    terrain_refusal = ""  # likewise, of the cells that it takes out of the WATER
    teams: "Sequence[int]" = (0, 1)  # those that have its orders
    station_refusal: Text = ""  # overrides the refusal for the wrong station
    follow_up_events: "Sequence[str]" = ()  # shown together with the preceding event
    jump_events: "Sequence[str]" = ()  # these move a boat, which ends a plotted leg
    fatal_events: "Sequence[str]" = ()  # these may sink a boat, and are no blast
    has_lettered_sectors = False
    captain_detects = False  # the Captain calls drone and sonar
    is_setup_only = False  # it is discarded after `fit`

    def __init__(self, entry: "Entry", setup: "Setup") -> None:
        """A scenario that has set-up lines reads them here. Raises BadSetup."""
        self.entry = entry
        self.declaration = entry.load_declaration()
        self.verbs = tuple(verb.name for verb in self.declaration.verbs)
        self.is_mission = entry.chart == setup.mission
        self.is_played = True  # its set-up lines may turn it off
        for state in (self.boat_state, self.public_state):
            if state and state.scenario != entry.name:
                raise ScenarioError(f'{state.__name__} needs scenario = "{entry.name}"')
        for mark in self.declaration.marks:
            if mark.symbol not in SYMBOLS:
                raise ScenarioError(f"scenario '{entry.name}' needs '{mark.symbol}' in its entry")

    def get_briefing(self, team: int) -> Text:
        """Return the text that `team` reads before the dive."""
        return self.declaration.briefing

    def fit(self, setup: "Setup") -> None:
        """Change the boats' outfits."""

    def init_game(self, game: "Game") -> None:
        """Initialize the state of a new game."""

    # Its own orders.

    def moment_refusal(self, view: "View", verb: str) -> Text | None:
        """Return why `verb` is illegal now, given that the team is not blocked."""
        return msg("That is not asked of you now")

    def targets(self, view: "View", verb: str) -> int:
        """Return the set of cells that `verb` may target."""
        return 0

    def explain_invalid_target(self, view: "View", verb: str, cell: int) -> Text | None:
        """Return why `cell` is not among the `targets`. With None, land is named."""
        problem = self.no_target(view, verb, cell)
        if not problem:
            return None
        return msg("{location} is {problem}", location=format_cell(cell), problem=problem)

    def no_target(self, view: "View", verb: str, cell: int) -> Text | None:
        """The short form of `explain_invalid_target`, for English only: the end of "H5 is ..."."""
        return None

    def get_gauge(self, view: "View", verb: str) -> int | None:
        """Return the gauge that `verb` consumes, or None if charging it could not help."""
        return get_verb(verb).system

    def get_allowed_stations(self, view: "View", verb: str, args: "Sequence[int]") -> int | None:
        """Return the set of stations that may give `verb`, or None for the verb's own station."""
        return None

    def play(self, game: "Game", order: "Order") -> None:
        """Execute `order`, which is legal."""
        raise NotImplementedError(f"{self.declaration.title} has no rule for '{order.verb}'")

    def describe(self, event: "Event", setup: "Setup", team_label: Text) -> Text | None:
        """Return a short sentence for one of its events that has arguments."""
        return None

    def describe_ending(self, result: "Result") -> Text | None:
        """If it can end a game with both boats afloat, say why it has, in up to three lines."""
        return None

    # What is legal. These see only one team's view.

    def get_veto(self, view: "View", verb: str, system: int | None) -> Text | None:
        """Return why `verb`, or the activation of `system`, is refused though the base rules allow
        it.
        """
        return None

    def get_refusal(self, view: "View", order: "Order") -> Text | None:
        """Return why the arguments of `order` are refused, though the base rules allow them."""
        return None

    def change_rule(self, view: "View", rule: int, value: int) -> int:
        return value

    def get_closed_cells(self, view: "View") -> int:
        """Return the sea cells that the boat and its mines may not enter."""
        return 0

    def can_call_stop(self, view: "View") -> bool:
        """Return whether it gives the crew an action that justifies a Stop!."""
        return False

    def get_hazard_cells(self, setup: "Setup") -> int:
        """Return the cells where a boat takes 1 damage before it surfaces."""
        return 0

    # Notifications and damage.

    def before_action(self, game: "Game", team: int, action: str) -> None:
        """Called before `action` takes effect: "move", "surface", "detonate" or a system's name."""

    def after_order(self, game: "Game", order: "Order") -> None:
        """Called after each order, unless the game is over."""

    def adjust_blast_damage(self, points: int, distance: int, is_own_mine: bool) -> int:
        """Return a boat's damage from one blast. `points` is the unadjusted damage."""
        return points

    def absorb_damage(self, game: "Game", team: int, points: int, is_blast: bool) -> int:
        """Return how many of `points` remain to be applied."""
        return points

    def after_blast(self, game: "Game", cells: int) -> None:
        """Called after a blast has covered `cells`."""
