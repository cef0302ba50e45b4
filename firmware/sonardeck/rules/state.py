"""The state of a game, partitioned by who may read it."""

from ..i18n import Text
from ..loading import load
from .cells import OFF_CHART, has_bit
from .names import SYSTEM_NAMES
from .scenario import BREAKDOWNS, LOST_SYSTEMS
from .sheets import SCENARIO, SYSTEMS, get_colour

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeVar

    from .fields import Symbol
    from .setup import Setup

    StateT = TypeVar("StateT", bound="State")

COMPARTMENTS = 4
TURNS_WHILE_SURFACED = 3  # that the enemy plays in a row


class State:
    """One scenario's mutable game data. A subclass sets all of its fields in `__init__`.

    A field is a bool, a number from 0 to 255, or a list of such numbers. The link carries them to
    the consoles: a boat's state to its own team, and the public state to both.
    """

    scenario = ""  # its name in the registry. The class itself may be unloaded and loaded anew

    def list_fields(self) -> list[str]:
        return sorted(self.__dict__)

    def __eq__(self, other: object) -> bool:
        return repr(self) == repr(other)

    def __repr__(self) -> str:
        return f"<State of {self.scenario} {sorted(self.__dict__.items())}>"


class StateContainer:
    def __init__(self, state_classes: "Sequence[type[State] | None]") -> None:
        self.states = {
            state_class.scenario: state_class() for state_class in state_classes if state_class
        }

    def state(self, state_class: "type[StateT]") -> "StateT":
        """Return the instance of `state_class`."""
        return self.states[state_class.scenario]  # type: ignore[return-value]


class Boat(StateContainer):
    """One team's secrets."""

    def __init__(self, setup: "Setup") -> None:
        super().__init__([scenario.boat_state for scenario in setup.scenarios])
        self.route: list[int] = []  # in sailing order; the last cell is where the boat is
        self.mines: list[int] = []
        self.gauges = [0] * len(SYSTEMS)
        self.reserves: list[int] = []  # on a boat with two banks, the emptier one of each gauge
        self.breakdowns = 0  # the crossed symbols
        self.heading = 0  # of the last move or silence
        self.pending_boxes = 0  # boxes that the First Mate must charge
        self.symbol_choices = 0  # the symbols that the Engineer must choose from, if any
        self.moved_since_system = True
        self.unsecured = 0  # compartments left before the dive
        self.pending_verbs: list[str] = []  # required next, in order. The enemy is not blocked

    @property
    def at(self) -> int:
        return self.route[-1] if self.route else OFF_CHART

    @property
    def has_pending_marks(self) -> bool:
        return self.pending_boxes != 0 or self.symbol_choices != 0

    def sort_banks(self, system: int) -> None:
        """Keep the fuller bank in `gauges`. The two banks are interchangeable."""
        gauges, reserves = self.gauges, self.reserves
        if reserves and reserves[system] > gauges[system]:
            gauges[system], reserves[system] = reserves[system], gauges[system]

    def take_box(self, system: int) -> None:
        """Remove a box, from the emptier bank if it has one, so that a full bank stays full."""
        bank = self.reserves if self.reserves and self.reserves[system] else self.gauges
        bank[system] -= 1

    def clear_gauge(self, system: int) -> None:
        self.gauges[system] = 0
        if self.reserves:
            self.reserves[system] = 0


class Public(StateContainer):
    """What both teams have heard. The lists are by team."""

    def __init__(self, setup: "Setup") -> None:
        super().__init__([scenario.public_state for scenario in setup.scenarios])
        self.started = [False, False]
        self.damage = [0, 0]
        self.surfaced = [False, False]
        self.winner: int | None = None
        self.stopping_team: int | None = None  # the team that called Stop!
        self.answering_team: int | None = None  # the team that all play waits for
        self.required_verb = "answer"  # the verb that it must give
        self.to_play: int | None = None  # None in real time
        self.turns_left = 1  # in a row for that team, with this one
        self.moved = False  # in this turn

    @property
    def under_way(self) -> bool:
        return self.started[0] and self.started[1] and self.winner is None


class View:
    """All that one team knows. It is a live, read-only view of the game."""

    def __init__(self, setup: "Setup", team: int, boat: Boat, public: Public) -> None:
        self.setup = setup
        self.team = team
        self.boat = boat
        self.public = public
        outfit = setup.outfits[team]
        self.boxes, self.sheet, self.system = outfit.boxes, outfit.sheet, outfit.system

    @property
    def required_verb(self) -> str | None:
        """The verb of a choice that the team must make before anything else."""
        if self.public.answering_team == self.team:
            return self.public.required_verb
        return self.boat.pending_verbs[0] if self.boat.pending_verbs else None

    @property
    def symbols(self) -> "dict[str, Symbol]":
        """The Engineer's whole sheet, by the symbols' names."""
        symbols: dict[str, Symbol] = load("rules.fields").get_symbols(self)
        return symbols

    @property
    def breakdowns(self) -> "list[Symbol]":
        return [symbol for _, symbol in sorted(self.symbols.items()) if symbol.crossed]

    @property
    def broken(self) -> list[str]:
        """The names of the systems that would fail if they were called."""
        return [name for system, name in enumerate(SYSTEMS) if self.is_broken(system)]

    def get_rule_value(self, rule: int, value: int) -> int:
        """Return the base `value` of `rule` as the scenarios change it. scenario.py lists the
        rules.
        """
        for scenario in self.setup.scenarios:
            value = scenario.change_rule(self, rule, value)
        return value

    def get_system_name(self, system: int) -> Text:
        return (
            self.system.system_name if self.system and system == SCENARIO else SYSTEM_NAMES[system]
        )

    def is_full(self, system: int) -> bool:
        return 0 < self.boxes[system] <= self.boat.gauges[system]

    def count_free_boxes(self, system: int) -> int:
        """Return how many boxes can still be charged, in both banks."""
        boxes, boat = self.boxes[system], self.boat
        if self.setup.scenarios and self.get_rule_value(LOST_SYSTEMS, 0) >> system & 1:
            return 0
        return boxes - boat.gauges[system] + (boxes - boat.reserves[system] if boat.reserves else 0)

    def is_broken(self, system: int) -> bool:
        crossed = self.get_rule_value(BREAKDOWNS, self.boat.breakdowns)
        return crossed & self.sheet.kinds[get_colour(system)] != 0

    def is_on_hazard(self) -> bool:
        return has_bit(self.setup.hazard_cells, self.boat.at)
