"""Tactics that steer towards a goal other than the enemy."""

from ..rules.cells import add_neighbours, has_bit, make_cell_set, pack_members
from .helm import get_open_water
from .hooks import BaseTactics

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .helm import Helm

RACE_STEP_VALUE = 60  # the value of a step towards the goal in a race
_EXTRA_STEPS = 6  # the search goes this many steps beyond the boat
_UNREACHED = 255  # the distance of a cell that the search did not reach
_CUT_OFF_GAIN = 250  # gained by surfacing, when the boat's route cuts it off from the goal


class GoalTactics(BaseTactics):
    _step_value = 0  # the value of a step towards the goal
    _distances = bytearray()  # by cell, to the goal
    _max_distance = 0  # at which the search stopped

    def set_goals(self, helm: "Helm", goals: int, step_value: int) -> "Iterator[None]":
        """Reward each step towards the nearest cell of `goals`, if any, with `step_value`."""
        yield
        boat, water = self.view.boat, get_open_water(self.view)
        self._step_value = 0
        if not goals:
            return
        route = make_cell_set(boat.route)
        # First with the current route, then as after surfacing.
        for closed in (route, 1 << boat.at):
            yield from self._compute_distances(
                goals & water & ~closed, water & ~closed | 1 << boat.at
            )
            if self._distances[boat.at] != _UNREACHED:
                self._step_value = step_value
                if step_value >= RACE_STEP_VALUE:
                    helm.distance_cost, helm.is_racing = 0, True
                    helm.surfacing_gain += 0 if closed == route else _CUT_OFF_GAIN
                return

    def get_predecessors(self, cells: int) -> int:
        """Return the cells from which one move ends in `cells`."""
        return add_neighbours(cells)

    def get_step_cost(self, previous: int, cell: int) -> int:
        if not self._step_value:
            return 0
        distances, limit = self._distances, self._max_distance
        arrival_bonus = 0 if distances[cell] else 2
        return self._step_value * (
            min(distances[cell], limit) - min(distances[previous], limit) - arrival_bonus
        )

    def _compute_distances(self, frontier: int, water: int) -> "Iterator[None]":
        distances = self._distances = bytearray(bytes([_UNREACHED]) * 256)
        distance, self._max_distance = 0, _UNREACHED
        while frontier and distance < self._max_distance:
            yield
            for cell in pack_members(frontier):
                distances[cell] = distance
            if has_bit(frontier, self.view.boat.at):
                self._max_distance = distance + _EXTRA_STEPS
            water &= ~frontier
            frontier, distance = self.get_predecessors(frontier) & water, distance + 1
