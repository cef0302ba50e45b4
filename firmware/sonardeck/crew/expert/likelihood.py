"""The likelihood of each of the enemy's candidate cells, assuming sensible play.

A cell's weight is from 1 to 255. Each announcement multiplies it by the probability that a boat on
that cell would have made that announcement. No weight falls to 0, so an enemy that plays
otherwise is only found later, and is never lost.
"""

from array import array

from ...rules.cells import OFF_CHART, STEPS, around, count_cells, pack_members, shift_cells
from ...rules.chart import FACTS
from ...rules.legality import TORPEDO_RANGE
from ..guess import Guess
from ..hooks import BaseClues

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...rules.events import Event
    from ..tracker import Tracker

_CELL_COUNT = OFF_CHART + 1
_MAX_WEIGHT = 255
_MOVES_PER_SLICE = 4
_WEIGHTS_PER_SLICE = 64
_OPENNESS_UNIT = 20  # for a cell of sea, and again for each adjacent cell of sea

# These are percentages of the likelihood of the alternative.
_START_BESIDE_ISLAND = 50
_SILENCE_TOWARDS_US = 300
_POOR_ANSWER = 15  # a sonar answer, from a cell where another would have hidden the boat better
_SILENCE_LENGTH_WEIGHTS = (20, 10, 20, 25, 55)  # by the number of cells


class Likelihood(BaseClues):
    def __init__(self, tracker: "Tracker", own_tracker: "Tracker") -> None:
        """`own_tracker` tracks our own boat, and so shows where the enemy would look for it."""
        super().__init__(tracker, None)
        self._own_tracker = own_tracker
        self._reverse_step = 0  # the step that would undo the enemy's last move, if that is known
        self._openness = bytearray(_CELL_COUNT)  # a Captain's preference for each cell: 0 on land
        self.weights = bytearray(_CELL_COUNT)  # by cell
        # Preallocated, because in mid-game a Pico's heap may have no free block this large.
        self._scores = array("I", bytes(4 * _CELL_COUNT))
        chart = self.chart
        for cell in pack_members(chart.sea):
            self._openness[cell] = _OPENNESS_UNIT
            self.weights[cell] = _MAX_WEIGHT
        for heading in range(len(STEPS)):
            for cell in pack_members(chart.sea & shift_cells(chart.sea, heading)):
                self._openness[cell] += _OPENNESS_UNIT
        if tracker.cells == chart.sea:
            for cell in pack_members(chart.sea & around(chart.cells ^ chart.sea)):
                self.weights[cell] = _MAX_WEIGHT * _START_BESIDE_ISLAND // 100

    def learn(self, event: "Event", own: bool) -> "Iterator[None]":
        """Update the weights. The tracker's `cells` are still those from before `event`."""
        if not own:
            return
        if event.kind == "surface":
            self._reverse_step = 0
        if event.kind not in ("heading", "silence", "answer"):
            return
        yield
        cells, scores = pack_members(self.tracker.routes.cells), self._scores
        for cell in range(_CELL_COUNT):
            scores[cell] = 0
        if event.kind == "heading":
            (heading,) = event.args
            yield from self._score_move(scores, cells, STEPS[heading])
        elif event.kind == "silence":
            yield from self._score_silence(scores)
        else:
            yield from self._score_answer(scores, cells)
        yield from self._rescale(scores, cells)

    def list_next_cells(self, cell: int) -> list[int]:
        """List the cells that the enemy's next move could reach from `cell`."""
        return [cell + step for step in self._list_open_steps(cell)]

    def _list_open_steps(self, cell: int) -> list[int]:
        openness, reverse_step = self._openness, self._reverse_step
        return [
            step for step in STEPS if step != reverse_step and openness[cell + step & OFF_CHART]
        ]

    def _score_move(
        self, scores: "array[int]", cells: bytearray, taken_step: int
    ) -> "Iterator[None]":
        """A move is likelier from a cell that offered few others, and likelier into open water."""
        for index, cell in enumerate(cells):
            if index % _MOVES_PER_SLICE == 0:
                yield
            previous, taken_weight, total_weight = cell - taken_step & OFF_CHART, 0, 1
            for step in self._list_open_steps(previous):
                preference = self._openness[previous + step & OFF_CHART]
                total_weight += preference
                if step == taken_step:
                    taken_weight = preference
            scores[cell] = self.weights[previous] * 100 * taken_weight // total_weight
        self._reverse_step = -taken_step

    def _score_silence(self, scores: "array[int]") -> "Iterator[None]":
        """Distribute each cell's weight among the cells that a silence can reach from it."""
        ours = Guess(self._own_tracker.cells)
        yield from ours.find_centre()
        yield
        for start in pack_members(self.tracker.cells):
            yield
            weight, distance = self.weights[start], ours.get_distance(start)
            scores[start] += weight * _SILENCE_LENGTH_WEIGHTS[0]
            for step in self._list_open_steps(start):
                cell = start
                for preference in _SILENCE_LENGTH_WEIGHTS[1:]:
                    cell = cell + step & OFF_CHART
                    if not self._openness[cell]:
                        break
                    closes_in = distance > TORPEDO_RANGE and ours.get_distance(cell) < distance
                    towards = _SILENCE_TOWARDS_US if closes_in else 100
                    scores[cell] += weight * preference * towards // 100
        self._reverse_step = 0

    def _score_answer(self, scores: "array[int]", cells: bytearray) -> "Iterator[None]":
        """A Captain tends to give the answer that leaves the most cells."""
        chart, before = self.chart, self.tracker.cells
        earlier_kinds: list[tuple[int, int]] = []  # each fact's cells, and how many they are
        suboptimal_cells = 0
        for kind in range(len(FACTS)):
            this_kind = []
            for value in range(chart.count_fact_values(kind)):
                yield
                fact = before & chart.get_fact_cells(kind, value)
                size = count_cells(fact)
                this_kind.append((fact, size))
                for other, other_size in earlier_kinds:
                    # Counting is slow on a Pico, so first see whether it could change anything.
                    if size + other_size > len(cells) and (fact ^ other) & ~suboptimal_cells:
                        yield
                        if count_cells(fact ^ other) > len(cells):
                            suboptimal_cells |= fact ^ other
            earlier_kinds += this_kind
        yield
        for cell in cells:
            scores[cell] = self.weights[cell] * (
                _POOR_ANSWER if suboptimal_cells >> cell & 1 else 100
            )

    def _rescale(self, scores: "array[int]", cells: bytearray) -> "Iterator[None]":
        """Normalize `scores` into weights.
        A scenario may have moved the boat to an unscored cell.
        """
        yield
        highest = 1
        for cell in cells:
            if scores[cell] > highest:
                highest = scores[cell]
        weights = bytearray(bytes([_MAX_WEIGHT // 2]) * _CELL_COUNT)
        for index, cell in enumerate(cells):
            if index % _WEIGHTS_PER_SLICE == 0:
                yield
            if scores[cell]:
                weights[cell] = max(1, scores[cell] * _MAX_WEIGHT // highest)
        self.weights = weights
