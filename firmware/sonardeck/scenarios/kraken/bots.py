"""The KRAKEN missile is fired only when the enemy has one or two candidate cells."""

from ...crew.hooks import BaseTactics
from ...rules.cells import pack_members

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...crew.guess import Guess
    from ...crew.hooks import Thought

_MAX_TARGET_CELLS = 2


class Tactics(BaseTactics):
    def strike(self, enemy: "Guess") -> "Thought":
        if enemy.count <= _MAX_TARGET_CELLS and self.is_ready:
            cells = pack_members(enemy.cells & self.chart.sea & ~(1 << self.view.boat.at))
            yield self.order("kraken", self.captain.rng.choice(cells)) if cells else None
