"""The Archer mines that have not been fired."""

from ...console.ui import palette
from ...console.ui.canvas import Canvas
from ...console.ui.display import BaseDisplay
from ...i18n import msg
from ...rules.state import View
from . import ARCHER_MINE
from .rules import FiredMines


class Display(BaseDisplay):
    colours = ((ARCHER_MINE, palette.FEATURE),)
    legend = ((palette.FEATURE, msg("an Archer mine, which either crew can fire")),)
    max_blinking_suspects = 256

    def draw(self, canvas: Canvas, view: View, suspects: int) -> None:
        for cell in view.public.state(FiredMines).cells:
            canvas.draw_dot(cell, palette.SUSPECT if suspects >> cell & 1 else palette.SEA)
