"""What the pages that suspend play have in common."""

from ...i18n import msg
from ..ui import palette
from ..ui.canvas import Canvas
from ..ui.page import Page


class StandstillPage(Page):
    input_lockout_ms = 1000

    def draw(self, canvas: Canvas) -> None:
        canvas.explain_colour(palette.TARGET, msg("a pause sign, as the game stands still"))
        for column in (4, 9):
            canvas.draw_box(column, 4, 3, 8, palette.TARGET)
