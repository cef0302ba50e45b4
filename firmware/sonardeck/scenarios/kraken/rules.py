"""The KRAKEN missile reaches any cell, and does 2 damage by a direct hit alone."""

from ...rules import Game, Order, Setup
from ...rules.cells import around
from ...rules.state import View
from ...rules.system import System


class Rules(System):
    boxes = 6

    def targets(self, view: View, verb: str) -> int:
        return view.setup.chart.sea

    def footprint(self, setup: Setup, cell: int) -> tuple[int, int]:
        return 0, 1 << cell

    def use(self, game: Game, order: Order) -> None:
        (cell,) = order.args
        self.shoot(game, order.team, cell, around(1 << cell))
