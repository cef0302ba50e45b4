"""Asks for confirmation of something that cannot be undone."""

from ... import keys
from ...i18n import msg
from . import palette
from .canvas import Canvas
from .content import Item, ScreenContent, describe_text_screen
from .hints import offer_close
from .page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...i18n import Text
    from ..state import ConsoleState

_QUESTION_MARK = ".####. ##..## ##..## ....## ...##. ..##.. ..##.. ...... ..##.. ..##.."


class Question(Page):
    """Open it as the console's dialog or menu. `on_confirm` has to close it."""

    explanation = msg(
        "This cannot be taken back, so you are asked first. OK does it. BACK does not."
    )

    def __init__(
        self,
        state: "ConsoleState",
        screen_id: str,
        title: "Text",
        text: "Text",
        on_confirm: "Callable[[], None]",
        get_refusal: "Callable[[], Text | None] | None" = None,
    ) -> None:
        """`get_refusal` returns why it can no longer be confirmed, if the game can come to that."""
        super().__init__(state)
        self.screen_id = screen_id
        self._title = title
        self._text = text
        self._on_confirm = on_confirm
        self._get_refusal = get_refusal

    def handle_key(self, key: int) -> bool:
        navigation = self.state.navigation
        if key == keys.OK:
            self._on_confirm()
        elif key == keys.BACK and navigation.menu is self:
            navigation.menu = None
        elif key == keys.BACK:
            navigation.dialog = None
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        canvas.explain_colour(palette.ORANGE, msg("a question waits for your answer"))
        canvas.draw_sprite(5, 3, _QUESTION_MARK, palette.ORANGE)

    def describe_screen(self) -> ScreenContent:
        refusal = self._get_refusal and self._get_refusal()
        if refusal:
            return describe_text_screen(self.screen_id, self._title, refusal, offer_close())
        hints = Item("confirm", msg("OK: yes"), keys.OK), Item("cancel", msg("BACK: no"), keys.BACK)
        return describe_text_screen(self.screen_id, self._title, self._text, hints)


def confirm_command(
    state: "ConsoleState", screen_id: str, title: "Text", text: "Text", command: str
) -> None:
    def send_command() -> None:
        state.navigation.menu = None
        if state.link.snapshot:
            state.commands.send(command)

    state.navigation.menu = Question(state, screen_id, title, text, send_command)


def confirm_ending_game(state: "ConsoleState", command: str) -> None:
    text = msg("Both crews go back to the lobby. The record is kept.")
    confirm_command(state, "confirm_end_game", msg("END THE GAME?"), text, command)
