"""Arithmetic on a millisecond clock that wraps, as a Pico's does."""

PERIOD_MS = 1 << 30
_MASK = PERIOD_MS - 1


def get_elapsed_ms(start_ms: int, now_ms: int) -> int:
    """Return the milliseconds from `start_ms` to the later reading `now_ms`."""
    return (now_ms - start_ms) & _MASK
