"""The panel's dice and close-ups. Art is one number to a row, with its low bit on the right."""

from ..ui import palette
from ..ui.canvas import Canvas
from .sea import SIZE

DIE_SIZE = 7
_HORIZON = 11

_PIPS = (0o020, 0o401, 0o421, 0o505, 0o525, 0o555)  # an octal digit to a row
_DIGITS = (0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717)

FREIGHTER = (
    0b0001100000000000,
    0b0000010000000000,
    0b0000001100000000,
    0b0000001100000000,
    0b0000111111000000,
    0b1100111111000011,
    0b1111111111111110,
    0b0111111111111100,
)
U_BOAT = (
    0b0000000010000000,
    0b0000000010000000,
    0b0000001111000000,
    0b0000001111001100,
    0b0011111111111111,
    0b1111111111111110,
    0b1001111111111000,
)


def draw_die(canvas: Canvas, left: int, top: int, face: int, sides: int, colour: int) -> None:
    """A six-sided die has pips, and a larger one a number."""
    if sides == 6:
        canvas.draw_box(left, top, DIE_SIZE, DIE_SIZE, colour)
        _draw_grid(canvas, left + 1, top + 1, _PIPS[face - 1], 3, 2, palette.OFF)
        return
    canvas.draw_box(left, top, DIE_SIZE, DIE_SIZE, palette.OFF)
    digits = str(face)
    for index, digit in enumerate(digits):
        start = left + 4 * index + (2 if len(digits) == 1 else 0)
        _draw_grid(canvas, start, top + 1, _DIGITS[int(digit)], 5, 1, colour)


def draw_close_up(
    canvas: Canvas, bitmap: tuple[int, ...], colour: int, row_offset: int = 0
) -> None:
    """Draw a vessel on the horizon, or `row_offset` rows lower."""
    canvas.draw_box(0, _HORIZON, SIZE, SIZE - _HORIZON, palette.SEA)
    canvas.draw_box(0, _HORIZON, SIZE, 1, palette.DARK_BLUE)
    for row, bits in enumerate(bitmap, _HORIZON + 1 - len(bitmap) + row_offset):
        if row < SIZE:
            lit = [row * SIZE + column for column in range(SIZE) if bits << column & 0x8000]
            canvas.dots(lit, colour if row <= _HORIZON else palette.DIM)


def _draw_grid(
    canvas: Canvas, left: int, top: int, bitmap: int, rows: int, pitch: int, colour: int
) -> None:
    for index in range(3 * rows):
        if bitmap >> 3 * rows - 1 - index & 1:
            canvas.draw_dot((top + index // 3 * pitch) * SIZE + left + index % 3 * pitch, colour)
