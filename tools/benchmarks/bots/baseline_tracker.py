"""The baseline for the tracker's speed: one route mask for each cell, ANDed where routes meet."""

from sonardeck.rules import Setup
from sonardeck.rules.cells import STEPS, members
from sonardeck.rules.events import Event
from sonardeck.rules.legality import SILENCE_RANGE


class BaselineTracker:
    """It follows headings and silences, and nothing else."""

    def __init__(self, setup: Setup, target: int) -> None:
        self._bits = {cell: 1 << cell for cell in members(setup.chart.sea)}
        self.routes = dict(self._bits)
        self.is_busy = False

    def hear(self, event: Event) -> None:
        bits = self._bits
        if event.kind == "heading":
            offset = STEPS[event.args[0]]
            self.routes = {
                cell + offset: route | bit
                for cell, route in self.routes.items()
                if (bit := bits.get(cell + offset)) and not route & bit
            }
            return
        routes = dict(self.routes)
        for start, before in self.routes.items():
            for offset in STEPS:
                cell, route = start, before
                for _ in range(SILENCE_RANGE):
                    cell += offset
                    bit = bits.get(cell)
                    if not bit or route & bit:
                        break
                    route |= bit
                    routes[cell] = routes.get(cell, route) & route
        self.routes = routes

    def run_all(self) -> None:
        """Do nothing: `hear` does all the work."""
