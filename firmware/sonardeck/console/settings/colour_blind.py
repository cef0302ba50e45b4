"""The palette for colour-blind eyes. It is checked for the lack of any one kind of cone."""

from ..ui import palette

# Each colour that differs from the default palette's, with the RGB value of each of its shades.
_OVERRIDES = (
    (palette.DIM, (0x786660,)),
    (palette.BLUE, (0x2498E0,)),
    (palette.ORANGE, (0xFE9C00,)),
    (palette.ISLAND, (0x709892,)),
    (palette.LANDMARK, (0xB6BCCA,)),
    (palette.FEATURE, (0xAA800A,)),
    (palette.ROUTE, (0x1692DA, 0x1C84D0, 0x0A64C6, 0x004AB0)),
    (palette.LEG, (0xFEAE28, 0xEA9C48, 0x86580E)),
    (palette.OLD_LEG, (0x80786E,)),
    (palette.SUSPECT, (0x4E146E,)),
    (palette.MINE, (0xC0504C,)),
    (palette.MINEFIELD, (0x6C2E00,)),
    (palette.PIN, (0xD252E6,)),
    (palette.TARGET, (0xD8B846,)),
    (palette.CURSOR, (0xF2F602,)),
    (palette.BLAST, (0xA68E72,)),
    (palette.RED, (0xE81A30,)),
    (palette.GREEN, (0x60FFB0,)),
    (palette.YELLOW, (0xFEF000,)),
    (palette.RADIATION, (0x844AFC,)),
    (palette.FAINT_RED, (0x56040E,)),
    (palette.FAINT_GREEN, (0x06423A,)),
    (palette.FAINT_YELLOW, (0x5A6C08,)),
    (palette.FAINT_RADIATION, (0x0A0054,)),
    (palette.GREY, (0x949496,)),
    (palette.DARK_BLUE, (0x0038D2,)),
    (palette.LIGHT_BLUE, (0x2AD2E4,)),
    (palette.SHOAL, (0x143E48,)),
    (palette.RED_ZONE, (0x560002,)),
    (palette.GREEN_ZONE, (0x484C50,)),
    (palette.YELLOW_ZONE, (0xA08400,)),
    (palette.AIRCRAFT, (0xFF5892,)),
    (palette.SHIP, (0x6CFC94,)),
    (palette.RUIN, (0x525252,)),
    (palette.SECRET, (0xD2A8FF,)),
)

COLOUR_BLIND = palette.build_palette(_OVERRIDES)
