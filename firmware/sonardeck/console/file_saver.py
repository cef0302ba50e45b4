"""Writes a console's own files, and retries the writes that fail."""

from ..i18n import msg
from ..ticks import get_elapsed_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .notifications import Notifications

NOT_SAVED = msg("Not saved: the flash is full or faulty")
_RETRY_MS = 3000


class FileSaver:
    def __init__(self, notifications: "Notifications") -> None:
        self._notifications = notifications
        self.pending_writes: dict[str, Callable[[], None]] = {}  # by file name
        self._attempted_ms: int | None = None

    def save_file(self, file_name: str, write: "Callable[[], None]") -> None:
        """Call `write`. While it raises OSError, it is retried and the title shows a "!"."""
        self.pending_writes[file_name] = write
        self._attempt_writes()
        self._attempted_ms = None
        if self.pending_writes:
            self._notifications.show_error(NOT_SAVED)

    def retry_writes(self, now_ms: int) -> bool:
        """Call it while writes are pending. Return whether the last of them has now succeeded."""
        if self._attempted_ms is None:
            self._attempted_ms = now_ms
        elif get_elapsed_ms(self._attempted_ms, now_ms) >= _RETRY_MS:
            self._attempted_ms = now_ms
            self._attempt_writes()
        return not self.pending_writes

    def _attempt_writes(self) -> None:
        for file_name in list(self.pending_writes):
            try:
                self.pending_writes[file_name]()
                del self.pending_writes[file_name]
            except OSError:
                pass
