"""Mission 4: pulse an enemy that is on the area, and keep off it."""

from ...crew.hooks import BaseClues, BaseTactics, percent
from ...rules.cells import has_bit
from ...rules.chart import SECTOR
from ...rules.sheets import DRONE, GREEN, MINE, RED, SCENARIO, SONAR, TORPEDO
from . import AREA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...crew.captain import CaptainBot
    from ...crew.guess import Guess
    from ...crew.hooks import Thought
    from ...rules.events import Event

_MIN_HIT_PERCENT = 40
_MIN_CHARGE_PERCENT = 30  # the probability that the enemy is on the area
_AREA_COST = 22  # of sailing onto a cell of the area


class Clues(BaseClues):
    has_calls = True
    kinds = ("emp",)

    def learn(self, event: "Event", own: bool) -> None:
        if event.kind == "emp":
            sector, *hits = event.args
            struck = self.chart.get_area(AREA) & self.chart.get_fact_cells(SECTOR, sector)
            self.narrow(struck, hits[self.tracker.target])


class Tactics(BaseTactics):
    def __init__(self, captain: "CaptainBot", scenario: "Any") -> None:
        super().__init__(captain, scenario)
        self._area = self.chart.get_area(AREA)

    def choose_order(self, verb: str, enemy: "Guess") -> "Thought":
        """Drain the colour with less to lose. A torpedo's boxes count double."""
        gauges = self.view.boat.gauges
        red = gauges[MINE] + 2 * gauges[TORPEDO]
        yield self.order(verb, RED if red < gauges[DRONE] + gauges[SONAR] else GREEN)

    def strike(self, enemy: "Guess") -> "Thought":
        if self.is_ready:
            best, best_odds = None, _MIN_HIT_PERCENT - 1
            for sector in range(self.chart.sectors):
                yield None
                struck = self._area & self.chart.get_fact_cells(SECTOR, sector)
                if percent(enemy, struck) > best_odds and not has_bit(struck, self.view.boat.at):
                    best, best_odds = self.order("emp", sector), percent(enemy, struck)
            yield best

    def wish(self, priority: int, enemy: "Guess", own: "Guess") -> int:
        should_charge = (
            self.can_spare_box(priority, enemy)
            and percent(enemy, self._area) >= _MIN_CHARGE_PERCENT
        )
        return SCENARIO if should_charge else priority

    def get_step_cost(self, previous: int, cell: int) -> int:
        return _AREA_COST if has_bit(self._area, cell) else 0
