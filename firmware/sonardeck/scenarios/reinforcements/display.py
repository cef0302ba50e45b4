"""The bases where crew still waits."""

from ...console.ui import palette
from ...console.ui.canvas import Canvas
from ...console.ui.display import BaseDisplay
from ...i18n import Text, msg
from ...rules.cells import apart, format_cell
from ...rules.names import SHORT_STATION_NAMES
from ...rules.state import View
from ...table.seats import list_stations
from .rules import Crews


class Display(BaseDisplay):
    colours = (("123", palette.FEATURE),)
    legend = ((palette.FEATURE, msg("a base where crew waits")),)
    ashore_page = "Ashore"

    def draw(self, canvas: Canvas, view: View, suspects: int) -> None:
        for station in list_stations(~view.public.state(Crews).ashore[view.team]):
            canvas.dots(self.chart.find_marked_cells(str(station)), palette.ISLAND)

    def status(self, view: View) -> Text:
        """The nearest of the crew."""
        bases = [
            (apart(cell, view.boat.at), cell, station)
            for station in list_stations(view.public.state(Crews).ashore[view.team])
            for cell in self.chart.find_marked_cells(str(station))
        ]
        if not bases:
            return ""
        steps, cell, station = min(bases)
        if steps == 1:
            return msg("SCENARIO: take crew")
        return msg(
            "Fetch {station}: {cell}", station=SHORT_STATION_NAMES[station], cell=format_cell(cell)
        )
