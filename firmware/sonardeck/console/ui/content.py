"""A screen as data. layout.py fits it to the OLED, and programs select from it by id and key."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, TypeAlias

    from ...i18n import Text
    from .canvas import Legend
    from .news import News

    # One item, which may wrap, or two that stand at the ends of one line.
    Line: TypeAlias = "Item | tuple[Item, Item]"


class Item:
    """One piece of text on a screen."""

    value: "Any" = None  # what the text states, where a program needs it
    is_alert = False
    shorter_texts: "Sequence[Text]" = ()  # tried in turn if `text` is longer than a line

    def __init__(self, item_id: str, text: "Text", *keys: int) -> None:
        """`keys` are those that the text offers."""
        self.id = item_id
        self.text = text
        self.keys = keys

    def with_value(self, value: object) -> "Item":
        self.value = value
        return self

    def with_shorter_texts(self, *texts: "Text") -> "Item":
        self.shorter_texts = texts
        return self

    def as_alert(self) -> "Item":
        self.is_alert = True
        return self


BLANK = Item("", "")


class Row:
    """One row of a list: an action, or a setting with its value."""

    value_id = ""  # of the value that is shown
    is_fixed = False  # a change would be refused, so the page offers none
    note: "Text" = ""  # what its page may say of it while it is selected

    def __init__(
        self,
        row_id: str,
        label: "Text",
        on_change: "Callable[[int], None]",
        value: "Text" = "",
    ) -> None:
        """`on_change` gets +1 for the next value, and -1 for the previous one."""
        self.id = row_id
        self.label = label
        self.on_change = on_change
        self.value = value

    def with_value_id(self, value_id: str) -> "Row":
        self.value_id = value_id
        return self

    def with_note(self, note: "Text") -> "Row":
        self.note = note
        return self


class ScreenContent:
    """From the top: the title; the news, the rows or the body; the note; and the prompt."""

    news: "News | None" = None
    rows: "Sequence[Row]" = ()
    selected_index = 0  # of the rows
    note: "Text" = ""  # what another player has just done, or a remark on the selected row

    # The console adds these to what the page describes.
    error: "Text" = ""  # why the last key did nothing. It covers the lines below the title
    has_dropped_key = False  # a key came too soon, and was ignored. That covers the title
    has_unsaved_file = False
    legends: "Sequence[tuple[Legend, int]]" = ()  # the meaning of each light
    # The layout sets this: the indexes of the rows on the OLED, from the line below the title.
    visible_rows: "Sequence[int]" = ()

    def __init__(
        self,
        screen_id: str,
        title: "Text",
        body: "Sequence[Line]" = (),
        prompt: "Sequence[Line]" = (),
        badge: "Text" = "",
    ) -> None:
        """`prompt` says what is expected and what the keys do. `badge` ends the title's line."""
        self.id = screen_id
        self.title = title
        self.body = body
        self.prompt = prompt
        self.badge = badge


def describe_text_screen(
    screen_id: str, title: "Text", text: "Text", *prompt: "Line", badge: "Text" = ""
) -> ScreenContent:
    return ScreenContent(screen_id, title, (Item("text", text),), prompt, badge)
