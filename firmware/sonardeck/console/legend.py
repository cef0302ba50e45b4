"""Resolves a picture's legends into its lights, for the explain key and the browser."""

from ..i18n import msg
from .ui import palette
from .ui.canvas import MAIN_AREA, PIXELS, Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..i18n import Text
    from .ui.canvas import Legend

# Both are in the order of canvas.py's areas.
AREA_NAMES = (
    "",
    msg("Bottom row"),
    msg("Right edge"),
    msg("Right edge, row 14"),
    msg("Row 15"),
    msg("Top row"),
)
_AREA_PIXELS = ((), range(240, 255), range(15, 208, 16), (223,), range(224, 240), range(16))


class Light:
    """What some colours mean, steady or blinking, in one area of the panel."""

    def __init__(self, area: int, colours: list[int], blinks: bool, meaning: "Text") -> None:
        self.area = area
        self.colours = colours
        self.blinks = blinks
        self.meaning = meaning


def get_declared_lights(legends: "Sequence[tuple[Legend, int]]") -> list[Light]:
    """A light that is declared twice is listed once."""
    lights, seen = [], []
    for legend, area in legends:
        for entry in legend:
            if (area, entry) not in seen:
                seen.append((area, entry))
                colours, meaning = entry
                colours = (colours,) if isinstance(colours, int) else colours
                shades: list[int] = []
                for colour in colours:
                    shades += list(palette.get_shades(colour & ~palette.BLINKING))
                lights.append(Light(area, shades, colours[0] >= palette.BLINKING, meaning))
    return lights


def find_drawn_colours(canvas: Canvas, lights: list[Light]) -> set[tuple[int, int, bool]]:
    """Return each (area, colour, blinks) that is on `canvas`, whether `lights` has it or not."""
    pixel_areas = bytearray(PIXELS)  # a list would need a large free block of the heap
    for area in sorted({light.area for light in lights} - {MAIN_AREA}):
        for pixel in _AREA_PIXELS[area]:
            pixel_areas[pixel] = area
    drawn = set()
    for area, lit, unlit in zip(pixel_areas, canvas.lit, canvas.unlit):
        if unlit != palette.OFF:
            drawn.add((area, unlit, False))
        if lit not in (unlit, palette.OFF):
            drawn.add((area, lit, True))
    return drawn


def get_visible_lights(canvas: Canvas) -> list[Light]:
    """Return the lights that are on `canvas` now, in the order of their areas."""
    lights = get_declared_lights(canvas.legends)
    drawn = find_drawn_colours(canvas, lights)
    for light in lights:
        light.colours = [
            colour for colour in light.colours if (light.area, colour, light.blinks) in drawn
        ]
    areas = range(len(AREA_NAMES))
    return [light for area in areas for light in lights if light.area == area and light.colours]
