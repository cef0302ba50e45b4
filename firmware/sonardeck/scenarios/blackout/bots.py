"""Mission 6: avoid the zone of the priority colour, and defer optional calls inside a zone."""

from ...crew.hooks import BaseTactics
from ...rules.sheets import SILENCE, TORPEDO, get_colour, list_symbols
from . import ZONES
from .rules import is_strained

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...crew.guess import Guess
    from ...crew.helm import Helm

_ZONE_COST = 14  # of a cell in the zone to keep out of


class Tactics(BaseTactics):
    _zone = ""  # where the priority system would strain the reactor

    def should_defer(self, verb: str, system: int) -> bool:
        view = self.view
        if verb == "detonate" or not is_strained(view, system):
            return False
        if system not in (TORPEDO, SILENCE):
            return True
        sheet, crossed = view.sheet, view.boat.breakdowns
        spare = list_symbols(sheet.symbols & ~sum(sheet.circuits) & ~crossed)
        safe_count = sum(
            not sheet.is_overloaded(sheet.cross_symbol(crossed, symbol)) for symbol in spare
        )
        # A silence costs a symbol of its own as well.
        required_count = 2 if system == SILENCE else 1
        return safe_count < required_count

    def choose_action(self, helm: "Helm", enemy: "Guess", may_search: bool) -> None:
        view, priority = self.view, self.captain.priority
        is_nearly_full = view.boat.gauges[priority] + 1 >= view.boxes[priority]
        self._zone = ZONES[get_colour(priority)] if is_nearly_full else ""

    def get_step_cost(self, previous: int, cell: int) -> int:
        return _ZONE_COST if self.chart.grid[cell] == self._zone else 0
