"""A Captain that also weights the enemy's cells, and estimates how soon the enemy can fire."""

from ...rules.cells import WIDTH, around, count_cells
from ...rules.events import Event
from ...rules.legality import TORPEDO_RANGE
from ...rules.orders import Order
from ...rules.sheets import TORPEDO
from ...rules.state import View
from ...seeded_random import SeededRandom
from ..captain import CaptainBot
from ..guess import Guess
from ..helm import Helm
from ..levels import DAMAGE_UNIT
from ..mate import choose_drone
from ..tracker import Tracker
from .guess import WeightedGuess
from .helm import ExpertHelm
from .likelihood import Likelihood
from .parameters import InRealTime, InTurns
from .readiness import Readiness

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_CERTAIN_ODDS = 2 * DAMAGE_UNIT  # the odds on a boat whose cell is known
_THREAT_TENTHS = 10 * (TORPEDO_RANGE + 2)  # a move, the torpedo's run and its blast
_FAR_TENTHS, _NEAR_TENTHS = 130, 50  # between these distances, nearness rises from 0 to 100
_START_MARGIN = 2  # the cells that it leaves between its start and the edge of the chart
_CROWDING_PERCENT = 30  # by which each candidate cell beside the boat reduces concealment
_DEADLOCK_MOVES = 60  # moves of its own with no blast from either side
_DEADLOCK_DISTANCE_COST = 100  # for a step away from the enemy. It outweighs concealment
_DEADLOCK_THRESHOLD = 5  # the minimum expected damage for which it fires


class ExpertCaptain(CaptainBot):
    def __init__(
        self, view: View, tracker: Tracker, own_tracker: Tracker, rng: SeededRandom
    ) -> None:
        self.parameters = InRealTime() if view.setup.real_time else InTurns()
        super().__init__(view, self.parameters, tracker, own_tracker, rng)
        self.likelihood = Likelihood(tracker, own_tracker)
        self.readiness = Readiness(view.setup, tracker.target, not view.public.under_way)
        tracker.add_clues(self.likelihood)
        self._enemy = WeightedGuess(0, None)  # the estimate for the current decision
        self._own_odds = 0
        self._moves_since_blast = 0

    def hear(self, event: Event) -> None:
        super().hear(event)
        self.readiness.hear(event)
        if event.kind in ("torpedo", "detonate"):
            self._moves_since_blast = 0
        elif event.kind == "heading" and event.team == self.view.team:
            self._moves_since_blast += 1

    def get_torpedo_threshold(self, enemy: Guess) -> int:
        """Raise the threshold while hidden, as a shot reveals the boat. Lower it in danger."""
        if self._is_deadlocked():
            return _DEADLOCK_THRESHOLD
        parameters, readiness = self.parameters, self.readiness
        threshold = (
            super().get_torpedo_threshold(enemy)
            + parameters.concealment_margin * (_CERTAIN_ODDS - self._own_odds) // _CERTAIN_ODDS
        )
        can_fire = readiness.moves_to_load <= 1 and not readiness.moves_surfaced
        if can_fire and self._get_distance_tenths() <= _THREAT_TENTHS:
            threshold -= (
                threshold * parameters.urgency_percent * self._own_odds // (100 * _CERTAIN_ODDS)
            )
        return max(threshold, 1)

    def _get_start_cells(self) -> int:
        """Avoid the edges, where the headings that a boat cannot take soon reveal its position."""
        cells, inner = super()._get_start_cells(), self.view.setup.chart.cells
        for _ in range(_START_MARGIN):
            inner &= inner << WIDTH + 1 & inner >> WIDTH + 1
        return cells & inner or cells

    def _score_concealment(self, exposed: int) -> int:
        """Penalize candidate cells beside the boat, since one blast would reach several."""
        adjacent_count = count_cells(exposed & around(1 << self.view.boat.at))
        return 1000 * count_cells(exposed) // (100 + _CROWDING_PERCENT * adjacent_count)

    def _create_guess(self, candidates: int) -> Guess:
        """Use the weights unless `candidates` comes from a human Radio Operator."""
        weights = self.likelihood.weights if candidates == self.tracker.cells else None
        self._enemy = WeightedGuess(candidates, weights)
        return self._enemy

    def _create_helm(self, enemy: Guess, own: Guess) -> ExpertHelm:
        helm = ExpertHelm(self, self._enemy, own)
        if self._is_deadlocked():
            helm.threat_cost, helm.distance_cost = 0, _DEADLOCK_DISTANCE_COST
        return helm

    def _choose_shot(self, enemy: Guess) -> "Iterator[Order | None]":
        own = Guess(self.own_tracker.cells)
        yield from own.find_centre()
        self._own_odds = own.odds
        yield from super()._choose_shot(enemy)

    def _add_mine_dangers(self, helm: Helm) -> "Iterator[None]":
        """Ignore mines in a deadlock, or an enemy that stays behind them is never reached."""
        if not self._is_deadlocked():
            yield from super()._add_mine_dangers(helm)

    def _choose_priority(self, enemy: Guess, own: Guess) -> int:
        """Return the gauge on which the next box has the highest value."""
        view, parameters = self.view, self.parameters
        if self.tactics or view.system:  # a scenario's tactics build on the simpler choice
            return super()._choose_priority(enemy, own)
        nearness = 100 * (_FAR_TENTHS - self._get_distance_tenths()) // (_FAR_TENTHS - _NEAR_TENTHS)
        nearness = min(max(nearness, 0), 100)
        priority, best_value = TORPEDO, None
        for system, base, if_found, if_seen, if_near in parameters.box_values:
            if view.count_free_boxes(system) and not view.is_full(system):
                added = if_found * enemy.odds + if_seen * own.odds + if_near * nearness
                value = base + added // 100
                value += parameters.progress_value * view.boat.gauges[system] // view.boxes[system]
                if best_value is None or value > best_value:
                    priority, best_value = system, value
        return priority

    def _is_in_danger(self, enemy: Guess, own: Guess) -> bool:
        return (
            own.odds >= self.parameters.dodge_odds
            and self._get_distance_tenths() <= 10 * self.parameters.dodge_steps
        )

    def _choose_search(self, enemy: Guess) -> "Iterator[Order | None]":
        if enemy.odds < self.parameters.max_search_odds:
            if self.can_use("sonar"):
                yield Order(self.view.team, "sonar")
            if self.can_use("drone"):
                yield from choose_drone(self.view, enemy)

    def _is_deadlocked(self) -> bool:
        """Return whether waiting has failed, so that it must approach and accept weak shots."""
        return self._moves_since_blast >= _DEADLOCK_MOVES or self._is_enemy_stationary()

    def _get_distance_tenths(self) -> int:
        return self._enemy.get_distance_tenths(self.view.boat.at)
