"""The MINOS shield is raised as soon as it is charged."""

from ...crew.hooks import BaseClues, BaseTactics
from ...rules.events import BLASTS
from ...rules.sheets import SCENARIO
from .rules import Shields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...crew.guess import Guess
    from ...crew.helm import Helm
    from ...crew.hooks import Thought
    from ...crew.tracker import Tracker
    from ...rules.events import Event


class Clues(BaseClues):
    kinds = ("absorbed",)

    def __init__(self, tracker: "Tracker", scenario: "Any") -> None:
        super().__init__(tracker, scenario)
        if tracker.is_on_paper:  # either boat: the aid is not told the crews' colours
            tracker.max_hidden_damage = 1

    def learn(self, event: "Event", own: bool) -> None:
        if own and event.kind == "absorbed":
            self.tracker.absorbed_damage = 1
        elif event.kind in BLASTS:
            self.tracker.absorbed_damage = 0


class Tactics(BaseTactics):
    def wish(self, priority: int, enemy: "Guess", own: "Guess") -> int:
        view = self.view
        is_raised = view.public.state(Shields).raised[view.team]
        return SCENARIO if not is_raised and self.can_spare_box(priority, enemy) else priority

    def choose_action(self, helm: "Helm", enemy: "Guess", may_search: bool) -> "Thought":
        if self.is_ready:
            yield self.order("minos")
