"""The First Mate bot: chooses the gauge to charge and the sector for a drone."""

from ..rules.cells import count_cells
from ..rules.chart import SECTOR
from ..rules.orders import Order
from ..rules.sheets import DRONE, MINE, SCENARIO, SILENCE, SONAR, SYSTEMS, TORPEDO
from ..rules.state import View
from .guess import Guess

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_MAX_HUNT_CELLS = 8  # up to this many candidate cells, weapons are charged first
_SEARCH_ORDER = (TORPEDO, SONAR, DRONE, MINE, SCENARIO, SILENCE)
_HUNT_ORDER = (TORPEDO, SCENARIO, MINE, SILENCE, SONAR, DRONE)
_DRONE_DIVISOR = 5  # either answer must exclude at least 1 in this many candidate cells


def choose_gauge(view: View, candidates: int, priority: int) -> int:
    """Return `priority` if it has a free box, or else the best gauge that has. One must exist."""
    is_hunting = count_cells(candidates) <= _MAX_HUNT_CELLS
    ranking = [priority] + list(_HUNT_ORDER if is_hunting else _SEARCH_ORDER)
    if priority >= len(SYSTEMS) and view.count_free_boxes(SCENARIO):
        _rank_scenario_gauge(view, ranking)
    chargeable = [
        gauge for gauge in ranking if gauge < len(SYSTEMS) and view.count_free_boxes(gauge)
    ]
    for system in chargeable:
        # With two banks, first banks come first, except for a second torpedo while hunting.
        if not view.is_full(system) or (is_hunting and system == TORPEDO):
            return system
    return chargeable[0]


def _rank_scenario_gauge(view: View, ranking: list[int]) -> None:
    """Move the scenario gauge in `ranking`, when the Captain has set no priority.

    If an order spends single boxes, the gauge gets every second box. A gauge that nothing can use
    any more comes last.
    """
    gauge_verbs = [
        verb
        for scenario in view.setup.scenarios
        for verb in scenario.declaration.verbs
        if view.team in scenario.teams and scenario.get_gauge(view, verb.name) == SCENARIO
    ]
    spends_boxes = any(verb.offer and verb.system is None for verb in gauge_verbs)
    if spends_boxes and len(view.boat.route) % 2 == 0:
        ranking.insert(0, SCENARIO)
    elif not gauge_verbs:
        ranking.remove(SCENARIO)
        ranking.append(SCENARIO)


def choose_drone(view: View, enemy: Guess) -> "Iterator[Order | None]":
    """Yield a drone order for the sector that splits the weight most evenly, if evenly enough."""
    chart, total = view.setup.chart, enemy.total_weight
    best, best_excluded = None, (total - 1) // _DRONE_DIVISOR
    for sector in range(chart.sectors):
        yield None
        inside = enemy.sum_weights(chart.get_fact_cells(SECTOR, sector))
        excluded = min(inside, total - inside)
        if excluded > best_excluded:
            best, best_excluded = Order(view.team, "drone", sector), excluded
    yield best
