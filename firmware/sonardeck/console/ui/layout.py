"""Fits a screen's content to the OLED's 8 lines of 21 characters, in the console's language."""

from ...i18n import format_text, msg, msg_in_context
from .content import Item, ScreenContent
from .oled import BARRED, COLUMNS, INVERSE, LINES, MORE_ABOVE, MORE_BELOW, RULED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...i18n import Catalogue, Text
    from .content import Line
    from .news import News, NewsItem

_MAX_ERROR_LINES = 3
_MIN_PAGE_LINES = 2  # of a long news item, below the heading that preceded it
_PHRASE_ENDS = (": ", ". ", ", ", "? ", "! ")
_NO_BREAK = "\x04"  # stands for a space at which no line may end


def justify_line(left: str, right: str) -> str:
    """Return one line with text at both ends. If they do not fit, `left` is cut."""
    left = left[: COLUMNS - len(right) - 1] if right else left
    return left + " " * (COLUMNS - len(left) - len(right)) + right


def wrap_text(text: str) -> list[str]:
    """A newline in `text` starts a line."""
    lines = []
    for paragraph in text.split("\n"):
        lines.append("")
        for word in paragraph.split():
            if not lines[-1]:
                lines[-1] = word
            elif len(lines[-1]) + 1 + len(word) <= COLUMNS:
                lines[-1] += " " + word
            else:
                lines.append(word)
    return lines


