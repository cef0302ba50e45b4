"""The rules with a clock: how long a Stop! may last, and when the next may come."""

from ..rules.events import Event
from ..rules.game import Game
from ..rules.orders import Order
from ..rules.setup import Setup

STOP_TIMEOUT_MS = 20_000  # the longest that a Stop! lasts
COOLDOWN_MS = 10_000  # after a Stop! that was not used, before that team's next


def _round_up_to_seconds(duration_ms: int) -> int:
    return max(0, (duration_ms + 999) // 1000)


class Referee:
    def __init__(self, setup: Setup) -> None:
        self.game = Game(setup)
        self.elapsed_ms = 0  # does not advance during a pause
        self.stop_left_s = 0  # of the present Stop!
        self._stopped_ms = 0
        self._stop_is_unused = False
        self._cooldown_end_ms = [0, 0]  # by team: when it may call Stop! again

    def has_running_timer(self) -> bool:
        """Return whether a Stop! or a cooldown is counting down."""
        return self.stop_left_s > 0 or self.elapsed_ms < max(self._cooldown_end_ms)

    def get_cooldown_s(self, team: int) -> int:
        """Return the seconds until `team` may call Stop! again."""
        return _round_up_to_seconds(self._cooldown_end_ms[team] - self.elapsed_ms)

    def play(self, order: Order) -> list[Event]:
        """Raises Refused."""
        events = self.game.play(order)
        if order.verb == "stop":
            self._stopped_ms = self.elapsed_ms
        elif order.verb == "resume" and self._stop_is_unused:
            self._cooldown_end_ms[order.team] = self.elapsed_ms + COOLDOWN_MS
        if events:
            self._stop_is_unused = order.verb == "stop"
        self.stop_left_s = (
            0 if self.game.public.stopping_team is None else self._compute_stop_left_s()
        )
        return events

    def advance_clock(self, delta_ms: int) -> Order | None:
        """Advance the clock. Return the `resume` order of a team whose Stop! has timed out, or
        None.
        """
        self.elapsed_ms += delta_ms
        stopping_team = self.game.public.stopping_team
        if stopping_team is None:
            return None
        self.stop_left_s = self._compute_stop_left_s()
        return None if self.stop_left_s else Order(stopping_team, "resume")

    def _compute_stop_left_s(self) -> int:
        return _round_up_to_seconds(self._stopped_ms + STOP_TIMEOUT_MS - self.elapsed_ms)
