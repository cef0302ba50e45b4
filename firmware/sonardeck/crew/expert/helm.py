"""Computes a course's cost against sampled enemy positions, each approaching at full speed."""

from ...rules.cells import STEPS, around, count_steps, members
from ...rules.legality import TORPEDO_RANGE, get_torpedo_targets
from ...rules.sheets import SILENCE
from .. import gunnery
from ..helm import Helm
from .guess import SAMPLE_COUNT, WeightedGuess

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..guess import Guess
    from .captain import ExpertCaptain

_POINT_BLANK_PERCENT = 60  # of a shot's value, when the blast would reach both boats
_MIN_SHOT_PERCENT = 20  # of the odds, for a plan to spend its torpedo
_SILENCE_ODDS_PERCENT = 50  # of the odds on our boat, that remains after a silence
_MIN_EXITS = 2  # that a plan should leave open at its end
_SURFACING_RAMP = 50  # tenths of a step, over which the risk of surfacing rises to its maximum


class ExpertHelm(Helm):
    def __init__(self, captain: "ExpertCaptain", enemy: WeightedGuess, own: "Guess") -> None:
        parameters = captain.parameters
        super().__init__(captain.view, parameters, captain.priority, enemy, own, captain.tactics)
        self._parameters = parameters
        self._guess = enemy
        self._readiness = captain.readiness
        # Each sample, with its number of copies and the cells that it could move to next.
        self._samples = [
            (cell, enemy.samples.count(cell), captain.likelihood.list_next_cells(cell))
            for cell in sorted(set(enemy.samples))
        ]
        self._current_tenths = max(
            enemy.get_distance_tenths(captain.view.boat.at), 10 * parameters.standoff_steps
        )
        self._best_shot = 0  # from the end of the move that is being considered
        # The percentage of a full shot that a graze is worth, to us and to the enemy.
        self._our_graze = (
            100 if self._get_hull_left(1 - captain.view.team) == 1 else parameters.edge_shot_percent
        )
        self._enemy_graze = 100 if self._get_hull_left(captain.view.team) == 1 else 0
        self.distance_cost += parameters.found_distance_cost * enemy.odds // 100
        # Waiting for the enemy can gain it nothing more.
        if not captain.view.count_free_boxes(SILENCE):
            self.distance_cost = max(self.distance_cost, parameters.ready_distance_cost)

    def get_surfacing_cost(self, cell: int) -> int:
        """Return a cost that is high if the enemy can come and fire before the dive."""
        parameters = self._parameters
        nearness = 10 * parameters.surfacing_steps - self._guess.get_distance_tenths(cell)
        nearness = min(max(nearness, 0), _SURFACING_RAMP)
        exposure_cost = (
            parameters.exposed_surfacing_cost * (parameters.surfacing_odds + self._own.odds) // 200
        )
        return self._get_base_surfacing_cost(cell) + exposure_cost * nearness // _SURFACING_RAMP

    def evaluate_course(self, heading: int, distance: int, is_silent: bool) -> "Iterator[None]":
        if not is_silent:
            yield from self._find_best_shot(self._view.boat.at + STEPS[heading])
        yield from super().evaluate_course(heading, distance, is_silent)

    def _find_best_shot(self, cell: int) -> "Iterator[None]":
        view, enemy, self._best_shot = self._view, self._guess, 0
        yield
        targets = get_torpedo_targets(view, cell) & around(enemy.cells) & ~around(1 << cell)
        graze_value = gunnery.get_graze_value(view, self._parameters)
        yield
        for target in members(targets):
            self._best_shot = max(self._best_shot, enemy.estimate_damage(target, graze_value))

    def _get_fight_cost(self, cell: int, is_armed: bool, move_index: int) -> int:
        parameters, readiness = self._parameters, self._readiness
        delay = max(readiness.moves_surfaced - 1, 0)
        enemy_moves = move_index - delay  # how often the enemy will have moved by then
        in_our_range, in_enemy_range, after_enemy_move = self._get_shot_percents(cell, enemy_moves)

        shot = self._best_shot * parameters.next_shot_percent // 100
        if move_index:
            shot = self._guess.odds * in_our_range * parameters.later_shot_percent // 10_000
        if self._get_hull_left(1 - self._view.team) <= 2:
            shot = shot * parameters.sinking_shot_percent // 100
        may_fire = is_armed and (move_index > 0 or not self._is_silent)  # a silence is a system too
        self._will_fire = may_fire and 100 * shot > _MIN_SHOT_PERCENT * self._guess.odds

        risk = 0
        if self.threat_cost and enemy_moves >= max(readiness.moves_to_load - 1, 0):
            risk = (
                self.threat_cost * after_enemy_move
                + parameters.immediate_threat_cost * in_enemy_range
            ) // 100
            if move_index:
                risk = risk * parameters.later_threat_percent // 100
            if readiness.seems_broken:
                risk = risk * parameters.broken_threat_percent // 100
            if self._will_fire:
                risk = risk * parameters.preempted_threat_percent // 100
        odds = self._own.odds * _SILENCE_ODDS_PERCENT // 100 if self._is_silent else self._own.odds
        odds += parameters.odds_margin
        return (risk + self._get_mine_risk(cell)) * odds - (100 * shot if self._will_fire else 0)

    def _get_shot_percents(self, cell: int, enemy_moves: int) -> tuple[int, int, int]:
        """Return percentages of a full shot: ours, the enemy's, and the enemy's one move later."""
        ours = theirs = theirs_next = 0
        our_graze, enemy_graze = self._our_graze, self._enemy_graze
        for sample, copies, next_cells in self._samples:
            distance = count_steps(cell, sample)
            if distance - enemy_moves > TORPEDO_RANGE + 3:
                continue
            after_one = min(
                [count_steps(cell, next_cell) for next_cell in next_cells] or [distance]
            )
            steps = _predict_distance(distance, after_one, enemy_moves)
            ours += copies * _get_shot_percent(steps, our_graze)
            theirs += copies * _get_shot_percent(steps, enemy_graze)
            theirs_next += copies * _get_shot_percent(
                _predict_distance(distance, after_one, enemy_moves + 1), enemy_graze
            )
        return ours // SAMPLE_COUNT, theirs // SAMPLE_COUNT, theirs_next // SAMPLE_COUNT

    def _get_distance_cost(self, cell: int) -> int:
        tenths = max(self._guess.get_distance_tenths(cell), 10 * self._parameters.standoff_steps)
        return 10 * self.distance_cost * (tenths - self._current_tenths)

    def _get_terminal_cost(self, cell: int, sheet_cost: int, exposed: int) -> int:
        missing_exits = _MIN_EXITS
        for step in STEPS:
            if missing_exits and self.is_open(cell + step):
                missing_exits -= 1
        return (
            super()._get_terminal_cost(cell, sheet_cost, exposed)
            + self._parameters.dead_end_cost * missing_exits
        )

    def _get_hull_left(self, team: int) -> int:
        return self._view.setup.hull - self._view.public.damage[team]


def _predict_distance(distance: int, after_one: int, moves: int) -> int:
    """Return the distance after `moves` enemy moves. The enemy stops once it is in range."""
    if moves <= 0:
        return distance
    return max(after_one - moves + 1, min(after_one, TORPEDO_RANGE))


def _get_shot_percent(steps: int, graze: int) -> int:
    """Return the percentage of a full shot at a distance of `steps`.

    One step out of range, a torpedo can still graze. The corner of its blast may reach one more.
    """
    if steps > TORPEDO_RANGE + 2:
        return 0
    if steps > TORPEDO_RANGE:
        return graze if steps == TORPEDO_RANGE + 1 else graze // 2
    return 100 if steps > 1 else _POINT_BLANK_PERCENT
