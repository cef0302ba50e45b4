"""The Captain bot: chooses the start cell, each order, and the answer to a sonar."""

from ..rules.cells import STEPS, around, count_cells, make_cell_set, pack_members
from ..rules.chart import FACTS
from ..rules.legality import (
    SILENCE_RANGE,
    get_moment_refusal,
    get_refusal,
    list_open_headings,
    water,
)
from ..rules.orders import Order
from ..rules.scenario import SILENCE_STEPS
from ..rules.sheets import DRONE, MINE, SILENCE, SONAR, SYSTEMS, TORPEDO
from ..rules.state import View
from ..scenarios.registry import TACTICS
from ..seeded_random import SeededRandom
from . import gunnery
from .engineer import OVERLOAD_COST
from .guess import Guess
from .helm import Helm, get_open_water
from .levels import Level
from .mate import choose_drone
from .tracker import Tracker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..rules.events import Event
    from .hooks import BaseTactics

WEAPONS = ("detonate", "scenario", "torpedo")
_ASSUMED_ODDS = 30  # on its own boat, if untracked. Each damage adds the same again
_DODGE_NOISE = 10  # randomizes a silence, so that the enemy cannot predict it
_DODGE_STEP_GAIN = 3  # for each cell of a silence
_BLOCKING_PENALTY = 3  # cells of coverage, for a mine that blocks one of the boat's headings
_STALEMATE_MOVES = 30  # own moves with no enemy move, after which no new clue is expected


