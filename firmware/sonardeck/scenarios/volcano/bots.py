"""Mission 7: wall a found enemy in, or raise an island under it or under a mine beside it."""

from ...crew.hooks import BaseClues, BaseTactics, percent
from ...crew.levels import DAMAGE_UNIT
from ...rules.cells import (
    STEPS,
    add_neighbours,
    around,
    count_cells,
    find_reachable,
    get_neighbour,
    has_bit,
    make_cell_set,
    pack_members,
)
from ...rules.legality import TORPEDO_RANGE, get_moment_refusal, get_refusal, water
from ...rules.sheets import SCENARIO, TORPEDO
from .rules import Activation, flood_fill

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...crew.guess import Guess
    from ...crew.hooks import Thought
    from ...rules.events import Event

_MIN_DAMAGE = 33  # the minimum expected damage for which it spends a box
_MAX_TARGET_CELLS = 12  # it raises no island while the enemy has more candidate cells
_MAX_WALL_STEPS = 4  # from the candidate cells to a wall
_OPEN_STEPS, _MIN_OPEN_CELLS = 5, 16  # water is open if this many steps reach this many cells


class Clues(BaseClues):
    kinds = ("evaded",)

    def learn(self, event: "Event", own: bool) -> None:
        tracker, kind = self.tracker, event.kind
        if kind == "scenario":
            risen = make_cell_set(list(event.blast_cells))
            tracker.water = tracker.silence_water = tracker.water & ~risen
            tracker.mines.clear_cells(risen)
            if tracker.is_on_paper:  # an evasion is inferred, and not entered
                tracker.risen_islands |= risen
                self._apply_evasion(tracker.routes.cells & risen)
        elif kind == "heading":
            self.narrow(tracker.water)
        elif own and kind == "evaded":
            self._apply_evasion(tracker.routes.cells)

    def _apply_evasion(self, aground: int) -> None:
        """If the boat is on one of the cells in `aground`, it steps off and its route restarts."""
        tracker, cells = self.tracker, self.tracker.routes.cells
        if aground:
            tracker.mines.record_silence(cells, 1)
            tracker.routes.reset((cells | add_neighbours(aground)) & tracker.water)


class Tactics(BaseTactics):
    def choose_order(self, verb: str, enemy: "Guess") -> "Thought":
        """Leave the island by a heading that leads to open water. Break ties at random."""
        view, best, best_score = self.view, None, -1
        for heading in range(len(STEPS)):
            yield None
            order = self.order(verb, heading)
            if not get_refusal(view, order):
                open_count = count_cells(
                    find_reachable(
                        1 << get_neighbour(view.boat.at, heading), _OPEN_STEPS, water(view)
                    )
                )
                score = 256 * min(open_count, _MIN_OPEN_CELLS) + self.captain.rng.randrange(256)
                if score > best_score:
                    best, best_score = order, score
        yield best

    def wish(self, priority: int, enemy: "Guess", own: "Guess") -> int:
        """Islands reach any distance, so they come before a torpedo that is out of range."""
        is_far = priority == TORPEDO and enemy.get_distance(self.view.boat.at) > TORPEDO_RANGE + 1
        return (
            SCENARIO
            if enemy.count <= _MAX_TARGET_CELLS and (is_far or self.can_spare_box(priority, enemy))
            else priority
        )

    def strike(self, enemy: "Guess") -> "Thought":
        view = self.view
        if view.boat.state(Activation).boxes_left:  # the activation has worked, and goes on
            ready = not get_moment_refusal(view, "island")
        else:
            ready = self.is_ready
        if ready and enemy.count <= _MAX_TARGET_CELLS:
            yield from self._choose_wall(enemy)
            yield from self._choose_direct_hit(enemy)

    def _choose_wall(self, enemy: "Guess") -> "Thought":
        view, sea = self.view, water(self.view)
        enclosed = enemy.cells & sea
        boxes = view.boat.state(Activation).boxes_left or view.boat.gauges[SCENARIO]
        for _ in range(_MAX_WALL_STEPS):
            yield None
            wall = add_neighbours(enclosed) & sea & ~enclosed
            if 0 < count_cells(wall) <= boxes and not has_bit(enclosed | wall, view.boat.at):
                yield from self._order_if_safe(wall, pack_members(wall)[0])
            enclosed |= wall

    def _choose_direct_hit(self, enemy: "Guess") -> "Thought":
        mines = self._get_known_mines()
        best, best_score = None, _MIN_DAMAGE - 1
        for cell in pack_members((enemy.cells | mines & around(enemy.cells)) & water(self.view)):
            yield None
            score = percent(enemy, 1 << cell) * DAMAGE_UNIT // 100
            score += enemy.estimate_damage(cell) if has_bit(mines, cell) else 0
            if score > best_score:
                for order in self._order_if_safe(1 << cell, cell):
                    yield None
                    if order:
                        best, best_score = order, score
        yield best

    def _get_known_mines(self) -> int:
        mines = make_cell_set(self.view.boat.mines)
        for mine_cells in self.captain.tracker.mines.cell_sets:
            mines |= mine_cells if count_cells(mine_cells) == 1 else 0
        return mines

    def _order_if_safe(self, islands: int, first: int) -> "Thought":
        """Yield the order for `first`, unless `islands` could damage the boat or lose the game."""
        view, boat_cell = self.view, self.view.boat.at
        mines = make_cell_set(view.boat.mines)
        for mine_cells in self.captain.tracker.mines.cell_sets:
            mines |= mine_cells
        if has_bit(islands, boat_cell) or islands & mines & around(1 << boat_cell):
            return
        yield None
        # More than half of the chart wins a split, whatever the islands count for.
        if 2 * count_cells(flood_fill(1 << boat_cell, water(view) & ~islands)) > count_cells(
            self.chart.cells
        ):
            yield self.order("island", first)
