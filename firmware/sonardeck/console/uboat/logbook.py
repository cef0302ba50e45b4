"""The log book: a header, then one fixed-size entry for each patrol. Each has a checksum."""

import struct

from ...uboat.tables import TURNS
from .envelope import ENVELOPE_BYTES, Damaged, unwrap_body, wrap_body

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...devices import Store

FILE = "uboat-log"
MAX_ORDERS = 3 * TURNS

# Stored by index, so a new fate goes at the end.
FATES = ("home", "wrecked", "powerless", "imploded", "overdue")

_LAYOUT = f"<3I7BI{MAX_ORDERS}s"
_ENTRY_BYTES = ENVELOPE_BYTES + struct.calcsize(_LAYOUT)


class Entry:
    """One patrol. The seed and the packed orders make it a whole record."""

    campaign = patrol = total = 0  # the total is the campaign's tonnage, with this patrol's
    options = tonnage = fired = damage = repairs = seed = 0
    fate = ""
    orders = b""

    def pack(self) -> bytes:
        header = self.campaign, self.patrol, self.total, self.options, FATES.index(self.fate)
        totals = self.tonnage, self.fired, self.damage, self.repairs
        record = len(self.orders), self.seed, self.orders
        return wrap_body(struct.pack(_LAYOUT, *(header + totals + record)))


def _unpack_entry(data: bytes) -> Entry:
    if len(data) != _ENTRY_BYTES:
        raise Damaged("an entry is cut short")
    entry = Entry()
    (
        entry.campaign, entry.patrol, entry.total, entry.options, fate,
        entry.tonnage, entry.fired, entry.damage, entry.repairs,
        order_count, entry.seed, orders,
    ) = struct.unpack(_LAYOUT, unwrap_body(data))  # fmt: skip
    if fate >= len(FATES):
        raise Damaged("an entry has an unknown fate")
    entry.fate, entry.orders = FATES[fate], orders[:order_count]
    return entry


class LogBook:
    """It may outgrow the heap, so it is read an entry at a time."""

    def __init__(self, store: "Store", name: str = FILE) -> None:
        self._store = store
        self._name = name
        self.entry_count = self._count_entries()

    def validate_file(self) -> None:
        """Raises Damaged or TooNew unless entries can be added."""
        header = self._store.read(self._name, 0, ENVELOPE_BYTES)
        if header is not None:
            unwrap_body(header)
        if self.entry_count:
            self.read_entry(self.entry_count - 1)

    def read_entry(self, index: int) -> Entry:
        """`index` counts from 0. Raises Damaged or TooNew."""
        return _unpack_entry(self._read_entry_bytes(index, _ENTRY_BYTES))

    def append_entry(self, entry: Entry) -> None:
        """An entry that is the last one already is not added again."""
        data = entry.pack()
        if not self.entry_count:
            self._store.write(self._name, wrap_body(b"") + data)
        elif data == self._read_entry_bytes(self.entry_count - 1, _ENTRY_BYTES):
            return
        else:
            self._store.append(self._name, data)
        self.entry_count += 1

    def _read_entry_bytes(self, index: int, limit: int) -> bytes:
        return self._store.read(self._name, ENVELOPE_BYTES + index * _ENTRY_BYTES, limit) or b""

    def _count_entries(self) -> int:
        """A store does not report a file's size, so its end is found by a binary search."""
        count, stride = 0, 1
        while stride:
            if self._read_entry_bytes(count + stride - 1, 1):
                count, stride = count + stride, stride * 2
            else:
                stride //= 2
        return count
