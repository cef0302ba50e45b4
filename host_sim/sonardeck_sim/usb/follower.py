"""Replays a hub's game on the computer as its record arrives, for /watch and for speech."""

from collections.abc import Callable
from pathlib import Path

from sonardeck.rules import Game, Malformed, Order, Refused, parse_order
from sonardeck.rules.events import Event
from sonardeck_sim.errors import CommandError
from sonardeck_sim.records.record import read_record

# Arguments: the game, an order, its events, its time in ms, and whether it is from the backlog.
Observer = Callable[[Game, Order, list[Event], int, bool], None]


class RecordFollower:
    """Replays one record incrementally."""

    def __init__(self, observer: Observer) -> None:
        self._observer = observer
        self._partial_line = b""
        self._lines: list[str] = []
        self._game: Game | None = None
        self._has_failed = False

    def add_text(self, text: bytes, is_replayed: bool) -> None:
        *lines, self._partial_line = (self._partial_line + text).split(b"\n")
        try:
            for line in [] if self._has_failed else lines:
                self._replay_line(line.decode(errors="replace"), is_replayed)
        except CommandError, Malformed, Refused:
            # The hub may have other charts. The record is still saved; its debrief gives the error.
            self._has_failed = True

    def _replay_line(self, line: str, is_replayed: bool) -> None:
        self._lines.append(line)
        if not line.startswith("@"):
            return
        order = parse_order(line)
        if self._game and order.verb != "takeback":
            self._play_order(self._game, order, float(line.split()[0][1:]), is_replayed)
            return
        record = read_record(Path("hub.game"), self._lines)
        self._game, is_replayed = Game(record.setup), is_replayed or order.verb == "takeback"
        for (_, standing_order), seconds in zip(record.orders, record.times, strict=True):
            self._play_order(self._game, standing_order, seconds or 0, is_replayed)

    def _play_order(self, game: Game, order: Order, seconds: float, is_replayed: bool) -> None:
        self._observer(game, order, game.play(order), round(1000 * seconds), is_replayed)
