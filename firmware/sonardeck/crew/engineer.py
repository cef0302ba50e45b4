"""The Engineer bot: computes the cost of a sheet, and crosses the symbol that costs least."""

from ..rules.sheets import PANEL_SIZE, RADIATION, SYSTEMS, TORPEDO, YELLOW, get_colour, list_symbols
from ..rules.state import View
from .levels import Level

OVERLOAD_COST = 10_000  # of a sheet that does damage. It exceeds that of any other sheet
_OUTAGE_COST = 750  # for each move until a spared system works. It outweighs the other costs
_SURFACING_MOVES = 10
_PANEL_MASK = (1 << PANEL_SIZE) - 1
_BIT_COUNTS = bytes(bin(panel).count("1") for panel in range(_PANEL_MASK + 1))


class EngineerBot:
    def __init__(self, view: View, level: Level, priority: int) -> None:
        """`priority` is the system whose colour is the most important to keep working."""
        self._level = level
        self._sheet = view.sheet
        self._outside_circuits = self._sheet.symbols ^ sum(self._sheet.circuits)
        self._colour_costs = [level.red_cost, level.green_cost, level.yellow_cost]
        if not view.boxes[TORPEDO]:  # the boat's weapon is the scenario's system, which is yellow
            self._colour_costs.reverse()
        elif view.system and view.setup.mission:
            self._colour_costs[YELLOW] += level.mission_system_cost
        for system in range(len(SYSTEMS)):
            if system == priority:
                self._colour_costs[get_colour(system)] += level.priority_cost
            elif view.is_full(system):
                self._colour_costs[get_colour(system)] += level.full_gauge_cost

    def choose_symbol(self, breakdowns: int, symbols: int, spared_system: int | None = None) -> int:
        """Return the member of the set `symbols` that leaves the sheet with the lowest cost.

        Keeping `spared_system` working, or mending it soonest, comes before all but damage.
        """
        best, best_cost = 0, OVERLOAD_COST + 1
        for symbol in list_symbols(symbols):
            crossed = self._sheet.cross_symbol(breakdowns, symbol)
            cost = self.compute_sheet_cost(crossed)
            if spared_system is not None and cost < OVERLOAD_COST:
                cost += self._count_outage_moves(crossed, get_colour(spared_system)) * _OUTAGE_COST
            if cost < best_cost:
                best, best_cost = symbol, cost
        return best

    def compute_sheet_cost(self, breakdowns: int) -> int:
        """Return the cost of `breakdowns`. Those outside the circuits last until surfacing."""
        if self._sheet.is_overloaded(breakdowns):
            return OVERLOAD_COST
        level, kinds = self._level, self._sheet.kinds
        permanent = breakdowns & self._outside_circuits
        cost = level.circuit_symbol_cost * _count_bits(breakdowns ^ permanent)
        cost += level.outside_symbol_cost * _count_bits(permanent)
        for colour in range(RADIATION):
            if breakdowns & kinds[colour]:
                cost += self._colour_costs[colour]
                if permanent & kinds[colour]:
                    cost += self._colour_costs[colour] * level.permanent_percent // 100
                elif level.slow_repair_percent:
                    moves = self._count_repair_moves(breakdowns, colour)
                    cost += self._colour_costs[colour] * level.slow_repair_percent * moves // 100
        return cost

    def _count_outage_moves(self, breakdowns: int, colour: int) -> int:
        """Count the moves that mend `colour`. Needing to surface counts as more than any."""
        broken = breakdowns & self._sheet.kinds[colour]
        if broken & self._outside_circuits:
            return _SURFACING_MOVES
        circuits = [circuit for circuit in self._sheet.circuits if broken & circuit]
        return _count_bits(sum(circuits) & ~breakdowns)

    def _count_repair_moves(self, breakdowns: int, colour: int) -> int:
        """Count the moves, beyond one each, that complete the circuits that break `colour`."""
        moves, broken = 0, breakdowns & self._sheet.kinds[colour]
        for circuit in self._sheet.circuits:
            if broken & circuit:
                moves += _count_bits(circuit & ~breakdowns) - 1
        return moves


def _count_bits(symbols: int) -> int:
    """Count by table lookup, as the Captain calls this hundreds of times a move."""
    total = 0
    while symbols:
        total += _BIT_COUNTS[symbols & _PANEL_MASK]
        symbols >>= PANEL_SIZE
    return total
