"""The current game's orders as text, secret ones included, for /table."""

from collections import deque
from typing import Any

from sonardeck.rules import Game, Order
from sonardeck.rules.descriptions import describe_event
from sonardeck.rules.events import Event
from sonardeck.rules.orders import TEAMS
from sonardeck_sim.locales import translate

_MAX_ENTRIES = 500
# These events say no more than the order that caused them.
_REDUNDANT_KINDS = (
    "ready",
    "heading",
    "silence",
    "mine",
    "sonar",
    "stop",
    "resume",
    "turn",
    "answer",
)


class OrderLog:
    def __init__(self) -> None:
        self.entries: deque[dict[str, Any]] = deque(maxlen=_MAX_ENTRIES)
        self.count = 0  # of all entries, across games
        self.game: Game | None = None

    def add_order(self, game: Game, order: Order, events: list[Event], elapsed_ms: int) -> None:
        is_first = game is not self.game
        if is_first:
            self.game = game
            self.entries.clear()
        outcomes = [event for event in events if event.kind not in _REDUNDANT_KINDS]
        self.count += 1
        self.entries.append(
            {
                "first": is_first,
                "seconds": elapsed_ms // 1000,
                "team": TEAMS[order.team],
                "order": str(order).partition(" ")[2],
                "outcome": [describe_event(event, game.setup) for event in outcomes],
            }
        )

    def get_since(self, count: int) -> list[dict[str, object]]:
        """The order stays in the records' notation, and its outcome is translated."""
        entries = list(self.entries)[count - self.count :] if count < self.count else []
        return [entry | {"outcome": list(map(translate, entry["outcome"]))} for entry in entries]
