"""Reads text back from OLED pixels, for the emulator and the tests of the rendering."""

from sonardeck.console.ui.font import GLYPH_WIDTH, build_glyph_columns, list_characters
from sonardeck.console.ui.oled import COLUMNS

_FONT = bytes(build_glyph_columns())
_GLYPHS = {
    _FONT[offset : offset + GLYPH_WIDTH]: character
    for offset, character in zip(range(0, len(_FONT), GLYPH_WIDTH), list_characters())
}


def read_page(page: bytes) -> str:
    """Return the text that one page of OLED pixels spells."""
    if page[1] == 0xFF:  # inverse
        page = bytes(column ^ 0xFF for column in page)
    offsets = range(2, 2 + COLUMNS * (GLYPH_WIDTH + 1), GLYPH_WIDTH + 1)
    return "".join(_GLYPHS[page[offset : offset + GLYPH_WIDTH]] for offset in offsets).rstrip()
