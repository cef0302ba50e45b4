"""Counts the hub's boots, so that a command meant for an earlier boot can be dropped."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..devices import Store

_FILE_NAME = "boots"
_HEADER = "Sonardeck boots, format 1: "


def increment_boot_count(store: "Store", fallback: int) -> int:
    """Return this boot's number, or the random number `fallback` if the store fails."""
    try:
        text = (store.read(_FILE_NAME, 0, 64) or (_HEADER + "0").encode()).decode()
        if not text.startswith(_HEADER):
            return fallback
        count = (int(text[len(_HEADER) :]) + 1) % 65536
        store.write(_FILE_NAME, f"{_HEADER}{count}\n".encode())
    except (OSError, ValueError):
        return fallback
    return count
