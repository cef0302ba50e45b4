"""The test pattern. It reads "RGB", upright and in those colours, when the panel is set right."""

from ...i18n import msg
from ..ui import palette
from ..ui.canvas import Canvas

_LETTERS = ("###. #..# ###. #.#. #..#", ".### #... #.## #..# .###", "###. #..# ###. #..# ###.")
_LEGEND = (
    (palette.WHITE, msg("the top left corner")),
    ((palette.PURE_RED, palette.PURE_GREEN, palette.PURE_BLUE), msg("the letters R, G and B")),
    ((palette.RED, palette.GREEN, palette.YELLOW, palette.RADIATION), msg("the game's colours")),
    (
        (palette.FAINT_RED, palette.FAINT_GREEN, palette.FAINT_YELLOW, palette.FAINT_RADIATION),
        msg("their faint forms"),
    ),
)


def draw_pattern(canvas: Canvas) -> None:
    canvas.add_legend(_LEGEND)
    canvas.draw_sprite(0, 0, "#### #... #...", palette.WHITE)  # the top left corner
    for index, letter in enumerate(_LETTERS):
        canvas.draw_sprite(1 + 5 * index, 5, letter, palette.PRIMARIES[index])
    for index in range(4):  # samples of the palette in use
        canvas.draw_box(4 * index, 13, 3, 2, palette.KINDS[index])
        canvas.draw_box(4 * index, 15, 3, 1, palette.FAINT_KINDS[index])
