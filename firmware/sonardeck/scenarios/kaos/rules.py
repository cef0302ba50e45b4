"""The KAOS mine is a yellow one. Its blast does 1 damage along its row and column, up to an island.

Events: `kaos` as one is laid, and a `scenario` blast of its owner's for each that goes off.
"""

from ...i18n import Text, msg, msg_template
from ...rules import Game, Order, Setup
from ...rules.cells import WIDTH, around, format_cell, has_bit, make_cell_set, members, rays
from ...rules.legality import format_cell_refusal, get_busy_refusal, get_mine_refusal
from ...rules.sheets import SCENARIO
from ...rules.state import State, View
from ...rules.system import System


class Mines(State):
    scenario = "kaos"

    def __init__(self) -> None:
        self.cells: list[int] = []


def get_laid_mines(view: View) -> list[int]:
    return view.boat.state(Mines).cells


def get_blast_lines(setup: Setup, cell: int) -> int:
    return rays(cell, WIDTH, setup.chart.sea) | 1 << cell


class Rules(System):
    obstacle = msg_template("{location} is your own KAOS mine")
    boat_state = Mines

    def get_closed_cells(self, view: View) -> int:
        return make_cell_set(get_laid_mines(view))

    def can_call_stop(self, view: View) -> bool:
        return bool(get_laid_mines(view))

    def moment_refusal(self, view: View, verb: str) -> Text | None:
        if verb == "kaos" or view.team not in self.teams:
            return super().moment_refusal(view, "kaos")
        return get_busy_refusal(view) or (
            None if get_laid_mines(view) else msg("You have no KAOS mine laid")
        )

    def targets(self, view: View, verb: str) -> int:
        if verb == "trigger":
            return self.get_closed_cells(view)
        position = view.boat.at
        neighbours = members(around(1 << position) & view.setup.chart.sea)
        return make_cell_set(
            [cell for cell in neighbours if not get_mine_refusal(view, position, cell)]
        )

    def explain_invalid_target(self, view: View, verb: str, cell: int) -> Text | None:
        if verb == "trigger":
            return msg("{location} is not a KAOS mine of yours", location=format_cell(cell))
        return format_cell_refusal(get_mine_refusal(view, view.boat.at, cell), cell)

    def footprint(self, setup: Setup, cell: int) -> tuple[int, int]:
        return get_blast_lines(setup, cell), 0

    def play(self, game: Game, order: Order) -> None:
        if order.verb == "kaos":
            super().play(game, order)
        elif game.try_use_system(order.team, SCENARIO, "detonate"):
            (cell,) = order.args
            self._detonate_chain(game, order.team, 1 << cell)

    def use(self, game: Game, order: Order) -> None:
        (cell,) = order.args
        get_laid_mines(game.view(order.team)).append(cell)
        game.emit_event(order.team, "kaos")

    def after_order(self, game: Game, order: Order) -> None:
        """Destroy or detonate the KAOS mines that a torpedo reaches, like any other mine."""
        if game.has_emitted("torpedo"):
            (target,) = order.args
            for owner in self.teams:
                if target in get_laid_mines(game.view(owner)):
                    get_laid_mines(game.view(owner)).remove(target)
                    game.emit_event(owner, "lost", target)
            self._detonate_chain(game, order.team, around(1 << target))

    def _detonate_chain(self, game: Game, team: int, area: int) -> None:
        """Detonate the KAOS mines in `area` in turn, `team`'s first, and then those that they
        reach.
        """
        while game.winner is None:
            mines = [
                (owner, cell)
                for owner in (team, 1 - team)
                for cell in get_laid_mines(game.view(owner))
            ]
            reached = [(owner, cell) for owner, cell in mines if has_bit(area, cell)]
            if not reached:
                return
            owner, cell = reached[0]
            get_laid_mines(game.view(owner)).remove(cell)
            lines = get_blast_lines(game.setup, cell)
            area |= lines
            self.shoot(game, owner, cell, lines | around(1 << cell))
            if game.winner is None:
                game.detonate_mines(owner, lines)
