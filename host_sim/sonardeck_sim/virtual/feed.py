"""The output of one console for a page: what a player at a real one could see and hear."""

from binascii import b2a_base64

from sonardeck.console.ui.canvas import Canvas
from sonardeck.console.ui.content import ScreenContent
from sonardeck.devices import STOP_HERTZ
from sonardeck.rules.cells import WIDTH

from .narration import Narrator
from .player import get_plain_lines
from .screen_description import describe_screen
from .table import Board

STOP_VOLUME = 5  # one above the loudest setting, as on a board
_MAX_DEFERRED_FRAMES = 3


class ConsoleFeed:
    def __init__(self) -> None:
        self._board: Board | None = None
        self._leds: tuple[bytes, bytes] | None = None
        self._phases: tuple[bytes, bytes] | None = None
        self._sectors: list[str] = []
        self._narrator = Narrator()
        self._pages: list[bytes] = []
        self._content: ScreenContent | None = None
        self._description: dict[str, object] | None = None
        self._deferred_frames = 0
        self._is_input_locked: bool | None = None
        self._tone_changes = 0

    def collect_changes(self, board: Board) -> dict[str, object]:
        """Return the output that has changed since the last call."""
        changed: dict[str, object] = {}
        buzzer, console = board.buzzer, board.console
        if board is not self._board:
            self._board, self._tone_changes = board, buzzer.change_count
        if self._leds != (board.panel.pixels, board.panel.palette):
            self._leds = board.panel.pixels, board.panel.palette
            changed["leds"] = _encode_base64(board.panel.to_rgb())
        if console:
            self._add_phases(changed, console.canvas, board.panel.palette)
        elif self._phases:
            self._phases = changed["phases"] = None
        if self._sectors != (sectors := _get_sector_names(board)):
            changed["sectors"] = self._sectors = sectors
        if self._pages != board.screen.pages and not self._should_defer_oled(board):
            self._pages = list(board.screen.pages)
            changed["oled"] = _encode_base64(b"".join(self._pages))
            changed["text"] = get_plain_lines(board)  # for screen readers
        if board.content is not self._content:
            content = self._content = board.content
            description = (
                describe_screen(content, console.state.layout) if content and console else None
            )
            if description != self._description:
                changed["screen"] = description
            self._description = description
        if utterances := self._narrator.collect_utterances(board, self._description):
            changed["narration"] = utterances
        is_input_locked = console is not None and console.is_input_locked
        if is_input_locked != self._is_input_locked:
            changed["deaf"] = self._is_input_locked = is_input_locked
        if self._tone_changes != buzzer.change_count:
            new_tones = buzzer.tones[self._tone_changes - buzzer.change_count :]
            changed["tones"] = [
                (ms, hertz, STOP_VOLUME if hertz == STOP_HERTZ else buzzer.volume)
                for ms, hertz in new_tones
            ]
            self._tone_changes = buzzer.change_count
        return changed

    def _add_phases(self, changed: dict[str, object], canvas: Canvas, palette: bytes) -> None:
        """Add both phases of the blinking as palette indexes, for a page that shows no blinking."""
        pixels = bytes(canvas.lit) + bytes(canvas.unlit)
        if self._phases != (pixels, palette):
            self._phases = pixels, palette
            changed["phases"] = {
                "pixels": _encode_base64(pixels),
                "palette": _encode_base64(palette),
                "chart_size": _get_zoomable_size(canvas),
            }

    def _should_defer_oled(self, board: Board) -> bool:
        """Return whether to skip this frame: the OLED is written line by line, and may mix two
        texts.
        """
        is_writing = board.console is not None and board.console.oled.is_busy
        self._deferred_frames = (
            (self._deferred_frames + 1) % (_MAX_DEFERRED_FRAMES + 1) if is_writing else 0
        )
        return self._deferred_frames > 0


def _encode_base64(data: bytes) -> str:
    return b2a_base64(data, newline=False).decode()


def _get_zoomable_size(canvas: Canvas) -> int:
    """Return the chart's size if only the last row and column are lit outside it, and else 15."""
    size = canvas.setup.chart.size if canvas.setup else WIDTH - 1
    for row in range(WIDTH - 1):
        start, end = row * WIDTH + (size if row < size else 0), (row + 1) * WIDTH - 1
        if any(canvas.lit[start:end]) or any(canvas.unlit[start:end]):
            return WIDTH - 1
    return size


def _get_sector_names(board: Board) -> list[str]:
    """Return the sectors' names in reading order. Empty unless the panel shows a chart."""
    setup = board.console.canvas.setup if board.console else None
    return [setup.format_sector(sector) for sector in range(setup.chart.sectors)] if setup else []
