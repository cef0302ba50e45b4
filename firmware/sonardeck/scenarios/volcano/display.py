"""The islands that have risen."""

from ...console.ui import palette
from ...console.ui.canvas import Canvas
from ...console.ui.display import BaseDisplay
from ...rules.state import View
from .rules import Islands


class Display(BaseDisplay):
    def draw(self, canvas: Canvas, view: View, suspects: int) -> None:
        canvas.dots(view.public.state(Islands).risen, palette.ISLAND)
