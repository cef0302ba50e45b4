"""An estimate of the enemy's position with a weight for each cell."""

from array import array

from ...rules.cells import OFF_CHART, WIDTH, count_steps, pack_members
from ..guess import Guess
from ..levels import DAMAGE_UNIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

SAMPLE_COUNT = 6
_BLAST_OFFSETS = (-WIDTH - 1, -WIDTH, -WIDTH + 1, -1, 0, 1, WIDTH - 1, WIDTH, WIDTH + 1)
_CELL_COUNT = OFF_CHART + 1
_CELLS_PER_SLICE = 12


class WeightedGuess(Guess):
    """Valid only after `find_centre` has run."""

    def __init__(self, cells: int, weights: bytearray | None) -> None:
        """Without weights, all cells are equally likely."""
        super().__init__(cells)
        self._source_weights = weights
        self._weights = bytearray(_CELL_COUNT)  # 0 where the enemy cannot be
        # The weight that a blast there reaches.
        self._blast_weights = array("H", bytes(2 * _CELL_COUNT))
        self.samples: list[int] = []  # cells, drawn in proportion to their weights

    def estimate_damage(self, blast: int, graze_value: int = DAMAGE_UNIT) -> int:
        direct = self._weights[blast]
        return (
            2 * DAMAGE_UNIT * direct + graze_value * (self._blast_weights[blast] - direct)
        ) // self.total_weight

    def sum_weights(self, cells: int) -> int:
        weight = 0
        for cell in pack_members(self.cells & cells):
            weight += self._weights[cell]
        return weight

    def find_centre(self) -> "Iterator[None]":
        yield
        cells, blast_weights, self.total_weight = pack_members(self.cells), self._blast_weights, 0
        for index, cell in enumerate(cells):
            if index % _CELLS_PER_SLICE == 0:
                yield
            weight = self._weights[cell] = self._source_weights[cell] if self._source_weights else 1
            self.total_weight += weight
            for offset in _BLAST_OFFSETS:
                blast_weights[cell + offset & OFF_CHART] += weight

        self.odds, cumulative = -1, 0
        for index, cell in enumerate(cells):
            if index % _CELLS_PER_SLICE == 0:
                yield
            odds = self.estimate_damage(cell)
            if odds > self.odds:
                self.centre, self.odds = cell, odds
            # The total is cut into equal parts, and the cell in the middle of each is a sample.
            cumulative += self._weights[cell]
            while (2 * len(self.samples) + 1) * self.total_weight <= 2 * SAMPLE_COUNT * cumulative:
                self.samples.append(cell)

    def get_distance_tenths(self, cell: int) -> int:
        """Return the mean distance from `cell` to the samples, in tenths of a step."""
        steps = 0
        for sample in self.samples:
            steps += count_steps(cell, sample)
        return 10 * steps // SAMPLE_COUNT
