"""Finds the messages of an HTML page, as `translatePage` in web/static/translator.js does."""

import re
from html.parser import HTMLParser

_ATTRIBUTES = ("title", "aria-label", "label", "placeholder", "alt")
_VERBATIM_TAGS = ("code", "kbd")  # each is a placeholder in the sentence around it
_UNTRANSLATED_TAGS = ("script", "style")


def extract_html_messages(html: str) -> list[tuple[int, str]]:
    """Return each message's line number and id."""
    parser = _MessageParser()
    parser.feed(html)
    return parser.messages


class _MessageParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.messages: list[tuple[int, str]] = []
        self._sentence = ""
        self._placeholder_count = 0
        self._skipped_tag = ""  # the open element whose content is not translated

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._skipped_tag:
            return
        if tag in _VERBATIM_TAGS:
            self._placeholder_count += 1
            self._sentence += f"{{code{self._placeholder_count}}}"
        else:
            self._end_sentence()
        if tag in _VERBATIM_TAGS + _UNTRANSLATED_TAGS or ("translate", "no") in attrs:
            self._skipped_tag = tag
            return
        for name, value in attrs:
            if name in _ATTRIBUTES:
                self._add_message(value or "")

    def handle_endtag(self, tag: str) -> None:
        if not self._skipped_tag:
            self._end_sentence()
        elif tag == self._skipped_tag:
            self._skipped_tag = ""

    def handle_data(self, data: str) -> None:
        if not self._skipped_tag:
            self._sentence += data

    def _end_sentence(self) -> None:
        self._add_message(self._sentence)
        self._sentence, self._placeholder_count = "", 0

    def _add_message(self, text: str) -> None:
        if re.search("[A-Za-z]", re.sub(r"\{code\d\}", "", text)):
            self.messages.append((self.getpos()[0], " ".join(text.split())))
