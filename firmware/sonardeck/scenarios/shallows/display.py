"""The shallows, and the ports that the boat has yet to call at."""

from ...console.ui import palette
from ...console.ui.canvas import Canvas
from ...console.ui.display import BaseDisplay
from ...i18n import Text, msg
from ...rules.state import View
from . import PORT, SHALLOWS
from .rules import get_visited_ports


class Display(BaseDisplay):
    colours = ((SHALLOWS, palette.SHOAL), (PORT, palette.FEATURE))
    legend = (
        (palette.SHOAL, msg("shallows")),
        (palette.FEATURE, msg("a port that we have yet to call at")),
    )

    def draw(self, canvas: Canvas, view: View, suspects: int) -> None:
        canvas.dots(get_visited_ports(view, view.team), palette.ISLAND)

    def status(self, view: View) -> Text:
        ours, theirs = get_visited_ports(view, view.team), get_visited_ports(view, 1 - view.team)
        return msg("Ports: we {ours}, they {theirs}", ours=len(ours), theirs=len(theirs))
