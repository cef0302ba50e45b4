"""Error notices for the people at the table. They are also printed in the terminal."""

import sys
import time

from sonardeck.i18n import Text
from sonardeck_sim.locales import translate
from sonardeck_sim.terminal import make_printable

_RECENT_S = 30


class Notices:
    def __init__(self) -> None:
        self._failures: dict[object, Text] = {}  # by source
        self._reports: dict[Text, float] = {}  # each with the time of its last report

    def set_failure(self, source: object, text: Text) -> None:
        """Show `text` until `clear_failure` is called with the same `source`."""
        if self._failures.get(source) != text:
            self._failures[source] = text
            print(make_printable(str(text)), file=sys.stderr)

    def clear_failure(self, source: object, text: Text) -> None:
        if self._failures.pop(source, None):
            print(make_printable(str(text)), file=sys.stderr)

    def report_event(self, text: Text) -> None:
        """Report a one-time event, such as a crash."""
        if text not in self._reports:
            print(make_printable(str(text)), file=sys.stderr)
        self._reports[text] = time.monotonic()

    def list_for_players(self) -> list[str]:
        now = time.monotonic()
        recent = [
            text for text, reported_at in self._reports.items() if now - reported_at < _RECENT_S
        ]
        return _format_notices([*self._failures.values(), *recent])

    def list_for_host(self) -> list[str]:
        return _format_notices([*self._failures.values(), *self._reports])


def _format_notices(texts: list[Text]) -> list[str]:
    return [make_printable(translate(text)) for text in texts]  # a path may not be UTF-8
