"""The picture for the LED panel, in both phases of its blinking."""

from ...native import micropython, ptr8
from ...rules.cells import WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ...i18n import Text
    from ...rules.setup import Setup

    # Each entry has a colour or several, any of them plus palette.BLINKING, and their meaning.
    Legend = Sequence[tuple[int | Sequence[int], Text]]

PIXELS = WIDTH * WIDTH
_BLANK = bytes(PIXELS)

# The areas of the panel that a legend may describe. MAIN_AREA is whatever no other area covers.
MAIN_AREA, BOTTOM_ROW, RIGHT_EDGE, RIGHT_EDGE_ROW_14, ROW_15, TOP_ROW = 0, 1, 2, 3, 4, 5


class Canvas:
    """A pixel's index is row * 16 + column, as a chart's cell is. Later drawing lies on top."""

    def __init__(self) -> None:
        self.lit = bytearray(PIXELS)  # with what blinks
        self.unlit = bytearray(PIXELS)
        self.legends: list[tuple[Legend, int]] = []  # each with the area that it describes
        self.setup: Setup | None = None  # of the chart that is drawn, if any is

    def clear(self) -> None:
        self.lit[:] = self.unlit[:] = _BLANK
        self.legends.clear()
        self.setup = None

    def add_legend(self, legend: "Legend", area: int = MAIN_AREA) -> None:
        """Declare what colours mean in `area`. It is read only when a player asks."""
        self.legends.append((legend, area))

    def explain_colour(self, colours: "int | Sequence[int]", meaning: "Text") -> None:
        self.add_legend(((colours, meaning),))

    def draw_dot(self, pixel: int, colour: int) -> None:
        self.lit[pixel] = self.unlit[pixel] = colour

    def dots(self, pixels: "list[int] | bytearray", colour: int) -> None:
        if pixels:
            _paint_pixels(bytearray(pixels), len(pixels), self.lit, self.unlit, colour)

    def draw_trail(
        self, pixels: "list[int] | bytearray", shades: bytes, blinks: bool = False
    ) -> None:
        """Paint a route, newest pixel last, in equal runs of `shades`, brightest first."""
        run_length = (len(pixels) - 1) // len(shades) + 1
        unlit = self.lit if blinks else self.unlit
        _paint_trail(bytearray(pixels), len(pixels), bytearray(shades), run_length, self.lit, unlit)

    def draw_blinking_dot(self, pixel: int, colour: int) -> None:
        """Make the pixel alternate between `colour` and its present colour."""
        self.lit[pixel] = colour

    def fill_pixels(self, pixels: int, colour: int, blinking: bool = False) -> None:
        """Paint a set of pixels, which has a bit for each."""
        if pixels:
            bits: Any = pixels.to_bytes(PIXELS // 8, "little")
            _paint_set(bits, self.lit, self.lit if blinking else self.unlit, colour)

    def draw_masked(self, mask: int, pixels: bytearray, column_offset: int, colour: int) -> None:
        """Paint `column_offset` to the right of each of `pixels` whose bit is set in `mask`."""
        if mask:
            _paint_masked(mask, pixels, column_offset, self.lit, self.unlit, colour)

    def draw_box(self, column: int, row: int, width: int, height: int, colour: int) -> None:
        _paint_box(self.lit, self.unlit, row * WIDTH + column, width, height, colour)

    def draw_sprite(self, column: int, row: int, bitmap: str, colour: int) -> None:
        """Draw rows of `#` and `.`, with spaces between the rows."""
        codes: Any = bitmap.encode()
        _paint_bitmap(codes, len(bitmap), row * WIDTH + column, self.lit, self.unlit, colour)


@micropython.viper
def _paint_pixels(pixels: ptr8, count: int, lit: ptr8, unlit: ptr8, colour: int) -> object:
    for index in range(count):
        lit[pixels[index]] = colour
        unlit[pixels[index]] = colour
    return None


@micropython.viper
def _paint_trail(
    pixels: ptr8, count: int, shades: ptr8, run_length: int, lit: ptr8, unlit: ptr8
) -> object:
    # The oldest goes first, so that where a route crosses itself the newer part shows.
    shade = 0
    remaining = count
    while remaining > run_length:
        remaining -= run_length
        shade += 1
    for index in range(count):
        lit[pixels[index]] = shades[shade]
        unlit[pixels[index]] = shades[shade]
        remaining -= 1
        if remaining == 0:
            remaining = run_length
            shade -= 1
    return None


@micropython.viper
def _paint_set(bits: ptr8, lit: ptr8, unlit: ptr8, colour: int) -> object:
    for index in range(32):
        byte = bits[index]
        pixel = index * 8
        while byte:
            if byte & 1:
                lit[pixel] = colour
                unlit[pixel] = colour
            byte >>= 1
            pixel += 1
    return None


@micropython.viper
def _paint_masked(
    mask: int, pixels: ptr8, column_offset: int, lit: ptr8, unlit: ptr8, colour: int
) -> object:
    index = 0
    while mask >> index:
        if mask >> index & 1:
            lit[pixels[index] + column_offset] = colour
            unlit[pixels[index] + column_offset] = colour
        index += 1
    return None


@micropython.viper
def _paint_box(lit: ptr8, unlit: ptr8, corner: int, width: int, height: int, colour: int) -> object:
    for row in range(height):
        for column in range(width):
            pixel = corner + row * 16 + column & 255  # viper checks no bounds
            lit[pixel] = colour
            unlit[pixel] = colour
    return None


@micropython.viper
def _paint_bitmap(
    bitmap: ptr8, length: int, corner: int, lit: ptr8, unlit: ptr8, colour: int
) -> object:
    pixel = corner
    for index in range(length):
        if bitmap[index] == 35:  # "#"
            lit[pixel & 255] = colour
            unlit[pixel & 255] = colour
        pixel += 1
        if bitmap[index] == 32:  # a space
            corner += 16
            pixel = corner
    return None
