"""The area that a pulse can reach."""

from ...console.ui import palette
from ...console.ui.display import BaseDisplay
from ...i18n import Text, msg
from ...rules.state import View
from . import AREA


class Display(BaseDisplay):
    colours = ((AREA, palette.SHOAL),)
    legend = ((palette.SHOAL, msg("where the E.M.P. can hit a boat")),)

    def status(self, view: View) -> Text:
        return msg("On the E.M.P. area!") if self.chart.grid[view.boat.at] == AREA else ""
