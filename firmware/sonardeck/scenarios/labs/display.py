"""The sites, and what is known of each."""

from ...console.ui import palette
from ...console.ui.canvas import Canvas
from ...console.ui.display import BaseDisplay
from ...i18n import Text, msg
from ...rules.state import View
from . import LAB_COUNT, SITE
from .rules import Labs, Sites


class Display(BaseDisplay):
    colours = ((SITE, palette.FEATURE),)
    legend = (
        (palette.FEATURE, msg("a site that may hide a lab")),
        (palette.SECRET, msg("our lab")),
        (palette.RUIN, msg("a destroyed lab")),
    )

    def draw(self, canvas: Canvas, view: View, suspects: int) -> None:
        sites = view.public.state(Sites)
        canvas.dots(sites.empty, palette.ISLAND)
        canvas.dots(sites.destroyed, palette.RUIN)
        canvas.dots(view.boat.state(Labs).cells, palette.SECRET)

    def status(self, view: View) -> Text:
        left = LAB_COUNT - len(view.public.state(Sites).destroyed)
        if view.system is self.scenario:
            return msg("Labs to find: {number}", number=left)
        return msg("Labs to guard: {number}", number=left)
