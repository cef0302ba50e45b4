"""Mission 1: fetch the crew first, unless the enemy is found."""

from ...crew.course import GoalTactics
from ...crew.hooks import BaseClues
from ...rules.cells import around, find_reachable
from ...rules.legality import get_moment_refusal
from ...rules.scenario import ASHORE
from ...rules.verbs import CREW
from .rules import list_reachable_crew

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...crew.guess import Guess
    from ...crew.helm import Helm
    from ...crew.hooks import Thought
    from ...rules.events import Event

_STEP_VALUE = 45  # of a step towards a base
_FIGHT_STEP_VALUE = 10
_FIGHT_STEPS = 6  # a found enemy that is nearer than this means a fight
_START_STEPS = 3  # from a base. That is near, and still leaves the enemy many cells to guess from


class Clues(BaseClues):
    has_calls = True
    kinds = ("reinforced",)

    def learn(self, event: "Event", own: bool) -> None:
        if own and event.kind == "reinforced":
            (station,) = event.args
            # A base bears its station's number.
            self.narrow(around(self.chart.get_area(str(station))))


class Tactics(GoalTactics):
    def get_start_cells(self) -> int:
        return find_reachable(self._get_pickup_cells(), _START_STEPS, self.chart.sea)

    def strike(self, enemy: "Guess") -> "Thought":
        if not get_moment_refusal(self.view, "reinforce"):
            yield self.order("reinforce", list_reachable_crew(self.view)[0])

    def choose_action(self, helm: "Helm", enemy: "Guess", may_search: bool) -> "Thought":
        is_near = enemy.get_distance(self.view.boat.at) < _FIGHT_STEPS
        is_fighting = is_near and enemy.odds >= self.captain.level.found_odds
        return self.set_goals(
            helm, self._get_pickup_cells(), _FIGHT_STEP_VALUE if is_fighting else _STEP_VALUE
        )

    def _get_pickup_cells(self) -> int:
        ashore = self.view.get_rule_value(ASHORE, 0)
        bases = "".join(str(station) for station in range(len(CREW)) if ashore >> station & 1)
        return around(self.chart.get_area(bases))
