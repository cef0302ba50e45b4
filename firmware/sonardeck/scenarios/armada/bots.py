"""Armada: the helicopter closes in and fires, and the cruiser mines the enemy's path."""

from ...crew import gunnery
from ...crew.hooks import BaseClues, BaseTactics
from ...rules.cells import (
    OFF_CHART,
    STEPS,
    apart,
    around,
    find_reachable,
    get_cell,
    get_neighbour,
    pack_members,
)
from ...rules.legality import TORPEDO_RANGE, get_moment_refusal, get_refusal
from ...rules.sheets import MINE, SCENARIO, TORPEDO
from . import CRUISER, HELICOPTER
from .rules import get_unit_cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...crew.guess import Guess
    from ...crew.helm import Helm
    from ...crew.hooks import Thought
    from ...rules.events import Event

_PLACING_STEPS = 4  # from the middle of the chart
_STOP_DISTANCES = (TORPEDO_RANGE - 1, 2)  # by unit: the steps from the enemy at which it stops
_MINING_STEPS = 2  # within this many steps of its stop distance, the cruiser lays a mine
_LOSS_COSTS = (40, 10)  # by unit. The cruiser's is low, as its own mine nearly always sinks it


class Clues(BaseClues):
    has_calls = True
    kinds = ("launch", "sown")

    def learn(self, event: "Event", own: bool) -> None:
        tracker = self.tracker
        if own and event.kind == "launch":
            tracker.torpedo_steps = 0
        elif own and event.kind == "torpedo":
            tracker.torpedo_steps = TORPEDO_RANGE
        elif own and event.kind == "sown":
            tracker.mines.record_announced_mine(*event.args)


class Tactics(BaseTactics):
    def choose_order(self, verb: str, enemy: "Guess") -> "Thought":
        half = self.chart.size // 2
        free = self.scenario.targets(self.view, verb)
        middle = find_reachable(1 << get_cell(half, half), _PLACING_STEPS, self.chart.cells)
        # One blast should not take both.
        clear = ~around(around(self.scenario.get_closed_cells(self.view)))
        yield self.order(verb, self.captain.rng.choice(pack_members(free & middle & clear or free)))

    def strike(self, enemy: "Guess") -> "Thought":
        """Fire the escorts' weapons first, since they do not reveal the boat."""
        captain, view = self.captain, self.view
        for verb, system, weapon in (("launch", TORPEDO, "torpedo"), ("sow", MINE, "detonate")):
            if captain.can_use(verb, system):
                best = None
                min_score = (
                    captain.get_torpedo_threshold(enemy)
                    if system == TORPEDO
                    else captain.level.mine_threshold
                )
                for cell in pack_members(self.scenario.targets(view, verb) & around(enemy.cells)):
                    yield None
                    score = gunnery.score_shot(view, captain.level, enemy, weapon, cell)
                    for escort, cost in zip(get_unit_cells(view), _LOSS_COSTS):
                        if escort != OFF_CHART and apart(escort, cell) <= 1:
                            score -= cost
                    if score >= min_score:
                        best, min_score = self.order(verb, cell), score + 1
                yield best

    def wish(self, priority: int, enemy: "Guess", own: "Guess") -> int:
        """Once the torpedo is ready, charge whatever lets an escort strike."""
        view = self.view
        if priority != TORPEDO or not view.is_full(TORPEDO):
            return priority
        helicopter, cruiser = (self._get_steps_left(unit, enemy) for unit in (HELICOPTER, CRUISER))
        if cruiser is not None and cruiser <= _MINING_STEPS and not view.is_full(MINE):
            return MINE
        return SCENARIO if (helicopter or cruiser) and not view.system else priority

    def choose_action(self, helm: "Helm", enemy: "Guess", may_search: bool) -> "Thought":
        view = self.view
        if enemy.odds < self.captain.level.sighted_odds:
            return
        steps_left = self._get_steps_left(CRUISER, enemy)
        if (
            steps_left is not None
            and steps_left <= _MINING_STEPS
            and self.captain.can_use("sow", MINE)
        ):
            cells = pack_members(self.scenario.targets(view, "sow"))
            yield self.order("sow", min(cells, key=enemy.get_distance)) if cells else None
        if get_moment_refusal(view, "steer"):
            return
        for unit in (HELICOPTER, CRUISER):
            cell, steps_left = get_unit_cells(view)[unit], self._get_steps_left(unit, enemy)
            # A mission's own system has first claim on the gauge, but for the last step to a shot.
            can_spare = not view.system or (
                unit == HELICOPTER and steps_left == 2 and view.is_full(TORPEDO)
            )
            if steps_left and can_spare:
                for heading in range(len(STEPS)):
                    yield None
                    order = self.order("steer", unit, heading)
                    is_nearer = enemy.get_distance(
                        get_neighbour(cell, heading)
                    ) < enemy.get_distance(cell)
                    if is_nearer and not get_refusal(view, order):
                        yield order

    def _get_steps_left(self, unit: int, enemy: "Guess") -> int | None:
        """Return the steps from `unit` to its stop distance, or None if it is sunk."""
        cell = get_unit_cells(self.view)[unit]
        return (
            None if cell == OFF_CHART else max(0, enemy.get_distance(cell) - _STOP_DISTANCES[unit])
        )
