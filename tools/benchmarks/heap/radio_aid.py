"""The radio aid on an emulated lone console: python -m tools.benchmarks.heap.radio_aid UF2"""

from pathlib import Path

from sonardeck.board.store import DATA_DIRECTORY
from sonardeck.console.radio_aid.call_log import FILE, THEM, CallLog, pack_call
from sonardeck.rules import Chart
from sonardeck.rules.cells import get_cell, get_neighbour, has_bit
from sonardeck.rules.chart import SECTOR
from sonardeck.rules.events import Event
from sonardeck.seeded_random import SeededRandom
from sonardeck_sim.virtual.devices import MemoryStore
from tools.benchmarks.heap.on_emulator import main, run_probe

MOVE_COUNT = 200
MOVES_PER_SYSTEM = 6  # a mine and a silence by turns, which are the calls that cost the most


def build_long_game() -> bytes:
    """Return the saved calls of a random walk on Alpha, which surfaces only when it must."""
    chart, rng = Chart.load_built_in("alpha"), SeededRandom(1)
    route, calls = [get_cell(7, 7)], []
    for move in range(1, MOVE_COUNT + 1):
        neighbours = {heading: get_neighbour(route[-1], heading) for heading in range(4)}
        open_headings = [
            heading
            for heading, cell in neighbours.items()
            if has_bit(chart.sea, cell) and cell not in route
        ]
        if not open_headings:
            route = route[-1:]
            calls.append(Event(THEM, "surface", chart.get_fact(SECTOR, route[0]), 0))
            continue
        heading = open_headings[rng.randrange(len(open_headings))]
        route.append(neighbours[heading])
        calls.append(Event(THEM, "heading", heading))
        if move % MOVES_PER_SYSTEM == 0:
            calls.append(Event(THEM, "mine" if move // MOVES_PER_SYSTEM % 2 else "silence"))
    store = MemoryStore()
    CallLog(chart, {}, b"".join(map(pack_call, calls))).save(store)
    return store.files[FILE]


def run_benchmark(uf2: Path) -> None:
    results, _ = run_probe(
        uf2, "radio_aid_probe.py", {f"{DATA_DIRECTORY}/{FILE}": build_long_game()}
    )
    for name, figure in results:
        print(f"{name}: {figure}")


if __name__ == "__main__":
    main(run_benchmark, __doc__)
