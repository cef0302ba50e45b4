"""TRIDENT is fired at the enemy's likeliest sector, and gives the same clue as a drone."""

from ...crew.hooks import BaseClues, BaseTactics, percent
from ...rules.chart import SECTOR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...crew.guess import Guess
    from ...crew.helm import Helm
    from ...crew.hooks import Thought
    from ...rules.events import Event

_MIN_HIT_PERCENT = 35


class Clues(BaseClues):
    has_calls = True
    kinds = ("trident",)

    def learn(self, event: "Event", own: bool) -> None:
        if event.kind == "trident" and not own:
            sector, hit = event.args
            self.narrow(self.chart.get_fact_cells(SECTOR, sector), hit)


class Tactics(BaseTactics):
    def choose_action(self, helm: "Helm", enemy: "Guess", may_search: bool) -> "Thought":
        if (
            self.is_ready
            and percent(enemy, self.get_sector_cells(enemy.centre)) >= _MIN_HIT_PERCENT
        ):
            yield self.order("trident", self.chart.get_fact(SECTOR, enemy.centre))
