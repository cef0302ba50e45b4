"""Prints the live heap and the bytes allocated for each order, early and late in a long game."""

import gc

from sonardeck.rules import parse_order
from sonardeck_sim.virtual.devices import MemoryStore
from tests.support.tables import SeatedTable

REFIT = ["surface"] + ["secure"] * 4 + ["dive"]
MOVES = [[f"move {heading}", "charge mine", f"mark {heading}1"] for heading in "ESWN"]
LAP = MOVES[0] + MOVES[1] + REFIT + MOVES[2] + MOVES[3] + REFIT
LAPS_IN_A_GAME = 8  # 384 orders, with both teams'


class DiscardingStore(MemoryStore):
    """A record is on flash, not on the heap."""

    def append(self, name, data):
        self.files[name] = b""


def measure_heap(seated, laps):
    gc.collect()
    gc.disable()
    before, match = gc.mem_alloc(), seated.table.hub.table.match
    for _ in range(laps):
        for order_text in LAP:
            for team in ("blue", "yellow"):
                seated.game.boats[team == "yellow"].gauges[0] = 0
                assert not match.play(parse_order(team + " " + order_text))
                seated.table.run(60, 6000)
    allocated = gc.mem_alloc() - before
    gc.enable()
    seated.orders.clear()
    gc.collect()
    return gc.mem_alloc(), allocated // (2 * laps * len(LAP))


seated = SeatedTable(store=DiscardingStore()).dive("E5", "K5")
measure_heap(seated, 2 * LAPS_IN_A_GAME)  # until the overlays have their full length
print(*measure_heap(seated, LAPS_IN_A_GAME))
for _ in range(10):
    late = measure_heap(seated, LAPS_IN_A_GAME)
print(*late)
