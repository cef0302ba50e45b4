"""The escorts on the chart."""

from ...console.ui import palette
from ...console.ui.canvas import Canvas
from ...console.ui.display import BaseDisplay
from ...i18n import Text, msg
from ...rules.cells import OFF_CHART, has_bit
from ...rules.state import View
from . import UNIT_NAMES
from .rules import get_unit_cells


class Display(BaseDisplay):
    legend = (
        (palette.AIRCRAFT, msg("our helicopter")),
        (palette.SHIP, msg("our cruiser")),
    )

    def draw_over_route(self, canvas: Canvas, view: View) -> None:
        for cell, colour in zip(get_unit_cells(view), palette.CRAFT):
            if cell != OFF_CHART:
                canvas.draw_dot(cell, colour)

    def describe_losses(self, view: View, blast: int) -> list[Text]:
        afloat = [
            (name, cell)
            for name, cell in zip(UNIT_NAMES, get_unit_cells(view))
            if cell != OFF_CHART
        ]
        return [
            msg("Hits our {escort}", escort=name) for name, cell in afloat if has_bit(blast, cell)
        ]