class CaptainBot:
    """Its generators yield None after each slice of work. The first order is the decision."""

    def __init__(
        self, view: View, level: Level, tracker: Tracker, own_tracker: Tracker, rng: SeededRandom
    ) -> None:
        """`own_tracker` tracks the Captain's own boat, and so shows what the enemy can know."""
        self.view = view
        self.tracker = tracker
        self.own_tracker = own_tracker
        self.rng = rng
        self.level = level
        self.priority = SONAR  # the system that the crew should charge and keep working
        self._unanswered_moves = 0  # since the enemy last moved
        self.tactics: list[BaseTactics] = view.setup.create_parts(TACTICS, self)

    def hear(self, event: "Event") -> None:
        """Count the moves since the enemy's last. The trackers handle the boats' positions."""
        if event.kind in ("heading", "silence"):
            self._unanswered_moves = (
                self._unanswered_moves + 1 if event.team == self.view.team else 0
            )

    def choose_start(self) -> Order:
        return Order(
            self.view.team, "start", self.rng.choice(pack_members(self._get_start_cells()))
        )

    def choose_order(self, verb: str, candidates: int) -> "Iterator[Order | None]":
        """Yield the order for `verb`, a choice that a scenario requires of the crew."""
        for tactics in self.tactics:
            if verb in tactics.scenario.verbs:
                yield from tactics.choose_order(verb, Guess(candidates))

    def answer_sonar(self) -> "Iterator[Order | None]":
        """Yield the sonar answer whose two facts conceal the boat best."""
        chart, exposed, kinds = self.view.setup.chart, self.own_tracker.cells, range(len(FACTS))
        truths = [chart.get_fact(kind, self.view.boat.at) for kind in kinds]
        true_cells = [exposed & chart.get_fact_cells(kind, truths[kind]) for kind in kinds]
        best, best_score = (0, 0, 0, 0), -1
        for kind in kinds:
            for lie in range(chart.count_fact_values(kind)):
                yield None
                false_cells = exposed & chart.get_fact_cells(kind, lie)
                for true_kind in kinds:
                    if true_kind != kind and lie != truths[kind]:
                        # Break ties at random, or the pattern would reveal which fact is false.
                        score = self._score_concealment(true_cells[true_kind] ^ false_cells)
                        score = 256 * score + self.rng.randrange(256)
                        if score > best_score:
                            best, best_score = (true_kind, truths[true_kind], kind, lie), score
        yield Order(self.view.team, "answer", *best)

    def find_shot(self, candidates: int) -> "Iterator[Order | None]":
        """Yield a shot at `candidates` if one meets its threshold. There may be none."""
        if self.tactics or any(self.can_use(weapon) for weapon in WEAPONS):
            enemy = self._create_guess(candidates)
            yield from enemy.find_centre()
            yield from self._choose_shot(enemy)

    def choose_action(self, candidates: int, may_search: bool) -> "Iterator[Order | None]":
        """Yield the next order: fire, dodge, search or move.

        `may_search` is whether the Captain, and not the First Mate, calls drone and sonar.
        """
        view, level = self.view, self.level
        enemy, own = self._create_guess(candidates), Guess(self.own_tracker.cells)
        yield from enemy.find_centre()
        yield from self._choose_shot(enemy)
        if level.tracks_itself:
            yield from own.find_centre()
        else:
            own.odds = _ASSUMED_ODDS * (1 + view.public.damage[view.team])
        self.priority = self._choose_priority(enemy, own)
        for tactics in self.tactics:
            yield None
            self.priority = tactics.wish(self.priority, enemy, own)

        helm = self._create_helm(enemy, own)
        for tactics in self.tactics:
            yield None
            yield from tactics.choose_action(helm, enemy, may_search) or ()
        yield from self._add_mine_dangers(helm)
        if (helm.is_racing or self._is_in_danger(enemy, own)) and self.can_use("silence"):
            yield from self._choose_silence(helm)
        if may_search:
            yield from self._choose_search(enemy)
        if len(view.boat.mines) < level.max_mines and self.can_use("mine"):
            yield from self._choose_mine()
        if view.public.moved:
            yield Order(view.team, "end")
        yield from self._choose_move(helm)

    def can_use(self, verb: str, system: int | None = None) -> bool:
        """Return whether it may call `verb` now. For a scenario's verb, `system` is its gauge."""
        if system is None:
            system = MINE if verb == "detonate" else SYSTEMS.index(verb)
        if self.view.is_broken(system) or get_moment_refusal(self.view, verb):
            return False
        return not any(tactics.should_defer(verb, system) for tactics in self.tactics)

    def get_torpedo_threshold(self, enemy: Guess) -> int:
        """Return the minimum expected damage for which it fires a torpedo."""
        return gunnery.get_torpedo_threshold(self.level, enemy)

    def _get_capped_threshold(self, enemy: Guess) -> int:
        """Return the torpedo threshold, capped at that of `hard` if the enemy is stationary."""
        threshold = self.get_torpedo_threshold(enemy)
        if self._is_enemy_stationary():
            return min(threshold, gunnery.get_torpedo_threshold(Level(), enemy))
        return threshold

    def _is_enemy_stationary(self) -> bool:
        return self._unanswered_moves >= _STALEMATE_MOVES

    def _get_start_cells(self) -> int:
        """Return the set of cells with no adjacent island."""
        view, chart = self.view, self.view.setup.chart
        cells = get_open_water(view) & water(view)
        cells = cells & ~around(chart.cells ^ cells) or cells
        for tactics in self.tactics:
            cells = cells & tactics.get_start_cells() or cells
        return cells

    def _score_concealment(self, exposed: int) -> int:
        """Score how well the boat is hidden if the enemy knows that it is in `exposed`."""
        return count_cells(exposed)

    def _create_guess(self, candidates: int) -> Guess:
        return Guess(candidates)

    def _create_helm(self, enemy: Guess, own: Guess) -> Helm:
        return Helm(self.view, self.level, self.priority, enemy, own, self.tactics)

    def _is_in_danger(self, enemy: Guess, own: Guess) -> bool:
        """Return whether a charged silence should be used now."""
        level = self.level
        is_near = (
            enemy.odds < level.found_odds
            or enemy.get_distance(self.view.boat.at) <= level.dodge_steps
        )
        return is_near and own.odds >= level.dodge_odds

    def _choose_search(self, enemy: Guess) -> "Iterator[Order | None]":
        if enemy.count > self.level.max_located_cells:
            if self.can_use("sonar"):
                yield Order(self.view.team, "sonar")
            if self.can_use("drone"):
                yield from choose_drone(self.view, Guess(self.tracker.cells))

    def _choose_priority(self, enemy: Guess, own: Guess) -> int:
        view, level = self.view, self.level
        if enemy.odds >= level.sighted_odds and not view.is_full(TORPEDO):
            return TORPEDO
        if enemy.odds < level.found_odds:
            return DRONE if enemy.count <= level.max_drone_cells else SONAR
        return SILENCE if own.odds >= level.hunted_odds else TORPEDO

    def _choose_shot(self, enemy: Guess) -> "Iterator[Order | None]":
        """Yield the shot whose expected damage exceeds its threshold by the most."""
        view, level = self.view, self.level
        for tactics in self.tactics:
            yield None
            yield from tactics.strike(enemy) or ()
        if len(view.boat.route) % level.fire_interval:
            return
        best, best_gain = None, -1
        for weapon in WEAPONS:
            yield None
            threshold = (
                self._get_capped_threshold(enemy) if weapon == "torpedo" else level.mine_threshold
            )
            cells = gunnery.list_targets(view, enemy, weapon) if self.can_use(weapon) else ()
            for cell in cells:
                yield None
                gain = gunnery.score_shot(view, level, enemy, weapon, cell) - threshold
                if gain >= 0:
                    gain += self.rng.randrange(3 * level.noise)
                if gain > best_gain:
                    best, best_gain = Order(view.team, weapon, cell), gain
        yield best

    def _add_mine_dangers(self, helm: Helm) -> "Iterator[None]":
        mines = self.tracker.mines
        yield from mines.propagate_back(self.tracker.cells)
        for mine_cells in mines.cell_sets:
            yield
            if count_cells(mine_cells) <= self.level.max_mine_cells:
                helm.dangers.append(around(mine_cells))

    def _choose_silence(self, helm: Helm) -> "Iterator[Order | None]":
        view = self.view
        best, best_cost = None, self.level.breakdown_cost // 2
        for heading in range(len(STEPS)):
            for distance in range(view.get_rule_value(SILENCE_STEPS, SILENCE_RANGE) + 1):
                order = Order(view.team, "silence", heading, distance)
                if get_refusal(view, order):
                    break
                yield from helm.evaluate_course(heading, distance, is_silent=True)
                cost = helm.cost + self.rng.randrange(_DODGE_NOISE) - _DODGE_STEP_GAIN * distance
                if cost < best_cost:
                    best, best_cost = order, cost
        yield best

    def _choose_mine(self) -> "Iterator[Order | None]":
        """Yield a mine order for the cell that covers the most sea not yet covered."""
        view, boat_cell = self.view, self.view.boat.at
        uncovered = view.setup.chart.sea & ~around(make_cell_set(view.boat.mines))
        best, best_coverage = None, _BLOCKING_PENALTY
        for cell in pack_members(around(1 << boat_cell) & view.setup.chart.sea):
            yield None
            order = Order(view.team, "mine", cell)
            coverage = count_cells(around(1 << cell) & uncovered)
            if cell - boat_cell in STEPS:
                coverage -= _BLOCKING_PENALTY
            if coverage > best_coverage and not get_refusal(view, order):
                best, best_coverage = order, coverage
        yield best

    def _choose_move(self, helm: Helm) -> "Iterator[Order | None]":
        view = self.view
        best, best_cost = (
            Order(view.team, "surface"),
            helm.get_surfacing_cost(view.boat.at) + self.level.noise,
        )
        if get_moment_refusal(view, "surface"):
            best_cost = OVERLOAD_COST
        for heading in list_open_headings(view):
            yield from helm.evaluate_course(heading, 1, is_silent=False)
            cost = helm.cost + self.rng.randrange(self.level.noise)
            if cost < best_cost:
                best, best_cost = Order(view.team, "move", heading), cost
        yield best
