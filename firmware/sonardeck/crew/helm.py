"""Computes the cost of a move or a silence, by searching every short plan that begins with it."""

from ..rules.cells import STEPS, count_cells, find_reachable, has_bit, make_cell_set, shift_cells
from ..rules.legality import TORPEDO_RANGE
from ..rules.sheets import RED, TORPEDO
from ..rules.state import View
from .engineer import OVERLOAD_COST, EngineerBot
from .guess import Guess
from .levels import DAMAGE_UNIT, Level

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from .hooks import BaseTactics

_OPEN_STEPS, _MIN_OPEN_CELLS = 6, 20  # water is open if this many steps reach this many cells
_ATTACK_STEPS = 9  # an enemy this near can reach a surfaced boat before it dives
_MIN_ODDS = 40  # so that the boat approaches even an uncertain position


def get_open_water(view: View) -> int:
    """Return the cells that the boat may enter, ignoring its route."""
    cells = view.setup.chart.sea & ~make_cell_set(view.boat.mines)
    for scenario in view.setup.scenarios:
        cells &= ~scenario.get_closed_cells(view)
    return cells


class Helm:
    def __init__(
        self,
        view: View,
        level: Level,
        priority: int,
        enemy: Guess,
        own: Guess,
        tactics: "Sequence[BaseTactics]",
    ) -> None:
        """`own` is the enemy's estimate of this boat's position."""
        self._view = view
        self._level = level
        self._enemy = enemy
        self._own = own
        self._tactics = tactics
        self._current_distance = max(enemy.get_distance(view.boat.at), TORPEDO_RANGE)
        self._engineer = EngineerBot(view, level, priority)
        self._sheet_cache: dict[int, int] = {}  # caches the Engineer's choices, which plans share
        self._water = get_open_water(view) & ~make_cell_set(view.boat.route)
        self._planned: list[int] = []  # the cells of the plan that is being evaluated
        self.dangers: list[int] = []  # for each enemy mine, the cells that it may reach
        self._will_fire = False  # whether the move last evaluated uses up the torpedo
        self._is_silent = False  # whether the course that is being evaluated begins with a silence
        self._plan_length = 0
        self.cost = 0  # of the course last evaluated

        # What a scenario's tactics may change.
        self.distance_cost, self.threat_cost = level.distance_cost, level.threat_cost
        self.is_racing = False  # whether to use silence for speed, and not only to hide
        self.surfacing_gain = 0  # subtracted from the cost of surfacing

    def is_open(self, cell: int) -> bool:
        return cell >= 0 and has_bit(self._water, cell) and cell not in self._planned

    def get_surfacing_cost(self, cell: int) -> int:
        level = self._level
        exposure_cost = (
            level.exposed_surfacing_cost * max(self._own.odds, DAMAGE_UNIT // 2) // DAMAGE_UNIT
        )
        if self._enemy.get_distance(cell) > _ATTACK_STEPS:
            exposure_cost //= 3
        return self._get_base_surfacing_cost(cell) + exposure_cost

    def _get_base_surfacing_cost(self, cell: int) -> int:
        """Return the part of the cost of surfacing that does not depend on the enemy."""
        cost = self._level.surfacing_cost - self.surfacing_gain
        return (
            cost + self._level.breakdown_cost
            if has_bit(self._view.setup.hazard_cells, cell)
            else cost
        )

    def evaluate_course(self, heading: int, distance: int, is_silent: bool) -> "Iterator[None]":
        """Set `cost` for a move or a silence."""
        boat, level, step = self._view.boat, self._level, STEPS[heading]
        self._planned = [boat.at + step * (index + 1) for index in range(distance)]
        cell = boat.at + step * distance
        yield
        open_count = count_cells(
            find_reachable(1 << cell, _OPEN_STEPS, self._water & ~make_cell_set(self._planned))
        )
        # Plans after a silence are short, because there are up to 17 silences to compare.
        moves = min(level.plan_depth, 2) if is_silent else level.plan_depth
        self._is_silent, self._plan_length = is_silent, moves
        exposed = self._own.cells if level.exposure_cost and not is_silent else 0
        boxes = boat.gauges[TORPEDO]
        yield from self._evaluate_plan(
            boat.at, cell, heading, boat.breakdowns, boxes, exposed, moves
        )
        self.cost += level.confinement_cost * max(_MIN_OPEN_CELLS - open_count, 0)
        self._planned = []
        self._sheet_cache.clear()  # a large dict may not fit in a fragmented heap

    def _evaluate_plan(
        self,
        previous: int,
        cell: int,
        heading: int,
        breakdowns: int,
        boxes: int,
        exposed: int,
        moves: int,
    ) -> "Iterator[None]":
        """Set `cost` for this move and the best plan after it. All boxes go to the torpedo."""
        yield
        view, level = self._view, self._level
        breakdowns, boxes = self._cross_best_symbol(breakdowns, heading), boxes + 1
        if exposed:
            exposed = shift_cells(exposed, heading) & view.setup.chart.sea
        sheet_cost, cost = self._engineer.compute_sheet_cost(breakdowns), 0
        if sheet_cost == OVERLOAD_COST:
            breakdowns, sheet_cost, cost = 0, 0, level.breakdown_cost
            if view.public.damage[view.team] + 1 >= view.setup.hull:
                cost = OVERLOAD_COST  # no goal is worth sinking for
        for tactics in self._tactics:
            landing = tactics.get_destination(self, cell)
            if landing != cell:
                cell = landing
                self._planned.append(cell)
            cost += tactics.get_step_cost(previous, cell)

        is_armed = 0 < view.boxes[TORPEDO] <= boxes and not breakdowns & view.sheet.kinds[RED]
        fight_cost = self._get_fight_cost(cell, is_armed, self._plan_length - moves)
        cost += (fight_cost + sheet_cost * level.sheet_percent) // 100
        if self._will_fire:
            boxes = 0

        if moves == 1:
            future_cost = self._get_terminal_cost(cell, sheet_cost, exposed)
        else:
            future_cost, planned_count, moves_left = (
                self.get_surfacing_cost(cell),
                len(self._planned),
                moves - 1,
            )
            for next_heading in range(len(STEPS)):
                next_cell = cell + STEPS[next_heading]
                if self.is_open(next_cell):
                    self._planned.append(next_cell)
                    yield from self._evaluate_plan(
                        cell, next_cell, next_heading, breakdowns, boxes, exposed, moves_left
                    )
                    del self._planned[planned_count:]
                    future_cost = min(future_cost, self.cost)
        self.cost = cost + future_cost * level.discount_percent // 100

    def _get_fight_cost(self, cell: int, is_armed: bool, move_index: int) -> int:
        """Return 100 times the cost of the shots fired and received at `cell`. Set `_will_fire`.

        `move_index` is the number of moves before this one in the plan.
        """
        level, steps, gain = self._level, self._enemy.get_distance(cell), 0
        # The enemy moves a step before it fires, and a blast reaches a step further.
        risk = self.threat_cost * min(max(TORPEDO_RANGE + 3 - steps, 0), 2) // 2
        self._will_fire = is_armed and 1 < steps <= TORPEDO_RANGE + 1
        if self._will_fire:
            gain = (
                level.firing_gain
                * self._enemy.odds
                // DAMAGE_UNIT
                // (1 if steps <= TORPEDO_RANGE else 3)
            )
            risk = 0
        return (risk + self._get_mine_risk(cell)) * self._own.odds - 100 * gain

    def _get_mine_risk(self, cell: int) -> int:
        risk = 0
        for danger in self.dangers:
            if has_bit(danger, cell):
                risk += self._level.mine_cost
        return risk

    def _get_distance_cost(self, cell: int) -> int:
        """Return 100 times the cost of the change in distance to the enemy at `cell`."""
        # Only the change counts, or a long distance would make surfacing relatively cheap.
        extra_steps = max(self._enemy.get_distance(cell), TORPEDO_RANGE) - self._current_distance
        return self.distance_cost * extra_steps * max(self._enemy.odds, _MIN_ODDS)

    def _get_terminal_cost(self, cell: int, sheet_cost: int, exposed: int) -> int:
        """Return the cost of the position at the end of a plan."""
        level = self._level
        cost = (self._get_distance_cost(cell) + level.final_sheet_percent * sheet_cost) // 100
        if exposed:
            cost += (
                level.exposure_cost - level.exposure_cost * count_cells(exposed) // self._own.count
            )
        return cost

    def _cross_best_symbol(self, breakdowns: int, heading: int) -> int:
        key = breakdowns * len(STEPS) + heading
        if key not in self._sheet_cache:
            sheet = self._view.sheet
            symbol = self._engineer.choose_symbol(breakdowns, sheet.panels[heading] & ~breakdowns)
            self._sheet_cache[key] = sheet.cross_symbol(breakdowns, symbol)
        return self._sheet_cache[key]
