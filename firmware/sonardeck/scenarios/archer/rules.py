"""Echo: old Archer mines lie on the chart, and either team can fire each of them once."""

from ...i18n import Text, msg
from ...rules import Game, Order
from ...rules.cells import format_cell, make_cell_set
from ...rules.state import State, View
from ...rules.system import System
from . import ARCHER_MINE


class FiredMines(State):
    scenario = "archer"

    def __init__(self) -> None:
        self.cells: list[int] = []


class Rules(System):
    public_state = FiredMines

    def targets(self, view: View, verb: str) -> int:
        return view.setup.chart.get_area(ARCHER_MINE) & ~make_cell_set(
            view.public.state(FiredMines).cells
        )

    def moment_refusal(self, view: View, verb: str) -> Text | None:
        if not self.targets(view, verb):
            return msg("Every Archer mine is spent")
        return super().moment_refusal(view, verb)

    def get_gauge(self, view: View, verb: str) -> int | None:
        return super().get_gauge(view, verb) if self.targets(view, verb) else None

    def explain_invalid_target(self, view: View, verb: str, cell: int) -> Text | None:
        if cell in view.public.state(FiredMines).cells:
            return msg("{location} is a spent Archer mine", location=format_cell(cell))
        return msg("{location} is not an Archer mine", location=format_cell(cell))

    def use(self, game: Game, order: Order) -> None:
        team, (cell,) = order.team, order.args
        game.public.state(FiredMines).cells.append(cell)
        game.detonate_charges(team, "scenario", [(cell, None)])
