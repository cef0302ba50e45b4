"""Arbitrates Stop! calls. Polling cannot order two near presses, so the winner is random."""

from ..i18n import Text, msg
from ..rules.legality import get_refusal
from ..rules.orders import BLUE, YELLOW, Order
from ..seeded_random import SeededRandom
from ..table.seats import STOP_CALLERS, Seat
from ..ticks import PERIOD_MS, get_elapsed_ms
from .crews import Crew
from .match import Match

_MAX_WAIT_MS = 40


class StopArbiter:
    """Holds a Stop! until each enemy console that could call one has replied again."""

    def __init__(self, crews: list[Crew], rng: SeededRandom) -> None:
        self._crews = crews
        self._rng = rng
        self.callers: list[Seat] = []  # whose Stop! is waiting
        self.first_team = BLUE  # of the first of those
        self.opened_ms = 0  # when the hub received that one
        self.is_alarm_due = False  # whoever wins, the buzzers will sound, so they need not wait

    def request_stop(self, match: Match, team: int, seat: Seat, now_ms: int) -> Text | None:
        """Queue a Stop!. Return the reason if `team` may not call one now."""
        reason = get_refusal(match.game.view(team), Order(team, "stop"))
        if reason:
            return reason
        wait_s = match.referee.get_cooldown_s(team)
        if wait_s:
            return msg("Your last Stop! was unused: wait {seconds} s", seconds=wait_s)
        if not self.callers:
            self.first_team, self.opened_ms, self.is_alarm_due = team, now_ms, True
        self.callers.append(seat)
        return None

    def step(self, match: Match, now_ms: int) -> None:
        """Once the wait is over, play each Stop!. The rules refuse all but the first."""
        if get_elapsed_ms(self.opened_ms, now_ms) < _MAX_WAIT_MS and self._is_enemy_reply_pending(
            match
        ):
            return
        callers, self.callers = self.callers, []
        for team in (YELLOW, BLUE) if self._rng.randrange(2) else (BLUE, YELLOW):
            crew = self._crews[team]
            for seat in callers:
                if seat in crew.seats:
                    seat.refusal = match.play(Order(team, "stop")) or ""
                    crew.changed = True

    def _is_enemy_reply_pending(self, match: Match) -> bool:
        enemy = 1 - self.first_team
        # It cannot call Stop! before its marks are made.
        if match.game.boats[enemy].has_pending_marks:
            return False
        for seat in self._crews[enemy].seats:
            has_replied = 0 < get_elapsed_ms(self.opened_ms, seat.last_reply_ms) < PERIOD_MS // 2
            if seat.is_aboard and seat.stations & STOP_CALLERS and not has_replied:
                return True
        return False
