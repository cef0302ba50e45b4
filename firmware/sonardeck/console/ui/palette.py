"""The panel's colours, as the eye should see them. The driver applies gamma and brightness.

The colours that share a page must be told apart on real LEDs, where a dim colour has few levels.
The tests check that, by the limits in tests/support/lights.py.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# A colour is an index into the palette. These are literals, so that legends stay in flash.
OFF, WHITE, DIM, BLUE, ORANGE = 0, 1, 2, 3, 4

# Charts.
SEA, ISLAND = 5, 6
LANDMARK = 7  # a cell that a boat may make for
FEATURE = 8  # what a scenario system is aimed at
ROUTE, LEG = 9, 13  # each is the first of its shades
OLD_LEG, SUSPECT, MINE, MINEFIELD, PIN, TARGET, CURSOR, BLAST = 16, 17, 18, 19, 20, 21, 22, 23

# Systems and symbols, each with a faint form, and circuits.
RED, GREEN, YELLOW, RADIATION = 24, 25, 26, 27
FAINT_RED, FAINT_GREEN, FAINT_YELLOW, FAINT_RADIATION = 28, 29, 30, 31
GREY, DARK_BLUE, LIGHT_BLUE = 32, 33, 34

# For any scenario to use.
SHOAL = 35  # any other sea with a rule of its own
RED_ZONE, GREEN_ZONE, YELLOW_ZONE, AIRCRAFT, SHIP, RUIN = 36, 37, 38, 39, 40, 41
SECRET = 42  # a cell that only this crew knows of

# One LED colour each, for the test pattern.
PURE_RED, PURE_GREEN, PURE_BLUE = 43, 44, 45

COLOUR_COUNT = 46
BLINKING = 0x80  # added to a colour in a legend

# Each colour, its name, and the RGB value of each of its shades.
COLOURS = (
    (OFF, "off", (0x000000,)),
    (WHITE, "white", (0xFFFFFF,)),
    (DIM, "dim", (0x424442,)),
    (BLUE, "blue", (0x0098DE,)),
    (ORANGE, "orange", (0xFC9E04,)),
    (SEA, "sea", (0x04102C,)),
    (ISLAND, "island", (0x38924A,)),
    (LANDMARK, "landmark", (0x7A9094,)),
    (FEATURE, "feature", (0xA8806C,)),
    (ROUTE, "route", (0x04ACFF, 0x0292F8, 0x2866B2, 0x144CA8)),
    (LEG, "leg", (0xFFB43E, 0xCA8616, 0x986002)),
    (OLD_LEG, "old leg", (0x645A50,)),
    (SUSPECT, "suspect", (0x480060,)),
    (MINE, "mine", (0xF03440,)),
    (MINEFIELD, "minefield", (0x8E3814,)),
    (PIN, "pin", (0xFF02FC,)),
    (TARGET, "target", (0x986E02,)),
    (CURSOR, "cursor", (0xFEFF30,)),
    (BLAST, "blast", (0xFE8C34,)),
    (RED, "red", (0xF61806,)),
    (GREEN, "green", (0x3CF26C,)),
    (YELLOW, "yellow", (0xF8D80E,)),
    (RADIATION, "radiation", (0xD422FF,)),
    (FAINT_RED, "faint red", (0x540002,)),
    (FAINT_GREEN, "faint green", (0x345C44,)),
    (FAINT_YELLOW, "faint yellow", (0x6C683A,)),
    (FAINT_RADIATION, "faint radiation", (0x400452,)),
    (GREY, "grey", (0x9A9A9C,)),
    (DARK_BLUE, "dark blue", (0x0038FE,)),
    (LIGHT_BLUE, "light blue", (0x3ACADE,)),
    (SHOAL, "shoal", (0x02484E,)),
    (RED_ZONE, "red zone", (0x4A0000,)),
    (GREEN_ZONE, "green zone", (0x044030,)),
    (YELLOW_ZONE, "yellow zone", (0x44460C,)),
    (AIRCRAFT, "aircraft", (0xFF60A4,)),
    (SHIP, "ship", (0x7FE9FF,)),
    (RUIN, "ruin", (0x6E7680,)),
    (SECRET, "secret", (0x38DAC4,)),
    (PURE_RED, "pure red", (0xFF0000,)),
    (PURE_GREEN, "pure green", (0x00FF00,)),
    (PURE_BLUE, "pure blue", (0x0000FF,)),
)

KINDS = (RED, GREEN, YELLOW, RADIATION)
FAINT_KINDS = (FAINT_RED, FAINT_GREEN, FAINT_YELLOW, FAINT_RADIATION)
CIRCUITS = (GREY, DARK_BLUE, LIGHT_BLUE)
TEAMS = (BLUE, YELLOW)
ZONES = (RED_ZONE, GREEN_ZONE, YELLOW_ZONE)
CRAFT = (AIRCRAFT, SHIP)
PRIMARIES = (PURE_RED, PURE_GREEN, PURE_BLUE)
ROUTE_SHADES = bytes(range(ROUTE, LEG))
LEG_SHADES = bytes(range(LEG, OLD_LEG))


def find_colour(name: str) -> int:
    for colour, colour_name, _ in COLOURS:
        if colour_name == name:
            return colour
    raise ValueError(f"the palette has no colour named {name!r}")


def get_shades(colour: int) -> bytes:
    """A route or a leg has several shades, and any other colour has one."""
    return ROUTE_SHADES if colour == ROUTE else LEG_SHADES if colour == LEG else bytes((colour,))


def build_palette(overrides: "Sequence[tuple[int, Sequence[int]]]" = ()) -> bytes:
    """Return red, green and blue for each shade. `overrides` pairs colours with other values."""
    levels = bytearray(3 * COLOUR_COUNT)
    for colour, values in [(colour, values) for colour, _, values in COLOURS] + list(overrides):
        for shade, value in enumerate(values, colour):
            levels[3 * shade : 3 * shade + 3] = value.to_bytes(3, "big")
    return bytes(levels)


PALETTE = build_palette()
