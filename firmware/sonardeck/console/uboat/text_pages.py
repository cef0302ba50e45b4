"""Pages of text: a question, and a book to leaf through."""

from ... import keys
from ...i18n import msg
from ..ui.canvas import Canvas
from ..ui.content import BLANK, Item, ScreenContent
from ..ui.page import Page, get_key_heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .solitaire import Solitaire


class Overlay(Page):
    """Its text lies over another page, whose picture stays. BACK returns to that page."""

    def __init__(self, game: "Solitaire") -> None:
        super().__init__(game.state)
        self._game = game
        self._covered_page = game.page

    def handle_key(self, key: int) -> bool:
        if key == keys.BACK:
            self._game.page = self._covered_page
        return True

    def draw(self, canvas: Canvas) -> None:
        self._covered_page.draw(canvas)


class Prompt(Overlay):
    explanation = msg(
        "The game waits for your word. The bottom of the screen names the key that goes ahead.\n"
        "BACK returns, and changes nothing. What is deadly or final takes STOP, and not OK."
    )

    def __init__(
        self, game: "Solitaire", content: ScreenContent, key: int, action: "Callable[[], None]"
    ) -> None:
        super().__init__(game)
        self._content = content
        self._key = key
        self._action = action

    def handle_key(self, key: int) -> bool:
        if key == self._key:
            self._game.page = self._covered_page
            self._action()
        return super().handle_key(key)

    def describe_screen(self) -> ScreenContent:
        return self._content


class Book(Overlay):
    explanation = msg(
        "E or OK turns to the next page, and W to the one before. BACK shuts the book."
    )

    def __init__(
        self, game: "Solitaire", page_count: int, describe_page: "Callable[[int], ScreenContent]"
    ) -> None:
        """`describe_page` gets an index from 0, and leaves the prompt empty."""
        super().__init__(game)
        self._page_count = page_count
        self._describe_page = describe_page
        self._page_index = 0
        self._content = describe_page(0)

    def handle_key(self, key: int) -> bool:
        if key == keys.OK or get_key_heading(key) is not None:
            direction = -1 if get_key_heading(key) in (keys.NORTH, keys.WEST) else 1
            self._page_index = (self._page_index + direction) % self._page_count
            self._content = self._describe_page(self._page_index)
        return super().handle_key(key)

    def describe_screen(self) -> ScreenContent:
        turn = BLANK
        if self._page_count > 1:
            text = msg("W E: {number}/{total}", number=self._page_index + 1, total=self._page_count)
            turn = Item("next", text, keys.WEST, keys.EAST)
        self._content.prompt = [(turn, Item("close", msg("BACK"), keys.BACK))]
        return self._content


def offer_continue() -> Item:
    return Item("confirm", msg("OK: go on"), keys.OK)
