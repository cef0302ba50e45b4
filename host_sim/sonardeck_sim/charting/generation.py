"""Generates a random fair chart. A seed gives the same chart on every computer."""

from sonardeck.rules import Chart
from sonardeck.rules.cells import add_neighbours, count_cells, get_cell, has_bit, members
from sonardeck.rules.chart import ISLAND, SECTOR
from sonardeck.seeded_random import SeededRandom

from .checks import list_fairness_problems

DEFAULT_ISLAND_COUNTS = {10: 8, 15: 27}  # by size
MAX_ISLAND_COUNTS = {10: 20, 15: 45}  # a fifth of the chart
_ADJACENT_ONE_IN = 3  # islands: these are placed next to another, to form coasts


def generate_chart(seed: int, size: int, island_count: int) -> Chart:
    rng, empty_chart = SeededRandom(seed), _build_chart(seed, size, 0)
    while True:
        chart = _build_chart(seed, size, _distribute_islands(empty_chart, island_count, rng))
        if count_cells(chart.cells ^ chart.sea) == island_count and not list_fairness_problems(
            chart
        ):
            return chart


def _distribute_islands(empty_chart: Chart, island_count: int, rng: SeededRandom) -> int:
    """Place islands in each sector in turn. There are fewer if a sector has no candidate left."""
    land = 0
    pending_sectors: list[int] = []
    for _ in range(island_count):
        pending_sectors = pending_sectors or list(range(empty_chart.sectors))
        sector = empty_chart.get_fact_cells(
            SECTOR, pending_sectors.pop(rng.randrange(len(pending_sectors)))
        )
        sea = empty_chart.cells ^ land
        candidates = [cell for cell in members(sector & sea) if _can_place_island(sea, cell)]
        is_adjacent = rng.randrange(_ADJACENT_ONE_IN) == 0
        preferred = [
            cell for cell in candidates if has_bit(add_neighbours(land), cell) == is_adjacent
        ]
        if candidates:
            land |= 1 << rng.choice(preferred or candidates)
    return land


def _can_place_island(sea: int, island: int) -> bool:
    """Return whether each cell next to `island` keeps at least two sea neighbours."""
    sea ^= 1 << island
    return all(
        count_cells(add_neighbours(1 << cell) & sea) > 2
        for cell in members(add_neighbours(1 << island) & sea)
    )


def _build_chart(seed: int, size: int, land: int) -> Chart:
    rows = [
        "".join(ISLAND if has_bit(land, get_cell(column, row)) else "." for column in range(size))
        for row in range(size)
    ]
    return Chart(f"seed {seed}", rows)
