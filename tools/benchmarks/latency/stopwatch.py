"""Times each key to its first response, and each order to the last panel or buzzer."""

from dataclasses import dataclass, field
from statistics import quantiles
from typing import NamedTuple

from sonardeck_sim.virtual.table import Board

KEY, ORDER, STOP = "key", "order", "stop"


class Timing(NamedTuple):
    kind: str
    station: int  # that of the player who pressed the key
    ms: float


def compute_percentile(times_ms: list[float], rank: int) -> float:
    if len(times_ms) < 2:
        return times_ms[0] if times_ms else float("nan")
    return quantiles(times_ms, n=100, method="inclusive")[rank - 1]


class Press(NamedTuple):
    time_us: float
    station: int


@dataclass
class _Propagation:
    """An order or a Stop! that has yet to reach all the consoles."""

    kind: str
    press: Press
    unpublished: set[int] = field(default_factory=set)  # the teams whose snapshot is still to come
    boards: dict[Board, int] = field(default_factory=dict)  # each with the snapshot that it needs
    last_us: float = 0


class Stopwatch:
    def __init__(self, teams: list[list[Board]]) -> None:
        self.timings: list[Timing] = []
        self._teams = teams
        self._queued: dict[Board, list[Press | None]] = {
            board: [] for team in teams for board in team
        }
        self._taken: dict[Board, Press | None] = {}  # the latest key that each console acted on
        self._unanswered: dict[Board, Press] = {}
        self._stops: dict[int, Press | None] = {}  # by team, while the hub decides
        self._sounded_us: dict[Board, float] = {}  # the buzzers that have begun meanwhile
        self._propagations: list[_Propagation] = []

    @property
    def is_running(self) -> bool:
        """A key whose console has nothing more to do has changed nothing, and is not timed."""
        for board in self._queued:
            if board.busy and (board in self._unanswered or any(self._queued[board])):
                return True
            if board.busy and board.console and board.console.link.command and self._taken[board]:
                return True
        return bool(self._propagations)

    def on_key_pressed(self, board: Board, press: Press | None) -> None:
        """`press` is None for a key that is not timed."""
        self._queued[board].append(press)

    def on_key_read(self, board: Board) -> None:
        press = self._taken[board] = self._queued[board].pop(0)
        self._unanswered.pop(board, None)
        if press:
            self._unanswered[board] = press

    def on_console_response(self, board: Board, time_us: float) -> None:
        """The response is a changed frame, a changed line of text or a tone."""
        if press := self._unanswered.pop(board, None):
            self._record_timing(KEY, press, time_us)

    def on_console_idle(self, board: Board) -> None:
        self._unanswered.pop(board, None)

    def on_order_handled(self, board: Board, changed_teams: set[int]) -> None:
        if press := self._taken[board]:
            self._propagations.append(_Propagation(ORDER, press, changed_teams))

    def on_snapshot_published(self, team: int, revision: int, is_new: bool) -> None:
        for propagation in list(self._propagations):
            if team in propagation.unpublished:
                propagation.unpublished.remove(team)
                propagation.boards |= dict.fromkeys(self._teams[team] if is_new else [], revision)
                self._end_if_done(propagation)

    def on_frame_shown(self, board: Board, revision: int, time_us: float) -> None:
        for propagation in list(self._propagations):
            is_awaited = propagation.kind == ORDER and board in propagation.boards
            if is_awaited and revision - propagation.boards[board] & 0xFF < 128:
                self._mark_reached(propagation, board, time_us)

    def on_stop_called(self, board: Board, team: int) -> None:
        if not self._stops:
            self._sounded_us.clear()
        self._stops[team] = self._taken[board]

    def on_stop_played(self, team: int) -> None:
        if press := self._stops.get(team):
            self._propagations.append(
                _Propagation(STOP, press, boards=dict.fromkeys(self._queued, 0))
            )
            for board, time_us in list(self._sounded_us.items()):
                self.on_stop_sounded(board, time_us)
        self._stops.clear()

    def on_stop_sounded(self, board: Board, time_us: float) -> None:
        self._sounded_us[board] = time_us
        for propagation in list(self._propagations):
            if propagation.kind == STOP and board in propagation.boards:
                self._mark_reached(propagation, board, time_us)

    def _mark_reached(self, propagation: _Propagation, board: Board, time_us: float) -> None:
        del propagation.boards[board]
        propagation.last_us = max(propagation.last_us, time_us)
        self._end_if_done(propagation)

    def _end_if_done(self, propagation: _Propagation) -> None:
        if not (propagation.boards or propagation.unpublished):
            self._propagations.remove(propagation)
            self._record_timing(propagation.kind, propagation.press, propagation.last_us)

    def _record_timing(self, kind: str, press: Press, time_us: float) -> None:
        elapsed_ms = (time_us - press.time_us) / 1000
        self.timings.append(Timing(kind, press.station, elapsed_ms))
