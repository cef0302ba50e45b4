"""A player at a virtual console, who presses its keys and reads its LEDs and its screen."""

from sonardeck.console.ui import palette
from sonardeck.console.ui.content import Item, Row, ScreenContent
from sonardeck.console.ui.oled import BARRED, COLUMNS, INVERSE, LINES, RULED
from sonardeck.keys import EXPLAIN, LEGENDS, TOUCH
from sonardeck.rules.cells import format_cell

from .table import Board, Table

_MAX_VALUE_COUNT = 64  # of one row
_IDLE_TICK_US = 20_000
_NO_SCREEN = ScreenContent("", "")


def get_plain_lines(board: Board) -> list[str]:
    """Return the OLED's text without its styles. It is for people: select by id in programs."""
    lines = board.console.oled.lines if board.console else [""] * LINES
    return [line.lstrip(INVERSE + RULED + BARRED)[:COLUMNS].rstrip() for line in lines]


def list_items(screen: ScreenContent) -> list[Item]:
    """Return the items of the body and the prompt, in reading order."""
    items: list[Item] = []
    for line in list(screen.body) + list(screen.prompt):
        items += [line] if isinstance(line, Item) else list(line)
    return [item for item in items if item.id]


class Player:
    def __init__(self, table: Table, board: Board) -> None:
        self.table = table
        self.board = board

    def press(self, legends: str) -> None:
        """Press keys such as "N N OK", each when the previous one has had its effect.

        "EXPLAIN" holds MENU down, and "START" stands for `start_game`.
        """
        for legend in legends.split():
            if legend == "START":
                self.start_game()
                continue
            key = EXPLAIN if legend == "EXPLAIN" else LEGENDS.index(legend)
            if self.would_ignore_key(key):
                while self.would_ignore_key(key):
                    self.table.tick(_IDLE_TICK_US)
                self.table.settle()
            self.board.keys.press(key)
            self.table.settle()

    def tap(self, pixel: int) -> None:
        """Tap an LED, as a player can in a browser."""
        self.board.keys.press(TOUCH + pixel)
        self.table.settle()

    def start_game(self) -> None:
        """In a lobby where all the others are ready: get ready, start, and wait for the game."""
        self.press("OK TORPEDO")
        self.wait_for_countdown()

    def wait_for_countdown(self) -> None:
        self.table.wait_until(lambda: self.screen.id != "countdown", tick_us=_IDLE_TICK_US)
        self.table.settle()

    def would_ignore_key(self, key: int) -> bool:
        """Return whether the console would ignore `key`, as a second tap or on a new page."""
        return self.board.console is not None and self.board.console.would_ignore_key(key)

    # The screen as data.

    @property
    def screen(self) -> ScreenContent:
        return self.board.content or _NO_SCREEN

    @property
    def items(self) -> dict[str, Item]:
        """The screen's items, by id."""
        return {item.id: item for item in list_items(self.screen)}

    @property
    def offered_keys(self) -> list[str]:
        """The legends of the keys that the screen offers."""
        return [LEGENDS[key] for item in list_items(self.screen) for key in item.keys]

    @property
    def selected_row(self) -> Row:
        return self.screen.rows[self.screen.selected_index]

    def select_row(self, row_id: str) -> str:
        """Go down a list to the row with this id, and return its value as the screen shows it."""
        row_ids = [row.id for row in self.screen.rows]
        for _ in row_ids:
            if self.selected_row.id == row_id and self.board.console:
                return self.board.console.state.layout.format(self.selected_row.value)
            self.press("S")
        raise LookupError(f"screen {self.screen.id!r} has no row {row_id!r}, only {row_ids}")

    def set_row_value(self, row_id: str, value_id: str) -> None:
        """Change a list's row until it has the value with this id."""
        for _ in range(_MAX_VALUE_COUNT):
            self.select_row(row_id)
            if self.selected_row.value_id == value_id:
                return
            self.press("E")
        raise LookupError(f"row {row_id!r} has no value {value_id!r}")

    # The screen as a person reads it, for assertions and error messages.

    @property
    def lines(self) -> list[str]:
        return get_plain_lines(self.board)

    @property
    def title(self) -> str:
        return self.lines[0]

    @property
    def text(self) -> str:
        """The whole OLED as one line, so that wrapped sentences can be found in it."""
        return " ".join(" ".join(self.lines).split())

    # The panel.

    def get_lit_pixels(self, colour: int) -> list[int]:
        """Return the pixels that have `colour` at this instant."""
        return [pixel for pixel, value in enumerate(self.board.panel.pixels) if value == colour]

    def get_cells_in_colour(self, colour_name: str) -> list[str]:
        """Return the chart cells that take this colour during one whole blink, after any Stop!."""
        console = self.board.console
        self.table.wait_until(lambda: not (console and console.state.sound.has_stop), 2000, 20_000)
        pixels: set[int] = set()
        for _ in range(9):
            for shade in palette.get_shades(palette.find_colour(colour_name)):
                pixels.update(self.get_lit_pixels(shade))
            self.table.run(60, 20_000)
        return [format_cell(pixel) for pixel in sorted(pixels) if pixel % 16 < 15 and pixel < 240]
