"""The OLED as 8 lines of 21 characters. Only changed lines are sent, one to a step."""

from ...loading import import_temporarily
from ...native import micropython, ptr8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...devices import Screen

LINES, COLUMNS = 8, 21
PAGE_BYTES = 128
FULL_BOX, EMPTY_BOX = "\x7f", "~"  # the font draws these two as boxes
MORE_ABOVE, MORE_BELOW = "^", "`"  # and these two as arrowheads

# One of these may begin a line.
INVERSE = "\x01"
RULED = "\x02"  # if the line is blank, a dotted rule runs along it
BARRED = "\x03"  # a bar runs down its left, as beside the news


def format_gauge(level: int, maximum: int) -> str:
    return FULL_BOX * level + EMPTY_BOX * (maximum - level)


class Oled:
    def __init__(self, screen: "Screen") -> None:
        self._screen = screen
        self._font = import_temporarily("console.ui.font").build_glyph_columns()
        self._page = bytearray(PAGE_BYTES)
        self.lines = [""] * LINES
        self._dirty_lines = 0  # a bit for each line that the display does not show yet
        self.invalidate()

    @property
    def is_busy(self) -> bool:
        return self._dirty_lines != 0

    def invalidate(self) -> None:
        """Send every line again."""
        self._dirty_lines = (1 << LINES) - 1

    def set_lines(self, lines: list[str]) -> None:
        for index in range(LINES):
            line = lines[index] if index < len(lines) else ""
            if line != self.lines[index]:
                self.lines[index] = line
                self._dirty_lines |= 1 << index

    def step(self) -> None:
        for index in range(LINES):
            if self._dirty_lines >> index & 1:
                self._dirty_lines ^= 1 << index
                line = self.lines[index]
                text = bytearray(line.encode())
                xor_mask = 0xFF if line.startswith(INVERSE) else 0
                rule = 0x20 if line == RULED else 0
                _render_line(text, len(text), self._font, self._page, xor_mask, rule)
                if line.startswith(BARRED):
                    self._page[0] = 0xFF
                self._screen.show_page(index, self._page)
                return


@micropython.viper
def _render_line(
    text: ptr8, length: int, font: ptr8, page: ptr8, xor_mask: int, rule: int
) -> object:
    """`text` is `length` bytes of UTF-8. A character that the font lacks is drawn as "?".

    Styles at its start, and characters beyond the last column, are skipped.
    """
    for column in range(128):
        page[column] = xor_mask
    left = 2
    for index in range(length):
        byte = text[index]
        is_style = left == 2 and byte <= 3
        if byte & 0xC0 != 0x80 and left < 128 and not is_style:  # 0x80 continues a character
            glyph = 31
            if byte < 0x80:
                glyph = byte - 32
            elif byte == 0xC3 and text[index + 1] | 0x20 != 0xB7:  # font.EXTRA_LETTERS
                glyph = text[index + 1] - 32
            elif byte == 0xC5 and text[index + 1] | 1 == 0x93:  # the OE ligatures
                glyph = 119 + 32 * (text[index + 1] & 1)
            if glyph >= 0:
                for column in range(5):
                    page[left + column] = font[glyph * 5 + column] ^ xor_mask
            left += 6
    for index in range(22):
        page[1 + index * 6] |= rule
    return None
