"""Raising the shield."""

from ...console.scenario.choice import Choice
from ...console.ui import palette
from ...console.ui.canvas import Canvas
from ...console.ui.content import Item
from ...console.ui.drawing import draw_status
from ...i18n import msg

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...console.ui.content import Line

_SHIELD = "####### #.....# #..#..# #.###.# #..#..# #.....# .#...#. ..#.#.. ...#..."


class Raise(Choice):
    explanation = msg(
        "MINOS takes 1 off the next blast that would hurt us. The enemy hears it go up."
    )

    def draw(self, canvas: Canvas) -> None:
        canvas.explain_colour(palette.YELLOW, msg("the MINOS shield"))
        canvas.draw_sprite(4, 3, _SHIELD, palette.YELLOW)
        draw_status(canvas, self.state)

    def describe_choice(self) -> "list[Line]":
        return [Item("question", msg("Raise the shield against one blast?"))]
