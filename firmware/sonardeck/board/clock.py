"""The board's millisecond clock."""

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Clock:
    def __init__(self) -> None:
        # A wrapper method would cost 12 us per call. The stubs hide that it returns an int.
        self.now_ms: Callable[[], int] = time.ticks_ms  # type: ignore[assignment]
