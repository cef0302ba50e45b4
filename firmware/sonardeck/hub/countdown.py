"""The countdown before a game, which any player can cancel."""

from ..ticks import get_elapsed_ms

COUNTDOWN_S = 3


class Countdown:
    def __init__(self) -> None:
        self.left_s = 0  # 0 while it is not running
        self._start_ms = 0

    def start(self, now_ms: int) -> None:
        if not self.left_s:
            self.left_s, self._start_ms = COUNTDOWN_S, now_ms

    def stop(self) -> None:
        self.left_s = 0

    def step(self, now_ms: int) -> bool:
        """Call only while it runs. Return whether `left_s` changed."""
        previous_s = self.left_s
        self.left_s = max(0, COUNTDOWN_S - get_elapsed_ms(self._start_ms, now_ms) // 1000)
        return self.left_s != previous_s
