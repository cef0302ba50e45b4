"""A 4x4 matrix keypad without diodes, such as the common membrane one."""

import time

from machine import Pin, mem32

from sonardeck.board.keypad import GPIO_IN, Keypad
from sonardeck.board.pins import MATRIX_COLUMNS, MATRIX_ROWS
from sonardeck.keys import LEGENDS, MATRIX, NO_KEY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from sonardeck.devices import Clock

_COLUMN_COUNT = len(MATRIX_COLUMNS)
_ROW_MASK = (1 << _COLUMN_COUNT) - 1
_RISE_US = 30  # five time constants of an 80 kohm pull-up and 75 pF of ribbon and breadboard


class MatrixKeypad(Keypad):
    """Bit `4 * row + column` of a mask is the key at that position.

    Three closed corners of a rectangle make the fourth read as closed too. Until such keys can be
    told apart again, none of them counts as a new press or repeats.
    """

    def __init__(self, clock: "Clock") -> None:
        # Open drain, so that two keys in one column never short a high row to a low one.
        self._rows = [Pin(gpio, Pin.OPEN_DRAIN, Pin.PULL_UP, value=0) for gpio in MATRIX_ROWS]
        self._closed = 0
        super().__init__(MATRIX_COLUMNS, clock)

    def _assign_key_bits(self, gpios: "Sequence[int]") -> list[int]:
        positions = " ".join(MATRIX).split()
        return [1 << positions.index(legend) for legend in LEGENDS]

    def read_closed_bits(self) -> int:
        if not _read_columns():  # all rows are low between scans
            self._closed = 0
            return 0
        scanned = self._scan_rows()
        # A contact that changes during a scan can show a ghost key without its cause.
        if scanned != self._closed and scanned == self._scan_rows():
            ambiguous = _find_ambiguous_keys(scanned)
            if self._repeating != NO_KEY and ambiguous & self._bits[self._repeating]:
                self._repeating = NO_KEY
            self._closed = scanned & (~ambiguous | self._closed)
        return self._closed

    def _scan_rows(self) -> int:
        scanned = shift = 0
        for row in self._rows:
            row.value(1)
        for row in self._rows:
            row.value(0)
            time.sleep_us(_RISE_US)
            scanned |= _read_columns() << shift
            shift += _COLUMN_COUNT
            row.value(1)
        for row in self._rows:
            row.value(0)
        return scanned


def _read_columns() -> int:
    """A bit for each column that is low. MATRIX_COLUMNS are consecutive GPIOs."""
    levels: int = mem32[GPIO_IN]
    return ~levels >> MATRIX_COLUMNS[0] & _ROW_MASK


def _find_ambiguous_keys(scanned: int) -> int:
    """The mask of all rows that share a column with another row, and span several with it."""
    ambiguous = 0
    for first_shift in range(0, len(MATRIX_ROWS) * _COLUMN_COUNT, _COLUMN_COUNT):
        for second_shift in range(0, first_shift, _COLUMN_COUNT):
            first, second = scanned >> first_shift & _ROW_MASK, scanned >> second_shift & _ROW_MASK
            columns = first | second
            if first & second and columns & columns - 1:
                ambiguous |= _ROW_MASK << first_shift | _ROW_MASK << second_shift
    return ambiguous
