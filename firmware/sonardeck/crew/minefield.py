"""The candidate cells of a boat's mines, and what a detonation implies about the boat.

Each drop and each silence after it leaves a fix: where the boat may have been just then. Between
two fixes its headings are known, so a clue to where it is now can be propagated back to every drop,
and a clue to a drop can be propagated forward.
"""

from ..rules.cells import STEPS, WIDTH, has_bit
from .routes import shift_cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

MAX_FIXES = 10
ANYWHERE = WIDTH  # a special step count: the boat may have jumped to any cell


class _Fix:
    def __init__(self, cells: int, offset: int, silence_steps: int, mine_cells: int) -> None:
        self.cells = cells
        self.offset = offset
        self.silence_steps = silence_steps  # the maximum unannounced steps from here
        self.mine_cells = mine_cells  # where the mine dropped here may lie


class Minefield:
    is_incomplete = False  # whether the boat may have mines whose drops were not heard

    def __init__(self, sea: int) -> None:
        self._sea = sea
        self.offset = 0  # the sum of the boat's announced steps
        self._mine_count = 0  # an upper bound on the mines in the water
        self._fixes: list[_Fix] = []
        self._unlinked_cells = 0  # the candidate cells of mines whose fixes were discarded
        self._announced_cells = 0  # the mines whose cells were announced

    @property
    def cell_sets(self) -> list[int]:
        """Sets of cells, usually one for each mine, whose union contains every mine."""
        sets = [self._unlinked_cells, self._announced_cells] + [
            fix.mine_cells for fix in self._fixes
        ]
        return [cells for cells in sets if cells]

    def record_drop(self, cells: int) -> None:
        self._mine_count += 1
        self._add_fix(_Fix(cells, self.offset, 0, _get_adjacent(cells) & self._sea))

    def record_announced_mine(self, cell: int) -> None:
        self._mine_count += 1
        self._announced_cells |= 1 << cell

    def record_silence(self, cells: int, steps: int) -> None:
        if self._fixes:
            self._add_fix(_Fix(cells, self.offset, steps, 0))

    def discard_fixes(self) -> None:
        self._fixes.clear()
        self._unlinked_cells = self._sea if self._mine_count else 0

    def clear_cells(self, cells: int) -> None:
        """Record that a blast has left no mine in `cells`."""
        self._unlinked_cells &= ~cells
        self._announced_cells &= ~cells
        for fix in self._fixes:
            fix.mine_cells &= ~cells

    def propagate_back(self, cells: int) -> "Iterator[None]":
        """Narrow every fix, given that the boat is now in `cells`."""
        offset = self.offset
        for fix in self._fixes[::-1]:
            cells, offset = shift_cells(cells, fix.offset - offset), fix.offset
            cells = fix.cells & self._get_silence_reach(cells, fix.silence_steps)
            if cells != fix.cells:
                fix.cells = cells
                fix.mine_cells &= _get_adjacent(cells)
            yield

    def record_detonation(self, mine: int, cells: int) -> "Iterator[int]":
        """Remove the mine at `mine`. The last value yielded is the boat's candidate cells."""
        sources, consistent, offset = [], 0, 0
        for fix in self._fixes:
            consistent, offset = (
                shift_cells(consistent, fix.offset - offset) & fix.cells,
                fix.offset,
            )
            if fix.silence_steps:
                consistent = self._get_silence_reach(consistent, fix.silence_steps)
            elif has_bit(fix.mine_cells, mine):
                sources.append(fix)
                consistent |= fix.cells & _get_adjacent(1 << mine)
            yield cells
        if not self.is_incomplete and not has_bit(
            self._unlinked_cells | self._announced_cells, mine
        ):
            cells &= shift_cells(consistent, self.offset - offset)
            if len(sources) == 1:
                sources[0].mine_cells = 0
        self._mine_count -= 1
        self.clear_cells(1 << mine if self._mine_count > 0 or self.is_incomplete else self._sea)
        yield cells

    def _add_fix(self, fix: _Fix) -> None:
        fixes = [
            old_fix for old_fix in self._fixes if old_fix.mine_cells or old_fix.silence_steps
        ] + [fix]
        while fixes and (len(fixes) > MAX_FIXES or fixes[0].silence_steps):
            self._unlinked_cells |= fixes.pop(0).mine_cells
        self._fixes = fixes

    def _get_silence_reach(self, cells: int, steps: int) -> int:
        """Return the cells that are one silence before or after `cells`."""
        if steps == ANYWHERE:
            return self._sea if cells else 0
        reached = cells
        for step in STEPS:
            frontier = cells
            for _ in range(steps):
                frontier = shift_cells(frontier, step) & self._sea
                reached |= frontier
        return reached


def _get_adjacent(cells: int) -> int:
    sides = cells << 1 | cells >> 1
    rows = sides | cells
    return sides | rows << WIDTH | rows >> WIDTH
