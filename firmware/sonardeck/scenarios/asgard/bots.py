"""The ASGARD torpedo is fired along a line, which tells the enemy that line."""

from ...crew.hooks import BaseClues, BaseTactics, percent
from ...rules.cells import apart, around, members, rays
from .rules import ASGARD_CELLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...crew.guess import Guess
    from ...crew.hooks import Thought
    from ...rules.events import Event

_MIN_HIT_PERCENT = 55


class Clues(BaseClues):
    def learn(self, event: "Event", own: bool) -> None:
        tracker = self.tracker
        has_system = tracker.setup.outfits[tracker.target].system is self.scenario
        if own and has_system and event.kind == "scenario":
            (cell,) = event.blast_cells
            self.narrow(rays(cell, ASGARD_CELLS, tracker.water))


class Tactics(BaseTactics):
    def strike(self, enemy: "Guess") -> "Thought":
        if self.is_ready:
            best, best_odds = None, _MIN_HIT_PERCENT - 1
            for cell in members(self.scenario.targets(self.view, "asgard") & around(enemy.cells)):
                yield None
                odds = percent(enemy, around(1 << cell))
                if odds > best_odds and apart(cell, self.view.boat.at) > 1:
                    best, best_odds = self.order("asgard", cell), odds
            yield best
