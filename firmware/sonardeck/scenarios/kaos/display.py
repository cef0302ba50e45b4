"""The boat's own KAOS mines."""

from ...console.ui import palette
from ...console.ui.canvas import Canvas
from ...console.ui.display import BaseDisplay
from ...i18n import msg
from ...rules.state import View
from .rules import get_laid_mines


class Display(BaseDisplay):
    legend = ((palette.SECRET, msg("our KAOS mine")),)

    def draw(self, canvas: Canvas, view: View, suspects: int) -> None:
        canvas.dots(get_laid_mines(view), palette.SECRET)
