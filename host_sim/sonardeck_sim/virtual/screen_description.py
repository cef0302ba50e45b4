"""Converts a console's ScreenContent into JSON values: formatted text, with ids."""

from sonardeck.console.ui.content import Item, ScreenContent
from sonardeck.console.ui.layout import Layout
from sonardeck.console.ui.oled import EMPTY_BOX, FULL_BOX
from sonardeck.keys import LEGENDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from sonardeck.console.ui.content import Line
    from sonardeck.console.ui.news import News
    from sonardeck.i18n import Text


def describe_screen(content: ScreenContent, layout: Layout) -> dict[str, object]:
    """Return the whole screen in the console's language. No text is wrapped or shortened."""
    body, prompt = _list_items(content.body), _list_items(content.prompt)
    offered_keys = {key for item, _ in body + prompt for key in item.keys}
    return {
        "id": content.id,
        "title": _format_text(layout, content.title),
        "badge": _format_text(layout, content.badge),
        "error": _format_text(layout, content.error),
        "has_dropped_key": content.has_dropped_key,
        "news": _describe_news(content.news, layout) if content.news else [],
        "rows": _describe_rows(content, layout),
        "body": [_describe_item(item, is_paired, layout) for item, is_paired in body],
        "note": _format_text(layout, content.note),
        "prompt": [_describe_item(item, is_paired, layout) for item, is_paired in prompt],
        "keys": _get_legends(sorted(offered_keys)),
    }


def _format_text(layout: Layout, text: "Text") -> str:
    """Replace the codes that only the OLED's font draws as a gauge's boxes."""
    return layout.format(text).replace(FULL_BOX, "■").replace(EMPTY_BOX, "□")


def _list_items(lines: "Sequence[Line]") -> list[tuple[Item, bool]]:
    """Return each item that has text, and whether it shares its line with another."""
    items: list[tuple[Item, bool]] = []
    for line in lines:
        line_items = [item for item in ((line,) if isinstance(line, Item) else line) if item.text]
        items += [(item, len(line_items) > 1) for item in line_items]
    return items


def _get_legends(keys: "Sequence[int]") -> list[str]:
    return [LEGENDS[key] for key in keys if key < len(LEGENDS)]


def _describe_item(item: Item, is_paired: bool, layout: Layout) -> dict[str, object]:
    return {
        "id": item.id,
        "text": _format_text(layout, item.text),
        "keys": _get_legends(item.keys),
        "is_alert": item.is_alert,
        "is_paired": is_paired,
    }


def _describe_rows(content: ScreenContent, layout: Layout) -> list[dict[str, object]]:
    """`line` is the OLED line that shows the row, or None."""
    visible_rows = [] if content.error else list(content.visible_rows)
    return [
        {
            "id": row.id,
            "label": _format_text(layout, row.label),
            "value": _format_text(layout, row.value),
            "value_id": row.value_id,
            "is_selected": index == content.selected_index,
            "is_fixed": row.is_fixed,
            "line": 1 + visible_rows.index(index) if index in visible_rows else None,
        }
        for index, row in enumerate(content.rows)
    ]


def _describe_news(news: "News", layout: Layout) -> list[dict[str, object]]:
    """Return the items oldest first. An item's id is its event's kind."""
    descriptions: list[dict[str, object]] = []
    for item in news.lasting_items + ([news.brief_item] if news.brief_item else []):
        age = item.describe_age()
        sentences = [_format_text(layout, sentence) for sentence in item.sentences]
        descriptions.append(
            {
                "id": item.kind,
                "sentences": sentences,
                "age": _format_text(layout, age.text) if age else "",
            }
        )
    return descriptions
