"""For a scenario's orders that are about the boat's gauges."""

from ...i18n import msg
from ...rules.cells import WIDTH
from ...table.options import PLOT
from ...table.seats import MATE
from ..stations.mate import MatePage, get_gauge_corner
from ..ui import palette
from ..ui.canvas import Canvas
from ..ui.drawing import draw_status
from .choice import Choice


class GaugeChoice(Choice):
    def draw_gauges(self, canvas: Canvas, systems: list[int]) -> None:
        """Draw the gauges, with a blinking bar along each of `systems`."""
        if self.state.may_see_sheet(MATE, PLOT):
            MatePage(self.state).draw(canvas)
        else:
            draw_status(canvas, self.state)
        canvas.explain_colour(palette.BLINKING | palette.BLUE, msg("the gauge that is picked"))
        for system in systems:
            column, row = get_gauge_corner(system)
            bar = (1 << max(1, self.state.view.boxes[system])) - 1
            canvas.fill_pixels(bar << (row + 1) * WIDTH + column, palette.BLUE, blinking=True)
