"""ULYSSES repairs any damage, and gives up the least useful system for it."""

from ...crew.hooks import BaseTactics
from ...rules.scenario import LOST_SYSTEMS
from ...rules.sheets import DRONE, MINE, SCENARIO, SONAR, TORPEDO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...crew.guess import Guess
    from ...crew.helm import Helm
    from ...crew.hooks import Thought

_EXPENDABLE_SYSTEMS = (DRONE, MINE, SCENARIO)  # in the order in which they are given up


class Tactics(BaseTactics):
    def wish(self, priority: int, enemy: "Guess", own: "Guess") -> int:
        view = self.view
        lost = view.get_rule_value(LOST_SYSTEMS, 0)
        priority = SONAR if lost >> priority & 1 else priority
        is_urgent = self.has_system and priority != TORPEDO and view.public.damage[view.team] > 1
        needs_repair = view.public.damage[view.team] and view.count_free_boxes(SCENARIO)
        return (
            SCENARIO
            if needs_repair and (is_urgent or self.can_spare_box(priority, enemy))
            else priority
        )

    def choose_action(self, helm: "Helm", enemy: "Guess", may_search: bool) -> "Thought":
        if self.is_ready:
            lost = self.view.get_rule_value(LOST_SYSTEMS, 0)
            yield self.order(
                "ulysses", next(system for system in _EXPENDABLE_SYSTEMS if not lost >> system & 1)
            )
