"""The whirlpools, and the access point once it is known."""

from ...console.ui import palette
from ...console.ui.canvas import Canvas
from ...console.ui.display import BaseDisplay
from ...i18n import Text, msg
from ...rules.cells import OFF_CHART, format_cell
from ...rules.state import View
from . import WHIRLPOOL
from .rules import get_access_point


class Display(BaseDisplay):
    colours = ((WHIRLPOOL, palette.LANDMARK),)
    legend = (
        (palette.LANDMARK, msg("a whirlpool")),
        (palette.BLINKING | palette.GREEN, msg("the access point")),
    )

    def draw_over_route(self, canvas: Canvas, view: View) -> None:
        if get_access_point(view) != OFF_CHART:
            canvas.draw_blinking_dot(get_access_point(view), palette.GREEN)

    def status(self, view: View) -> Text:
        if self.chart.grid[view.boat.at] == WHIRLPOOL:
            return msg("Safe in the whirlpool")
        if get_access_point(view) != OFF_CHART:
            return msg("Race to {cell}", cell=format_cell(get_access_point(view)))
        is_hurt = view.public.damage[1 - view.team]
        return msg("Hack in their sector") if is_hurt else msg("Hit them, then hack")
