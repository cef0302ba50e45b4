"""The three zones."""

from ...console.ui import palette
from ...console.ui.display import BaseDisplay
from ...i18n import Text, msg
from ...rules.state import View
from . import ZONES


class Display(BaseDisplay):
    colours = tuple(zip(ZONES, palette.ZONES))
    legend = (
        (palette.RED_ZONE, msg("the red zone, which strains mine and torpedo")),
        (palette.GREEN_ZONE, msg("the green zone, which strains drone and sonar")),
        (palette.YELLOW_ZONE, msg("the yellow zone, which strains silence")),
    )

    def status(self, view: View) -> Text:
        zone = ZONES.find(self.chart.grid[view.boat.at])
        return "" if zone < 0 else (msg("Red zone"), msg("Green zone"), msg("Yellow zone"))[zone]
