"""The escorts, in a replay and a debrief."""

from ...i18n import msg
from ...rules import Game
from ...rules.cells import OFF_CHART, format_cell
from ...rules.events import Event
from ...rules.state import View
from ..reporting import BaseReport, Thing
from . import UNITS
from .rules import get_unit_cells


class Report(BaseReport):
    legend = (("H", "helicopter"), ("K", "cruiser"))

    def of_a_boat(self, view: View) -> dict[str, object]:
        cells = [None if cell == OFF_CHART else format_cell(cell) for cell in get_unit_cells(view)]
        return {"escorts": dict(zip(UNITS, cells))}

    def get_letters(self, view: View) -> dict[int, str]:
        return {
            cell: letter for cell, letter in zip(get_unit_cells(view), "HK") if cell != OFF_CHART
        }

    def secret_things(self, game: Game) -> list[Thing]:
        return [
            Thing(unit, name, cell, team)
            for team in range(2)
            for unit, name, cell in zip(
                UNITS, (msg("helicopter"), msg("cruiser")), get_unit_cells(game.view(team))
            )
            if cell != OFF_CHART
        ]

    def is_highlight(self, event: Event) -> bool:
        return event.kind == "sunk"
