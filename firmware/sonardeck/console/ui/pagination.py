"""Splits a text that is too long for one screen."""

from ...i18n import mark_verbatim
from .content import ScreenContent, describe_text_screen
from .layout import wrap_text
from .oled import LINES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...i18n import Text
    from .content import Line

BODY_LINES = LINES - 2


def paginate_text(text: str) -> list[str]:
    """Split formatted text into screens. A newline starts one. A sentence that fits stays whole."""
    screens = []
    for paragraph in text.split("\n"):
        screen = ""
        for sentence in paragraph.replace(". ", ".\n").split("\n"):
            if screen and len(wrap_text(screen + " " + sentence)) > BODY_LINES:
                screens.append(screen)
                screen = ""
            lines = wrap_text(screen + " " + sentence)
            while len(lines) > BODY_LINES:
                screens.append(" ".join(lines[:BODY_LINES]))
                lines = lines[BODY_LINES:]
            screen = " ".join(lines)
        screens.append(screen)
    return screens


def describe_paginated_screen(
    screen_id: str, title: "Text", screens: list[str], index: int, hint: "Line"
) -> ScreenContent:
    """Describe one of the screens that `paginate_text` has returned."""
    text, badge = mark_verbatim(screens[index]), f"{index + 1}/{len(screens)}"
    return describe_text_screen(screen_id, title, text, hint, badge=badge)
