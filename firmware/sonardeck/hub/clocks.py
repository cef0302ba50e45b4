"""The turn clock and the game clock. A game that has neither does not load this module.

Both follow from the times of the orders, so replaying a save restores them.
"""

from ..rules.events import Event
from ..rules.game import Game
from ..table.snapshot import NO_CLOCK


class Clocks:
    def __init__(self, game: Game) -> None:
        self._public = game.public
        self._turn_limit_ms = game.setup.turn_clock_s * 1000
        self._game_limit_ms = game.setup.game_clock_minutes * 60_000
        self._is_running = False  # from the dive on
        self._game_end_ms = self._turn_end_ms = 0
        # While the other team must answer, it has a turn's time, and this much waits for the turn.
        self._suspended_turn_ms: int | None = None
        self.turn_left_s = game.setup.turn_clock_s or NO_CLOCK
        self.game_left_s = game.setup.game_clock_minutes * 60 or NO_CLOCK

    @property
    def overtime_team(self) -> int | None:
        """The team whose turn clock has run out, if any."""
        public = self._public
        if self.turn_left_s or not public.under_way:
            return None
        return public.to_play if public.answering_team is None else public.answering_team

    def handle_order(self, events: list[Event], elapsed_ms: int) -> None:
        public = self._public
        if public.under_way and not self._is_running:
            self._is_running, self._game_end_ms = True, elapsed_ms + self._game_limit_ms
        if any(event.kind == "turn" for event in events):
            self.restart_turn(elapsed_ms)
        is_enemy_awaited = public.answering_team not in (None, public.to_play)
        if is_enemy_awaited and self._suspended_turn_ms is None:
            self._suspended_turn_ms = self._turn_end_ms - elapsed_ms
            self._turn_end_ms = elapsed_ms + self._turn_limit_ms
        elif not is_enemy_awaited and self._suspended_turn_ms is not None:
            self._turn_end_ms, self._suspended_turn_ms = elapsed_ms + self._suspended_turn_ms, None
        self.update(elapsed_ms)

    def restart_turn(self, elapsed_ms: int) -> None:
        self._turn_end_ms, self._suspended_turn_ms = elapsed_ms + self._turn_limit_ms, None

    def update(self, elapsed_ms: int) -> bool:
        """Recompute the seconds left, rounded up. Return whether either has changed."""
        if not self._is_running:
            return False
        turn_left_s, game_left_s = self.turn_left_s, self.game_left_s
        if self._turn_limit_ms:
            self.turn_left_s = max(0, (self._turn_end_ms - elapsed_ms + 999) // 1000)
        if self._game_limit_ms:
            self.game_left_s = max(0, (self._game_end_ms - elapsed_ms + 999) // 1000)
        return turn_left_s != self.turn_left_s or game_left_s != self.game_left_s
