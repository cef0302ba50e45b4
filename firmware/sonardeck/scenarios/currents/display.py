"""The currents, each brighter at its downstream end."""

from ...console.ui import palette
from ...console.ui.display import BaseDisplay
from ...i18n import Text, msg
from ...rules.cells import reverse_heading, shift_cells
from ...rules.names import HEADING_NAMES
from ...rules.scenario import Scenario
from ...rules.setup import Setup
from ...rules.state import View
from . import CURRENTS


class Display(BaseDisplay):
    colours = ((CURRENTS, palette.SHOAL),)
    legend = (
        (palette.SHOAL, msg("a current")),
        (palette.LANDMARK, msg("the end that it flows to")),
    )

    def __init__(self, setup: Setup, scenario: Scenario) -> None:
        super().__init__(setup, scenario)
        ends = 0
        for heading, symbol in enumerate(CURRENTS):
            cells = setup.chart.get_area(symbol)
            ends |= cells & ~shift_cells(cells, reverse_heading(heading))
        self.layers.append((ends, palette.LANDMARK))

    def status(self, view: View) -> Text:
        heading = CURRENTS.find(self.chart.grid[view.boat.at])
        return "" if heading < 0 else msg("Current sets {heading}", heading=HEADING_NAMES[heading])