class Layout:
    def __init__(self, catalogue: "Catalogue | None" = None) -> None:
        self.catalogue = catalogue

    def format(self, text: "Text") -> str:
        return format_text(text, self.catalogue)

    def lay_out_screen(self, content: ScreenContent) -> list[str]:
        """Return the OLED's lines. Each may begin with one of oled.py's styles."""
        title = ("! " if content.has_unsaved_file else "") + self.format(content.title)
        if content.badge:
            title = justify_line(title, self.format(content.badge))
        if content.has_dropped_key:
            title = self.format(msg("Key ignored: too soon"))
        prompt = self._lay_out_lines(content.prompt)
        note = wrap_text(self.format(content.note)) if content.note else []
        if content.rows and len(note) > len(prompt):
            prompt = prompt[1:]  # or too few rows would be left
        height = LINES - 1 - len(prompt)
        note = [BARRED + line for line in note[:height]]
        if content.news:
            body = self._lay_out_news(content.news, height - len(note)) + note
        else:
            height, prompt = height - len(note), note + prompt
            if content.rows:
                body = self._lay_out_rows(content, height)
            else:
                body = self._lay_out_lines(content.body)[:height]
        body += [""] * (height - len(body))
        if prompt and body and not body[-1]:
            body[-1] = RULED
        lines = [INVERSE + title] + body + prompt
        return self._overlay_error(lines, content.error) if content.error else lines

    def split_phrases(self, text: str) -> list[str]:
        for punctuation in _PHRASE_ENDS:
            text = text.replace(punctuation, punctuation.strip() + "\n")
        starts = msg_in_context("words before which a line of news may break", "or from in at by")
        for word in self.format(starts).split():
            text = text.replace(f" {word} ", f"\n{word} ")
        return text.split("\n")

    def wrap_phrases(self, text: str) -> list[str]:
        """Wrap `text` between its phrases. One that is longer than a line breaks between words."""
        if len(text) <= COLUMNS:
            return [text]
        phrases = [
            phrase.replace(" ", _NO_BREAK) if len(phrase) <= COLUMNS else phrase
            for phrase in self.split_phrases(text)
        ]
        return [line.replace(_NO_BREAK, " ") for line in wrap_text(" ".join(phrases))]

    def _lay_out_lines(self, lines: "Sequence[Line]") -> list[str]:
        result = []
        for line in lines:
            if isinstance(line, Item):
                text = self._format_item(line)
                is_alert = line.is_alert
                parts = wrap_text(text) if len(text) > COLUMNS or "\n" in text else [text]
            else:
                left, right = line
                is_alert = left.is_alert
                parts = [self._format_pair(left, right)]
            result += [INVERSE + part for part in parts] if is_alert else parts
        return result

    def _format_item(self, item: Item, width: int = COLUMNS) -> str:
        text = self.format(item.text)
        for shorter_text in item.shorter_texts:
            if len(text) > width:
                text = self.format(shorter_text)
        return text

    def _format_pair(self, left: Item, right_item: Item) -> str:
        """`left` is shortened before `right_item` is."""
        width = COLUMNS
        if right_item.shorter_texts:
            width -= len(self._format_item(left, 0)) + 1
        right = self._format_item(right_item, width)
        if not right:
            return self._format_item(left)[:COLUMNS]
        return justify_line(self._format_item(left, COLUMNS - len(right) - 1), right)

    def _lay_out_rows(self, content: ScreenContent, height: int) -> list[str]:
        rows, selected_index = content.rows, content.selected_index
        top_index = max(0, min(selected_index - height // 2, len(rows) - height))
        markers = {
            top_index: MORE_ABOVE if top_index else " ",
            top_index + height - 1: MORE_BELOW if top_index + height < len(rows) else " ",
        }
        markers[selected_index] = ">"
        content.visible_rows = range(top_index, min(top_index + height, len(rows)))
        return [
            justify_line(markers.get(index, " ") + self.format(row.label), self.format(row.value))
            for index, row in enumerate(rows[top_index : top_index + height], top_index)
        ]

    def _lay_out_news(self, news: "News", height: int) -> list[str]:
        """Show the newest items that fit whole, oldest first. A longer one is shown in pages."""
        if height <= 0:
            return []
        items, later_count = news.lasting_items, news.count_after_brief
        brief_lines = self._lay_out_news_item(news.brief_item, height) if news.brief_item else []
        free_height = height - len(brief_lines)
        fits = not items or len(self._lay_out_news_item(items[-1], free_height)) <= free_height
        if later_count and (fits or free_height >= _MIN_PAGE_LINES):
            lines = brief_lines + self._lay_out_lasting(news, items[-later_count:], free_height)
        elif fits and free_height >= 0:
            lines = self._lay_out_lasting(news, items, free_height) + brief_lines
        elif brief_lines and not news.is_paging:
            lines = brief_lines[:height]
        else:
            lines = self._lay_out_lasting(news, items[-1:], height)
        return [BARRED + line for line in lines]

    def _lay_out_lasting(self, news: "News", items: "list[NewsItem]", height: int) -> list[str]:
        lines = self._lay_out_news_item(items[-1], height) if items else []
        if len(lines) > height:
            start = news.page_number % ((len(lines) + height - 1) // height) * height
            return lines[start : start + height]
        for item in reversed(items[:-1]):
            older_lines = self._lay_out_news_item(item, LINES)
            if len(older_lines) + len(lines) > height:
                break
            lines = older_lines + lines
        return lines

    def _lay_out_news_item(self, item: "NewsItem", height: int) -> list[str]:
        """Its age ends its last line, or else takes a line if all fits in `height`.

        The lines are cached, as wrapping is slow.
        """
        if not item.cached_lines or item.cached_catalogue is not self.catalogue:
            lines, item.cached_age_line = [], ""
            for sentence in item.sentences:
                lines += self.wrap_phrases(self.format(sentence))
            age = item.describe_age()
            if age:
                free_columns = COLUMNS - len(lines[-1]) - 1
                if len(self._format_item(age, free_columns)) > free_columns:
                    item.cached_age_line = justify_line("", self.format(age.text))
                else:
                    lines[-1] = justify_line(lines[-1], self._format_item(age, free_columns))
            item.cached_lines, item.cached_catalogue = lines, self.catalogue
        if item.cached_age_line and len(item.cached_lines) < height:
            return item.cached_lines + [item.cached_age_line]
        return item.cached_lines

    def _overlay_error(self, lines: list[str], error: "Text") -> list[str]:
        overlay = [INVERSE + line for line in wrap_text(self.format(error))[:_MAX_ERROR_LINES]]
        if len(overlay) < _MAX_ERROR_LINES:
            overlay.insert(0, "")  # separates it from the title
        lines = ["" if line.startswith(BARRED) else line for line in lines]
        return lines[:1] + overlay + lines[1 + len(overlay) :]
