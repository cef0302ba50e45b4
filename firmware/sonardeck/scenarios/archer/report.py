"""The Archer mines, in a replay and a debrief."""

from ...i18n import msg
from ...rules.state import Public, View
from ..reporting import BaseReport, Thing
from . import ARCHER_MINE
from .rules import FiredMines


class Report(BaseReport):
    def get_letters(self, view: View) -> dict[int, str]:
        covered = view.boat.route + view.boat.mines
        return {cell: "." for cell in view.public.state(FiredMines).cells if cell not in covered}

    def list_public_things(self, public: Public) -> list[Thing]:
        cells, fired = self.chart.find_marked_cells(ARCHER_MINE), public.state(FiredMines).cells
        return [Thing("archer", msg("Archer mine"), cell) for cell in cells if cell not in fired]
