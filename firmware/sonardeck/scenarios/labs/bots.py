"""Mission 3: the Attacker goes from site to site, and the Defender waits by the labs."""

from ...crew.course import RACE_STEP_VALUE, GoalTactics
from ...crew.guess import Guess
from ...crew.hooks import BaseClues
from ...rules.cells import apart, count_cells, find_reachable, members
from ...rules.chart import SECTOR
from ...rules.legality import TORPEDO_RANGE
from ...rules.sheets import DRONE, SCENARIO, SILENCE
from . import LAB_COUNT
from .rules import GOLIATH_STEPS, Labs, Sites, get_open_sites

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...crew.helm import Helm
    from ...crew.hooks import Thought
    from ...rules.events import Event

_GUARD_STEPS = 2  # from a lab
_GUARD_STEP_VALUE = 20


class Clues(BaseClues):
    has_calls = True
    kinds = ("goliath", "survey")
    surveyed = 0  # the cells of the sectors where a survey has found a lab

    def learn(self, event: "Event", own: bool) -> None:
        if own and event.kind == "goliath":
            target, _hit = event.args
            cell = 1 << target
            self.narrow(find_reachable(cell, GOLIATH_STEPS, self.chart.cells) ^ cell)
        elif event.kind == "survey":
            sector, found = event.args
            self.surveyed |= self.chart.get_fact_cells(SECTOR, sector) if found else 0


class Tactics(GoalTactics):
    """The system is the Attacker's alone."""

    def get_start_cells(self) -> int:
        return self._get_firing_cells(get_open_sites(self.view)) if self.has_system else 0

    def choose_order(self, verb: str, enemy: Guess) -> "Thought":
        """Choose at random, since any pattern would save the Attacker its surveys."""
        sites = members(self.scenario.targets(self.view, verb))
        yield self.order(verb, self.captain.rng.choice(sites))

    def strike(self, enemy: Guess) -> "Thought":
        if self.is_ready:
            sites = self.scenario.targets(self.view, "goliath") & get_open_sites(self.view)
            if sites:
                yield self.order(
                    "goliath", members(sites & ~self._get_unsurveyed_sites() or sites)[0]
                )

    def wish(self, priority: int, enemy: Guess, own: Guess) -> int:
        view = self.view
        if not self.has_system:
            return priority
        for system in (
            (SCENARIO, DRONE, SILENCE) if self._get_unsurveyed_sites() else (SCENARIO, SILENCE)
        ):
            if not view.is_full(system):
                return system
        return SCENARIO

    def should_defer(self, verb: str, system: int) -> bool:
        """The Attacker has nothing to fire at a boat that it finds."""
        return self.has_system and verb in ("drone", "sonar")

    def choose_action(self, helm: "Helm", enemy: Guess, may_search: bool) -> "Thought":
        view = self.view
        if self.has_system:
            unsurveyed = self._get_unsurveyed_sites()
            if unsurveyed and may_search and self.captain.can_use("survey", DRONE):
                furthest = max(members(unsurveyed), key=lambda site: apart(site, view.boat.at))
                yield self.order("survey", self.chart.get_fact(SECTOR, furthest))
            yield from self.set_goals(
                helm, self._get_firing_cells(get_open_sites(view)), RACE_STEP_VALUE
            )
        else:
            helm.threat_cost = helm.distance_cost = 0
            # Walls stand between the labs, so even a chase needs a course.
            goals = find_reachable(1 << enemy.centre, TORPEDO_RANGE - 1, self.chart.sea)
            if enemy.odds < self.captain.level.found_odds:
                lab = min(view.boat.state(Labs).cells, key=enemy.get_distance)
                goals = find_reachable(1 << lab, _GUARD_STEPS, self.chart.cells)
            yield from self.set_goals(helm, goals, _GUARD_STEP_VALUE)

    def _get_firing_cells(self, sites: int) -> int:
        return find_reachable(sites, GOLIATH_STEPS, self.chart.cells)

    def _get_unsurveyed_sites(self) -> int:
        """Return the sites that a survey could still exclude."""
        sites = get_open_sites(self.view)
        if count_cells(sites) + len(self.view.public.state(Sites).destroyed) <= LAB_COUNT:
            return 0
        for clues in self.captain.own_tracker.clues:
            if isinstance(clues, Clues):
                sites &= ~clues.surveyed
        return sites
