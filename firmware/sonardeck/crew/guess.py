"""A boat's candidate cells, and the expected damage of a shot at them."""

from ..rules.cells import WIDTH, around, count_cells, count_steps
from .levels import DAMAGE_UNIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_CORNER = WIDTH + 1  # cells are shifted by this, so that a blast at A1 has no negative cell
_BLAST = around(1 << _CORNER)
_SAMPLE_COUNT = 6


class Guess:
    def __init__(self, cells: int) -> None:
        self.cells = cells
        self.count = count_cells(cells)
        self.total_weight = self.count  # every cell's weight is 1 here
        self._padded = cells << _CORNER
        self.centre = 0  # a good cell to aim at, once `find_centre` has run
        self.odds = 0  # the expected damage of a blast there

    def estimate_damage(self, blast: int, graze_value: int = DAMAGE_UNIT) -> int:
        """Return the expected damage of a blast at `blast`. 1 damage counts as `graze_value`."""
        hit = self._padded >> blast & _BLAST
        direct = hit >> _CORNER & 1
        return (
            (2 * DAMAGE_UNIT * direct + graze_value * (count_cells(hit) - direct)) // self.count
            if hit
            else 0
        )

    def sum_weights(self, cells: int) -> int:
        """Return the part of `total_weight` that is in `cells`."""
        return count_cells(self.cells & cells)

    def find_centre(self) -> "Iterator[None]":
        """Set `centre` and `odds` from evenly spaced samples, with no list of all cells."""
        stride = self.count // _SAMPLE_COUNT + 1
        skip, self.odds = stride // 2, -1
        for index, byte in enumerate(self.cells.to_bytes(32, "little")):
            cell = index * 8
            while byte:
                skip -= byte & 1
                if skip < 0:
                    yield
                    skip, odds = stride - 1, self.estimate_damage(cell)
                    if odds > self.odds:
                        self.centre, self.odds = cell, odds
                byte >>= 1
                cell += 1

    def get_distance(self, cell: int) -> int:
        """Return the steps from `cell` to `centre`, ignoring islands."""
        return count_steps(cell, self.centre)
