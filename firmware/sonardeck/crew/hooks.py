"""The hooks by which a scenario extends the tracker and the Captain bot.

Its bots.py has a class `Clues`, a class `Tactics` or both. A hook that takes time is a generator,
which yields None after each slice of work.
"""

from ..rules.cells import count_cells
from ..rules.chart import SECTOR
from ..rules.legality import TORPEDO_RANGE
from ..rules.orders import Order
from ..rules.sheets import DRONE, SCENARIO, TORPEDO
from ..scenarios.registry import ScenarioError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ..rules.events import Event
    from .captain import CaptainBot
    from .guess import Guess
    from .helm import Helm
    from .tracker import Tracker

    Work = Iterator[None] | None
    Thought = Iterator[Order | None]

_UNDECLARED = ("",)  # matches no event


class BaseClues:
    """It may use only what both teams hear, and must never rule out the true cell."""

    # The events that `learn` gets, besides blasts, drones on the boat, and the boat's headings,
    # silences, mines, hazards, surfacings and answers. Required if the scenario declares events.
    kinds: tuple[str, ...] = _UNDECLARED
    watches_moves = True  # False lets the tracker use its fast path for headings and silences

    def __init__(self, tracker: "Tracker", scenario: "Any") -> None:
        self.tracker = tracker
        self.chart = tracker.setup.chart
        self.scenario = scenario
        has_events = scenario and (scenario.declaration.events or scenario.declaration.news)
        if isinstance(self.kinds, str) or (has_events and self.kinds is _UNDECLARED):
            raise ScenarioError(f"Clues of '{scenario.entry.name}' needs a tuple of event kinds")

    def learn(self, event: "Event", own: bool) -> "Work":
        """Apply `event` after the tracker has. `own` is whether it is the tracked team's."""
        return None

    def narrow(self, cells: int, inside: int = True) -> None:
        """Keep only `cells` or, if `inside` is false, exclude them."""
        self.tracker.routes.cells &= cells if inside else ~cells

    def assume_outside(self, cells: int, area: int) -> None:
        """Keep the members of `cells` outside `area`, until an event contradicts that."""
        self.tracker.routes.cells = cells & ~area or cells


class BaseTactics:
    def __init__(self, captain: "CaptainBot", scenario: "Any") -> None:
        self.captain = captain
        self.view = captain.view
        self.chart = captain.view.setup.chart
        self.scenario = scenario

    # The Captain calls these as it decides.

    def get_start_cells(self) -> int:
        """Return the set of preferred start cells."""
        return 0

    def choose_order(self, verb: str, enemy: "Guess") -> "Thought":
        """Yield the order for `verb`, a choice that this scenario requires of the crew."""
        raise NotImplementedError

    def choose_preparation(self, stations: int, candidates: int) -> Order | None:
        """Return an order that the bots at `stations` give between moves, under any Captain."""
        return None

    def strike(self, enemy: "Guess") -> "Thought | None":
        """Yield an order that takes precedence over the next move and the base game's weapons."""
        return None

    def wish(self, priority: int, enemy: "Guess", own: "Guess") -> int:
        """Return the system to charge and keep working. `priority` is the default choice."""
        return SCENARIO if self.can_spare_box(priority, enemy) else priority

    def choose_action(self, helm: "Helm", enemy: "Guess", may_search: bool) -> "Thought | None":
        """Adjust `helm`, or yield an order that replaces the move."""
        return None

    def should_defer(self, verb: str, system: int) -> bool:
        """Return whether a legal call of `verb` should be postponed."""
        return False

    # The helm calls these for every cell of every plan.

    def get_destination(self, helm: "Helm", cell: int) -> int:
        """Return the cell where a move onto `cell` ends."""
        return cell

    def get_step_cost(self, previous: int, cell: int) -> int:
        """Return the cost of moving from `previous` to `cell`."""
        return 0

    # Helpers for subclasses.

    def order(self, verb: str, *args: int) -> Order:
        return Order(self.view.team, verb, *args)

    @property
    def is_ready(self) -> bool:
        """Whether the Captain would call the scenario's own system now."""
        return self.captain.can_use(self.scenario.verb, SCENARIO)

    @property
    def has_system(self) -> bool:
        return self.view.system is self.scenario

    def can_spare_box(self, priority: int, enemy: "Guess") -> bool:
        """Return whether the scenario's system should get the next box instead of `priority`."""
        view = self.view
        if not self.has_system:
            return False
        if view.is_full(SCENARIO):  # `priority` then only tells the Engineer to keep yellow working
            return priority == TORPEDO
        # A torpedo can be charged on the last steps of the approach.
        is_far = enemy.get_distance(view.boat.at) > TORPEDO_RANGE + view.boxes[TORPEDO]
        return view.is_full(priority) or priority == DRONE or (priority == TORPEDO and is_far)

    def get_sector_cells(self, cell: int) -> int:
        """Return the set of cells in the sector of `cell`."""
        return self.chart.get_fact_cells(SECTOR, self.chart.get_fact(SECTOR, cell))


def percent(enemy: "Guess", cells: int) -> int:
    """Return the probability, in percent, that the boat is in `cells`."""
    return 100 * count_cells(enemy.cells & cells) // enemy.count
