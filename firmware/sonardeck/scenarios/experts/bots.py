"""Expert cards: what they tell the tracker, and when each is worth readying.

The choice depends only on the current state, so it is the same under any Captain, and after a
restore.
"""

from ...crew.engineer import EngineerBot
from ...crew.helm import get_open_water
from ...crew.hooks import BaseClues, BaseTactics
from ...rules.cells import STEPS, count_cells, find_reachable, get_neighbour, make_cell_set
from ...rules.chart import SECTOR
from ...rules.legality import (
    SILENCE_RANGE,
    TORPEDO_RANGE,
    get_busy_refusal,
    get_moment_refusal,
    water,
)
from ...rules.sheets import DRONE, MINE, SCENARIO, SILENCE, SONAR, TORPEDO, get_colour, list_symbols
from . import rules as experts
from .rules import NO_CARD, get_hand, get_ready_card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...crew.guess import Guess
    from ...crew.helm import Helm
    from ...crew.hooks import Thought
    from ...rules.events import Event
    from ...rules.orders import Order

# The first applicable card is readied, and the last is discarded from a full hand.
_CARD_RANKING = (
    experts.BYPASS, experts.LONG_SHOT, experts.DEAD_RECKONING, experts.SPARE_PART,
    experts.OVERCHARGE, experts.REROUTE, experts.GOLDEN_EARS, experts.DEEP_RUN, experts.WIDE_SCAN,
    experts.HYDROPHONE, experts.SMOOTH_RUNNING, experts.DAMAGE_CONTROL,
)  # fmt: skip
_DONOR_GAUGES = (DRONE, SONAR, MINE, SCENARIO, SILENCE)  # the gauges that give boxes to the torpedo
_MAX_FOUND_CELLS = 4  # with no more candidate cells, a boat counts as found
_MIN_SEARCH_CELLS = 12
_MIN_BREAKDOWNS = 8  # crossed symbols
_REPAIR_GAIN = 70  # what Damage Control adds to surfacing


class Clues(BaseClues):
    has_calls = True
    kinds = ("card", "truth", "bearing")

    def learn(self, event: "Event", own: bool) -> None:
        if not own:
            return
        tracker, kind, amounts = self.tracker, event.kind, self.scenario.amounts
        card = NO_CARD
        if kind == "card":
            (card,) = event.args
        if card == experts.LONG_SHOT:
            tracker.torpedo_steps = amounts[card]
        elif card == experts.DEEP_RUN:
            tracker.silence_steps = amounts[card]
        elif card == experts.DEAD_RECKONING:
            tracker.routes.allow_crossing()
        elif kind == "torpedo":
            tracker.torpedo_steps = TORPEDO_RANGE
        elif kind == "silence":
            tracker.silence_steps = SILENCE_RANGE
        elif kind == "truth":
            self.narrow(self.chart.get_fact_cells(*event.args))
        elif kind == "bearing" and event.args == (experts.NO_HEADING,):
            tracker.routes.filter_by_offsets([0])
        elif kind == "bearing":
            (heading,) = event.args
            tracker.routes.filter_by_offsets(
                [STEPS[heading] * distance for distance in range(1, self.chart.size)]
            )


