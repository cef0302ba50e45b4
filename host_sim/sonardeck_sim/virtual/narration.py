"""What a screen reader or a seat's voice says: each change once, and the requested readouts."""

import re

from sonardeck.console import Console, readouts
from sonardeck.i18n import msg
from sonardeck.rules.cells import get_neighbour
from sonardeck.rules.descriptions import describe_event

from .table import Board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sonardeck.i18n import Text

# A request is a topic, the whole screen, or a step of the review cursor.
REVIEW_STEPS = ("north", "east", "south", "west")
READOUT_REQUESTS = readouts.TOPICS + ("screen",) + REVIEW_STEPS
_TICKING_ITEM_IDS = ("stop_time", "rolling")  # They change faster than speech.
_GAUGE = re.compile("(■|□)+")


class Narrator:
    """An utterance has a `text`, and a `kind`: "news", "screen" or "readout"."""

    def __init__(self) -> None:
        self._screen: dict[str, Any] | None = None
        self._screen_id = ""
        self._screen_texts: list[str] = []
        self._error = ("", 0)  # the text, and the console's key count when it was shown
        self._game_key: object = None
        self._event_count = 0
        self._request_count: int | None = None
        self._review_cell: int | None = None  # the review cursor, which the console does not know
        self._review_key_count = 0

    def collect_utterances(
        self, board: Board, screen: "dict[str, Any] | None"
    ) -> list[dict[str, str]]:
        """`screen` is from `describe_screen`. It is a new object whenever the screen is redrawn."""
        console = board.console
        if self._request_count is None:
            self._request_count = board.readout_count
        if not console or not screen:
            return []
        utterances = [("news", text) for text in self._collect_events(console)]
        if screen is not self._screen:
            self._screen = screen
            utterances.append(("screen", _join_sentences(self._collect_changes(console, screen))))
        is_settled = not (board.keys.queue or console.is_picture_pending)
        if board.readout_count != self._request_count and is_settled:
            new_count, self._request_count = (
                board.readout_count - self._request_count,
                board.readout_count,
            )
            for request in board.readout_requests[-new_count:]:
                utterances.append(("readout", self._answer_request(console, screen, request)))
        return [
            {"kind": kind, "text": _spell_out_gauges(console, text)}
            for kind, text in utterances
            if text
        ]

    def _collect_events(self, console: Console) -> list[str]:
        """Read the snapshot, since on the screen one event may replace another unseen."""
        state = readouts.find_game_state(console)
        if not state:
            return []
        snapshot, game_key = state.snapshot, (state is console.state, state.game_key)
        new_count = (snapshot.events_heard - self._event_count) & 0xFF
        is_same_game = game_key == self._game_key
        self._game_key, self._event_count = game_key, snapshot.events_heard
        events = snapshot.news[-new_count:] if new_count and is_same_game else []
        return [
            state.layout.format(describe_event(event, state.setup, snapshot.team))
            for event in events
            if event.kind not in ("turn", "over")  # The prompt and the title say these.
        ]

    def _collect_changes(self, console: Console, screen: "dict[str, Any]") -> list[str]:
        # In a game, the news comes from `_collect_events` and the badge is a hull or a clock.
        texts = _list_screen_texts(screen, not readouts.find_game_state(console))
        previous_texts = self._screen_texts if screen["id"] == self._screen_id else []
        self._screen_id, self._screen_texts = screen["id"], texts
        changes = [text for text in texts if text not in previous_texts]
        previous_error, self._error = self._error, (screen["error"], console.key_count)
        if screen["error"] and self._error != previous_error:
            changes.insert(0, screen["error"])
        return changes

    def _answer_request(self, console: Console, screen: "dict[str, Any]", request: str) -> str:
        if request == "screen":
            return _join_sentences(_list_screen_texts(screen, True))
        if request in REVIEW_STEPS:
            sentences = self._move_review_cursor(console, REVIEW_STEPS.index(request))
        else:
            sentences = readouts.describe_topic(console, request)
        return " ".join(console.state.layout.format(sentence) for sentence in sentences)

    def _move_review_cursor(self, console: Console, heading: int) -> "list[Text]":
        """After any key of the console, it starts again from the console's own cursor."""
        canvas, cell = console.canvas, self._review_cell
        if cell is None or console.key_count != self._review_key_count:
            cell = readouts.find_cursor_cell(canvas) or 0
        if canvas.setup and canvas.setup.chart.contains(get_neighbour(cell, heading)):
            cell = get_neighbour(cell, heading)
        self._review_cell, self._review_key_count = cell, console.key_count
        return readouts.describe_cell(canvas, readouts.find_game_state(console), cell)


def _list_screen_texts(screen: "dict[str, Any]", has_news_and_badge: bool) -> list[str]:
    texts = [screen["title"]]
    if has_news_and_badge:
        texts.append(screen["badge"])
        texts += [sentence for item in screen["news"] for sentence in item["sentences"]]
    for row in screen["rows"]:
        if row["is_selected"]:
            texts.append(row["label"] + ": " + row["value"] if row["value"] else row["label"])
    texts += [item["text"] for item in screen["body"] if item["id"] not in _TICKING_ITEM_IDS]
    texts.append(screen["note"])
    texts += [item["text"] for item in screen["prompt"] if item["id"] not in _TICKING_ITEM_IDS]
    return [text for text in texts if text.strip()]


def _join_sentences(texts: list[str]) -> str:
    """End each text with punctuation, so that speech pauses there."""
    texts = [" ".join(text.lstrip(">").split()) for text in texts]
    return " ".join(text if text[-1] in ".!?:" else text + "." for text in texts if text)


def _spell_out_gauges(console: Console, text: str) -> str:
    def format_gauge(match: "re.Match[str]") -> str:
        boxes = match.group(0)
        level = msg("{number} of {total}", number=boxes.count("■"), total=len(boxes))
        return " " + console.state.layout.format(level)

    return _GAUGE.sub(format_gauge, text)
