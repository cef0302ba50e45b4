"""Draws what a virtual console shows: its panel, labelled like the bezel, beside its OLED."""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, PngImagePlugin

from sonardeck.console.ui.font import FIRST_CODE, GLYPH_WIDTH, build_glyph_columns
from sonardeck.rules.cells import COLUMNS, WIDTH
from sonardeck_sim.errors import CommandError
from sonardeck_sim.output import write_output
from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.table import Board

PITCH = 14  # pixels from one LED to the next
ZOOM = 2  # of the OLED
MARGIN = 18
CASE_COLOUR, UNLIT_COLOUR, LABEL_COLOUR, OLED_COLOUR = "#20242a", "#000000", "#9aa4b0", "#cfeaff"

_SOFTWARE = "Sonardeck"  # marks a file as ours, and so as replaceable
_FONT = build_glyph_columns()
_PANEL_SIZE = WIDTH * PITCH
_OLED_WIDTH, _OLED_HEIGHT = 128 * ZOOM, 64 * ZOOM
_OLED_LEFT, _OLED_TOP = 2 * MARGIN + _PANEL_SIZE, MARGIN + (_PANEL_SIZE - _OLED_HEIGHT) // 2


def save_picture(player: Player, path: Path) -> None:
    """Write a PNG, after any Stop! flash and with the blinking LEDs lit. Raises CommandError."""
    if path.is_file() and not _is_console_picture(path):
        raise CommandError(f"{path}: this exists and is no picture of a console; use a new name")
    if console := player.board.console:
        player.table.wait_until(lambda: not console.state.sound.has_stop)
        player.table.wait_until(lambda: console.blink_ms in range(100, 200))
    player.table.settle()
    metadata, png = PngImagePlugin.PngInfo(), BytesIO()
    metadata.add_text("Software", _SOFTWARE)
    render_console(player.board).save(png, "PNG", optimize=True, pnginfo=metadata)
    write_output(path, png.getvalue(), can_replace=_is_console_picture)


def _is_console_picture(path: Path) -> bool:
    try:
        with Image.open(path) as image:
            return image.info.get("Software") == _SOFTWARE
    except OSError:
        return False


def render_console(board: Board) -> Image.Image:
    image = Image.new(
        "RGB", (_OLED_LEFT + _OLED_WIDTH + MARGIN, _PANEL_SIZE + 2 * MARGIN), CASE_COLOUR
    )
    draw = ImageDraw.Draw(image)
    _draw_panel(draw, board.panel.to_rgb())
    _draw_oled(draw, board.screen.pages)
    return image.convert("P", palette=Image.Palette.ADAPTIVE)


def _draw_panel(draw: ImageDraw.ImageDraw, rgb: bytes) -> None:
    draw.rectangle(
        (MARGIN - 1, MARGIN - 1, MARGIN + _PANEL_SIZE, MARGIN + _PANEL_SIZE), UNLIT_COLOUR
    )
    for led_index in range(WIDTH * WIDTH):
        x, y = MARGIN + led_index % WIDTH * PITCH, MARGIN + led_index // WIDTH * PITCH
        colour = tuple(rgb[3 * led_index : 3 * led_index + 3])
        draw.rounded_rectangle((x + 1, y + 1, x + PITCH - 2, y + PITCH - 2), 2, colour)
    for index, letter in enumerate(COLUMNS):
        offset, row = MARGIN + index * PITCH + 4, str(index + 1)
        _draw_label(draw, offset, MARGIN - 11, letter)
        _draw_label(draw, MARGIN - 3 - (GLYPH_WIDTH + 1) * len(row), offset, row)


def _draw_oled(draw: ImageDraw.ImageDraw, pages: list[bytes]) -> None:
    right, bottom = _OLED_LEFT + _OLED_WIDTH, _OLED_TOP + _OLED_HEIGHT
    draw.rectangle((_OLED_LEFT - 4, _OLED_TOP - 4, right + 3, bottom + 3), UNLIT_COLOUR)
    for index, page in enumerate(pages):
        _draw_columns(draw, _OLED_LEFT, _OLED_TOP + 8 * ZOOM * index, page, ZOOM, OLED_COLOUR)


def _draw_label(draw: ImageDraw.ImageDraw, left: int, top: int, text: str) -> None:
    """Use the console's font, so that the picture does not depend on installed fonts."""
    starts = [(ord(letter) - FIRST_CODE) * GLYPH_WIDTH for letter in text]
    columns = b"\0".join(_FONT[start : start + GLYPH_WIDTH] for start in starts)
    _draw_columns(draw, left, top, columns, 1, LABEL_COLOUR)


def _draw_columns(
    draw: ImageDraw.ImageDraw, left: int, top: int, columns: bytes, zoom: int, colour: str
) -> None:
    for x_offset, column in enumerate(columns):
        for y_offset in range(8):
            if column >> y_offset & 1:
                x, y = left + x_offset * zoom, top + y_offset * zoom
                draw.rectangle((x, y, x + zoom - 1, y + zoom - 1), colour)
