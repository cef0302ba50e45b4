"""The ASGARD torpedo runs straight for up to six cells, and does 2 damage on or beside its mark."""

from ...i18n import Text, msg
from ...rules import Game, Order, Setup
from ...rules.cells import around, format_cell, rays
from ...rules.legality import format_cell_refusal, get_terrain_refusal, water
from ...rules.state import View
from ...rules.system import System

ASGARD_CELLS = 6


class Rules(System):
    boxes = 6

    def targets(self, view: View, verb: str) -> int:
        return rays(view.boat.at, ASGARD_CELLS, water(view))

    def explain_invalid_target(self, view: View, verb: str, cell: int) -> Text | None:
        if cell == view.boat.at:
            return msg("{location} is your own boat", location=format_cell(cell))
        return format_cell_refusal(get_terrain_refusal(view, cell), cell) or msg(
            "{location} is not in a clear, straight line of {count} cells",
            location=format_cell(cell),
            count=ASGARD_CELLS,
        )

    def footprint(self, setup: Setup, cell: int) -> tuple[int, int]:
        return 0, around(1 << cell) & setup.chart.cells

    def use(self, game: Game, order: Order) -> None:
        (cell,) = order.args
        self.shoot(game, order.team, cell, around(1 << cell))
