"""The one rule for second taps: a key that is pressed again at once counts only once.

A first tap usually changes the page, so a second would do something that nobody asked for.
"""

from ... import keys
from ...ticks import get_elapsed_ms

SECOND_TAP_MS = 400
_REACTION_MS = 800  # for a player who is skipping an animation to see that it has ended
# These only move a cursor or turn a page, and Stop! must never be delayed.
_REPEATABLE_KEYS = (keys.NORTH, keys.EAST, keys.SOUTH, keys.WEST, keys.STATION, keys.STOP)


class TapGuard:
    def __init__(self) -> None:
        self._key = keys.NO_KEY
        self._tapped_ms = 0
        self._window_ms = SECOND_TAP_MS

    def record_tap(self, key: int, now_ms: int) -> None:
        """Record a tap that counts. A dropped one is not recorded, so it extends no window."""
        self._key, self._tapped_ms, self._window_ms = key, now_ms, SECOND_TAP_MS

    def ignore_further_taps(self, key: int, now_ms: int) -> None:
        """A page that invited a run of taps has ended. Drop `key` while the player reacts."""
        self._key, self._tapped_ms, self._window_ms = key, now_ms, _REACTION_MS

    def is_second_tap(self, key: int, now_ms: int) -> bool:
        if key != self._key or key & ~keys.REPEAT in _REPEATABLE_KEYS:
            return False
        return get_elapsed_ms(self._tapped_ms, now_ms) < self._window_ms
