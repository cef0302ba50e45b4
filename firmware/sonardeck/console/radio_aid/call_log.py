"""The calls of one game on paper, and their file. The format is in docs/reference/files.md."""

from binascii import crc32

from ...crew.call_forms import list_call_forms
from ...rules.chart import Chart
from ...rules.events import Event
from ...rules.orders import BLUE, YELLOW
from ...rules.setup import Setup, unload_unused_scenarios

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...devices import Store

FILE = "radio-aid"
US, THEM = BLUE, YELLOW  # whichever colours the crews have at the table
RESTART = "afresh"  # a call of our own making: all before it is forgotten
MAX_LOG_BYTES = 2000  # of calls, which is several times a long game's

SWAPPED = "swapped"  # among a log's lines: each boat has the system that the set-up gives the other

_HEADER = b"Sonardeck radio aid, format 2"
_FORMAT_1_HEADER = b"Sonardeck radio aid, format 1"
_CRC_BYTES = 4
_MAX_FILE_BYTES = MAX_LOG_BYTES + 1500
_HEADINGS = 4  # a heading is its own code, so that most games fit a file that is cheap to rewrite

# Each other base call's permanent code, with its team, its kind and its number of arguments.
_FORMS = {
    4: (THEM, "silence", 0), 5: (THEM, "mine", 0), 6: (THEM, "surface", 2),
    7: (US, "drone", 2), 8: (THEM, "answer", 4),
    9: (US, "torpedo", 3), 10: (THEM, "torpedo", 3),
    11: (US, "detonate", 3), 12: (THEM, "detonate", 3),
    13: (US, "scenario", 3), 14: (THEM, "scenario", 3),
    15: (US, RESTART, 0),
}  # fmt: skip


class UnreadableLogError(Exception):
    """The file is damaged, or is from newer firmware."""


def pack_call(call: Event, forms: dict[int, tuple[int, str, int]] = _FORMS) -> bytes:
    if call.kind == "heading":
        return bytes(call.args)
    form = (call.team, call.kind, len(call.args))
    return bytes([code for code in forms if forms[code] == form] + list(call.args))


class CallLog:
    """A call is found by its offset in `packed`."""

    def __init__(self, chart: Chart, lines: dict[str, str], packed: bytes = b"") -> None:
        """`lines` are set-up lines by name, and SWAPPED. An empty value is the default."""
        self.chart = chart
        self.lines = {name: value for name, value in lines.items() if value}
        self.setup = Setup(chart, **{n: v for n, v in self.lines.items() if n != SWAPPED})
        unload_unused_scenarios(self.setup)
        if SWAPPED in self.lines:
            self.setup.outfits.reverse()
        self.packed = packed
        self._forms = dict(_FORMS)
        for form in list_call_forms(self.setup):
            for code, is_enemys, _label in form.entries:
                self._forms[code] = THEM if is_enemys else US, form.kind, form.argument_count

    def swap_systems(self) -> None:
        self.setup.outfits.reverse()
        if not self.lines.pop(SWAPPED, ""):
            self.lines[SWAPPED] = "yes"

    def get_call(self, offset: int) -> Event:
        code = self.packed[offset]
        if code < _HEADINGS:
            return Event(THEM, "heading", code)
        team, kind, _ = self._forms[code]
        return Event(team, kind, *self.packed[offset + 1 : self.get_next_offset(offset)])

    def get_next_offset(self, offset: int) -> int:
        """The offset of the next call."""
        code = self.packed[offset]
        if code < _HEADINGS:
            return offset + 1
        _team, _kind, arguments = self._forms[code]
        return offset + 1 + arguments

    def iterate_offsets(self) -> "Iterator[int]":
        offset = 0
        while offset < len(self.packed):
            yield offset
            offset = self.get_next_offset(offset)

    def get_last_call(self) -> Event | None:
        return self.get_call(max(self.iterate_offsets())) if self.packed else None

    def replace(self, start: int, end: int, call: Event | None) -> None:
        """Replace the calls between two offsets by `call`, or by nothing."""
        self.packed = (
            self.packed[:start]
            + (pack_call(call, self._forms) if call else b"")
            + self.packed[end:]
        )

    def pop(self) -> Event:
        last = max(self.iterate_offsets())
        call, self.packed = self.get_call(last), self.packed[:last]
        return call

    def save(self, store: "Store") -> None:
        """Raises OSError. An owner's chart is saved too, since the next flashing may lack it."""
        grid = self.chart.to_line() if self.chart.is_custom else ""
        lines = ";".join([f"{name}={self.lines[name]}" for name in sorted(self.lines)])
        data = _HEADER + f"\n{self.chart.name}\n{lines}\n{grid}\n".encode() + self.packed
        store.write(FILE, data + _compute_checksum(data))


def load_log(store: "Store") -> CallLog | None:
    """Raises UnreadableLogError."""
    try:
        data = store.read(FILE, 0, _MAX_FILE_BYTES)
        if data is None:
            return None
        data, checksum = data[:-_CRC_BYTES], data[-_CRC_BYTES:]
        header, name, text, grid, packed = data.split(b"\n", 4)
        if header not in (_HEADER, _FORMAT_1_HEADER) or checksum != _compute_checksum(data):
            raise UnreadableLogError
        if header == _FORMAT_1_HEADER:  # its third line is the value of "rules" alone
            text = b"rules=" + text
        lines = dict([pair.split("=", 1) for pair in text.decode().split(";") if pair])
        return CallLog(Chart.from_line(name.decode(), grid.decode()), lines, packed)
    except (OSError, ValueError):
        raise UnreadableLogError from None


def _compute_checksum(data: bytes) -> bytes:
    crc: int = crc32(data)
    return crc.to_bytes(_CRC_BYTES, "little")