class Tactics(BaseTactics):
    def choose_preparation(self, stations: int, candidates: int) -> "Order | None":
        view, holders = self.view, self.scenario.stations
        ready = get_ready_card(view)
        cards = [
            card
            for card in _CARD_RANKING
            if card in get_hand(view) and stations >> holders[card] & 1
        ]
        if not cards or (ready != NO_CARD and ready not in cards):  # a person's card stays ready
            return None
        if get_busy_refusal(view) or get_moment_refusal(view, "card"):
            return None
        for card in cards:
            if self._is_card_useful(card, candidates):
                return None if card == ready else self.order("card", card)
        return None if ready == NO_CARD else self.order("withdraw")

    def choose_action(self, helm: "Helm", enemy: "Guess", may_search: bool) -> None:
        if experts.is_ready(self.view, experts.DAMAGE_CONTROL):
            helm.surfacing_gain += _REPAIR_GAIN

    def choose_order(self, verb: str, enemy: "Guess") -> "Thought":
        view = self.view
        if verb == "discard":
            yield self.order(verb, max(get_hand(view), key=_CARD_RANKING.index))
        elif verb == "shift":
            source = max(_DONOR_GAUGES, key=lambda system: view.boat.gauges[system])
            boxes = min(view.boat.gauges[source], self.scenario.amounts[experts.REROUTE])
            # The move's own box is still to come.
            yield self.order(
                verb, source, TORPEDO, max(0, min(boxes, self._count_missing_boxes(TORPEDO) - 1))
            )
        elif verb == "erase":
            crossed = view.boat.breakdowns
            engineer = EngineerBot(view, self.captain.level, TORPEDO)
            symbol = min(
                list_symbols(crossed),
                key=lambda candidate: engineer.compute_sheet_cost(crossed ^ 1 << candidate),
            )
            yield self.order(verb, symbol)
        else:
            best, best_excluded, enemy_cells = 0, -1, self.captain.tracker.cells
            for sector in range(self.chart.sectors):
                yield None
                inside = count_cells(enemy_cells & self.chart.get_fact_cells(SECTOR, sector))
                excluded = min(inside, count_cells(enemy_cells) - inside)
                if excluded > best_excluded:
                    best, best_excluded = sector, excluded
            yield self.order(verb, best)

    def _is_card_useful(self, card: int, candidates: int) -> bool:
        view, boat, amount = self.view, self.view.boat, self.scenario.amounts[card]
        is_found = count_cells(candidates) <= _MAX_FOUND_CELLS
        if card in (experts.BYPASS, experts.LONG_SHOT):
            if not (is_found and view.is_full(TORPEDO)):
                return False
            beyond = candidates & ~find_reachable(1 << boat.at, TORPEDO_RANGE, water(view))
            if card == experts.BYPASS:
                return not beyond and self._count_breakdowns(TORPEDO) > 0
            reached = find_reachable(1 << boat.at, amount, water(view))
            return beyond != 0 and not beyond & ~reached and not self._count_breakdowns(TORPEDO)
        if card == experts.DEEP_RUN:
            return self._is_usable(SILENCE)
        if card in (experts.GOLDEN_EARS, experts.WIDE_SCAN):
            system = SONAR if card == experts.GOLDEN_EARS else DRONE
            return count_cells(candidates) >= _MIN_SEARCH_CELLS and self._is_usable(system)
        if card == experts.DAMAGE_CONTROL:
            return view.public.damage[view.team] > 0
        return not view.public.moved and self._is_move_card_useful(card, is_found)

    def _is_move_card_useful(self, card: int, is_found: bool) -> bool:
        view, boat = self.view, self.view.boat
        if card == experts.DEAD_RECKONING:
            # It is useful when each heading that does no damage leads into the boat's own route.
            sheet, crossed = view.sheet, boat.breakdowns
            headings = [
                heading
                for heading in range(len(STEPS))
                if not sheet.must_overload(crossed, heading)
            ]
            ahead = make_cell_set(
                [get_neighbour(boat.at, heading) for heading in headings]
            ) & get_open_water(view)
            return ahead != 0 and not ahead & ~make_cell_set(boat.route)
        if card == experts.SPARE_PART:
            return (
                is_found
                and self._count_missing_boxes(TORPEDO) <= 1
                and self._count_breakdowns(TORPEDO) == 1
            )
        if card == experts.OVERCHARGE:
            if not view.boxes[TORPEDO]:  # the boat's weapon is the scenario's system
                return self._count_missing_boxes(SCENARIO) > 1
            return is_found and self._count_missing_boxes(TORPEDO) > 1
        if card == experts.REROUTE:
            spare = max(boat.gauges[system] for system in _DONOR_GAUGES)
            shiftable = min(spare, self.scenario.amounts[card])
            return is_found and 1 < self._count_missing_boxes(TORPEDO) <= 1 + shiftable
        if card == experts.HYDROPHONE:
            return not is_found and self.captain.tracker.routes.has_branches
        return count_cells(boat.breakdowns) >= _MIN_BREAKDOWNS

    def _count_missing_boxes(self, system: int) -> int:
        """Count the boxes that `system` needs before it can be called."""
        view = self.view
        return min(view.count_free_boxes(system), view.boxes[system] - view.boat.gauges[system])

    def _count_breakdowns(self, system: int) -> int:
        """Count the crossed symbols of the colour of `system`, ignoring any ready card."""
        return count_cells(self.view.boat.breakdowns & self.view.sheet.kinds[get_colour(system)])

    def _is_usable(self, system: int) -> bool:
        return self.view.is_full(system) and not self._count_breakdowns(system)
