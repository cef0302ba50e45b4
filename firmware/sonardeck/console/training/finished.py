"""Remembers which lessons were finished: a header, and then a station's name on each line."""

from ...damaged_files import quarantine_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...devices import Store

FILE = "lessons"
HEADER = "Sonardeck lessons, format 1"
_MAX_FILE_BYTES = 512


def load_finished_lessons(store: "Store") -> list[str]:
    """None count as finished if the file cannot be read. Raises ValueError if it is damaged."""
    try:
        return _read_names(store)
    except OSError:
        return []


def save_finished_lessons(store: "Store", names: list[str]) -> None:
    """Add them to those in the file. A damaged file is first kept aside. Raises OSError."""
    try:
        stored = _read_names(store)
    except ValueError:
        quarantine_file(store, FILE)
        stored = []
    stored += [name for name in names if name not in stored]
    store.write(FILE, "\n".join([HEADER] + stored + [""]).encode())


def _read_names(store: "Store") -> list[str]:
    data = store.read(FILE, 0, _MAX_FILE_BYTES)
    if data is None:
        return []
    lines = [line.strip() for line in data.decode().split("\n")]
    if lines[0] != HEADER:
        raise ValueError(f"file {FILE!r} does not begin with {HEADER!r}")
    return [name for name in lines[1:] if name]
