"""Mission 5: damage the enemy, join it in its sector, hack it, and race."""

from ...crew.course import RACE_STEP_VALUE, GoalTactics
from ...crew.hooks import BaseClues, percent
from ...crew.minefield import ANYWHERE
from ...rules.cells import OFF_CHART, add_neighbours, apart, around, has_bit, rays
from ...rules.chart import SECTOR
from ...rules.sheets import RED, SCENARIO, SILENCE, TORPEDO, get_colour
from . import WHIRLPOOL
from .rules import NOTE_KINDS, Shelter, get_access_point, get_other_whirlpool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...crew.guess import Guess
    from ...crew.helm import Helm
    from ...crew.hooks import Thought
    from ...crew.tracker import Tracker
    from ...rules.events import Event

_MIN_HACK_PERCENT = 50  # of success, since a hack tells the enemy our sector
_CAUTIOUS_STEP_VALUE = 20  # of a step towards a goal, while the enemy matters more
_DANGER_STEPS = 6  # the steps within which an enemy is a danger
_WHIRLPOOL_COST = 50  # because entering one is announced


def _get_exits(whirlpools: int, cells: int) -> int:
    """Return the exits of the `whirlpools` that are in `cells`."""
    entered = cells & whirlpools
    if entered in (0, whirlpools):  # neither of the two, or both
        return entered
    return whirlpools ^ entered


class Clues(BaseClues):
    has_calls = True
    kinds = ("whirlpool", "exposed", "hack")

    def __init__(self, tracker: "Tracker", scenario: "Any") -> None:
        super().__init__(tracker, scenario)
        tracker.water = tracker.silence_water = self.chart.sea & ~scenario.whirlpools
        tracker.is_sheltered = tracker.is_mid_game  # the boat may be in a whirlpool already
        self._entered = scenario.whirlpools if tracker.is_mid_game else 0  # by its last move
        tracker.cells = tracker.routes.cells = tracker.water | self._entered
        self._previous_cells = tracker.cells  # as of the last event

    def learn(self, event: "Event", own: bool) -> None:
        tracker, kind, whirlpools = self.tracker, event.kind, self.scenario.whirlpools
        routes = tracker.routes
        if kind == "hack":
            sector, succeeded, _half = event.args
            self.narrow(self.chart.get_fact_cells(SECTOR, sector), own or succeeded)
        elif kind == "heading":
            tracker.is_sheltered, self._entered = False, routes.cells & whirlpools
            self.assume_outside(routes.cells, whirlpools)
        elif kind == "silence":
            self._entered = 0
            for cell in self.chart.find_marked_cells(WHIRLPOOL):
                if rays(cell, tracker.silence_steps, tracker.water) & self._previous_cells:
                    self._entered |= 1 << cell
        elif own and kind == "whirlpool":
            tracker.mines.record_silence(self._entered, ANYWHERE)
            routes.reset(_get_exits(whirlpools, self._entered))
            tracker.is_sheltered = True
        elif own and kind in ("exposed", "surface"):
            tracker.is_sheltered = False
        if tracker.is_on_paper and kind in ("heading", "silence"):
            tracker.pending_cells = self._entered | _get_exits(whirlpools, self._entered)
        self._previous_cells = routes.cells


class Tactics(GoalTactics):
    def choose_order(self, verb: str, enemy: "Guess") -> "Thought":
        value = self.captain.rng.randrange(self.chart.size)
        yield self.order(verb, NOTE_KINDS[self.view.team], value)

    def wish(self, priority: int, enemy: "Guess", own: "Guess") -> int:
        view = self.view
        if get_access_point(view) != OFF_CHART:
            return priority if priority == TORPEDO else SILENCE
        # An enemy that one more hit would sink is better torpedoed.
        is_hackable = (
            0 < view.public.damage[1 - view.team] < view.setup.hull - 2 and priority == TORPEDO
        )
        return SCENARIO if is_hackable or self.can_spare_box(priority, enemy) else priority

    def should_defer(self, verb: str, system: int) -> bool:
        view = self.view
        return (
            get_colour(system) == RED and view.public.state(Shelter).sheltered[1 - view.team] == 1
        )

    def choose_action(self, helm: "Helm", enemy: "Guess", may_search: bool) -> "Thought":
        view, goal, whirlpools = self.view, get_access_point(self.view), self.scenario.whirlpools
        if (
            self.is_ready
            and percent(enemy, self.get_sector_cells(view.boat.at)) >= _MIN_HACK_PERCENT
        ):
            yield self.order("hack")
        if goal == OFF_CHART:
            enemy_sector = self.get_sector_cells(enemy.centre) if self.is_ready else 0
            yield from self.set_goals(helm, enemy_sector, _CAUTIOUS_STEP_VALUE)
            return
        goals = around(1 << goal) if self.chart.is_island(goal) else 1 << goal
        # It does not race away from a nearby enemy, unless the goal is as near.
        is_fighting = (
            enemy.get_distance(view.boat.at) <= _DANGER_STEPS < apart(goal, view.boat.at) + 2
        )
        step_value = (
            _CAUTIOUS_STEP_VALUE
            if is_fighting and enemy.odds >= self.captain.level.found_odds
            else RACE_STEP_VALUE
        )
        yield from self.set_goals(
            helm, whirlpools if has_bit(whirlpools, goal) else goals, step_value
        )

    def get_predecessors(self, cells: int) -> int:
        whirlpools = self.scenario.whirlpools
        return add_neighbours(cells & ~whirlpools | _get_exits(whirlpools, cells))

    def get_destination(self, helm: "Helm", cell: int) -> int:
        return (
            get_other_whirlpool(self.chart, cell)
            if has_bit(self.scenario.whirlpools, cell)
            else cell
        )

    def get_step_cost(self, previous: int, cell: int) -> int:
        is_announced = not self._step_value and has_bit(self.scenario.whirlpools, cell)
        return super().get_step_cost(previous, cell) + (_WHIRLPOOL_COST if is_announced else 0)
