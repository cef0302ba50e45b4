"""Shows the progress of each board's copy on standard error."""

import sys
from pathlib import PurePath
from threading import Lock

BAR_WIDTH = 24


class Progress:
    """A terminal gets one bar for all the boards, and a log one line for each."""

    def __init__(self) -> None:
        self._fractions: dict[str, float] = {}
        self._lock = Lock()

    def update(self, port: str, fraction: float) -> None:
        with self._lock:
            is_first = port not in self._fractions
            self._fractions[port] = fraction
            if sys.stderr.isatty():
                self._draw_bar(port)
            elif is_first:
                print(f"{port}: copying", file=sys.stderr)

    def clear(self) -> None:
        if self._fractions and sys.stderr.isatty():
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    def _draw_bar(self, port: str) -> None:
        board_count = len(self._fractions)
        fraction = sum(self._fractions.values()) / board_count
        label = PurePath(port).name if board_count == 1 else f"{board_count} boards"
        line = (
            f"copying to {label} [{'#' * round(fraction * BAR_WIDTH):<{BAR_WIDTH}}] {fraction:4.0%}"
        )
        print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)
