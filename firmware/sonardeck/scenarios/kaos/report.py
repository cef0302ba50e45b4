"""The KAOS mines, in a replay and a debrief."""

from ...i18n import msg
from ...rules import Game
from ...rules.state import View
from ..reporting import BaseReport, Thing, cell_names
from .rules import get_laid_mines


class Report(BaseReport):
    legend = (("X", "KAOS mine"),)

    def of_a_boat(self, view: View) -> dict[str, object]:
        return (
            {"kaos_mines": cell_names(get_laid_mines(view))} if view.system is self.scenario else {}
        )

    def get_letters(self, view: View) -> dict[int, str]:
        return dict.fromkeys(get_laid_mines(view), "X")

    def secret_things(self, game: Game) -> list[Thing]:
        views = [game.view(team) for team in range(2)]
        return [
            Thing("kaos", msg("KAOS mine"), cell, view.team)
            for view in views
            for cell in get_laid_mines(view)
        ]
