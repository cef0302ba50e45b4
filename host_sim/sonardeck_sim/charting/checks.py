"""Checks that a chart is playable, and whether it is fair."""

from collections.abc import Iterator
from pathlib import Path

from sonardeck.rules import Chart
from sonardeck.rules.cells import WIDTH, add_neighbours, count_cells, format_cell, members
from sonardeck.rules.chart import SECTOR
from sonardeck_sim.errors import FAILED, CommandError

from .reading import read_chart_file

_MAX_LISTED_CELLS = 6  # in one message


def read_playable_chart(path: Path) -> Chart:
    """Read a chart file. Raise CommandError unless its size, symbols and sea are valid."""
    chart, row_lines = read_chart_file(path)
    main_sea, *others = sorted(iter_seas(chart.sea), key=count_cells, reverse=True)
    if others:
        isolated_cells = members(chart.sea ^ main_sea)
        reason = f"islands cut off the sea at {_format_cells(isolated_cells)} from the rest"
        raise CommandError(f"{path}:{row_lines[isolated_cells[0] // WIDTH]}: {reason}", FAILED)
    if count_cells(main_sea) == 1:
        raise CommandError(f"{path}: one cell of sea leaves no room to sail", FAILED)
    return chart


def iter_seas(water: int) -> Iterator[int]:
    """Yield the connected components of `water`."""
    while water:
        sea = water & -water  # its first cell
        while (expanded := add_neighbours(sea) & water) != sea:
            sea = expanded
        yield sea
        water ^= sea


def find_bottlenecks(water: int) -> list[int]:
    """Return the cells that are the only way into a bay, which a boat leaves only by surfacing."""
    return [cell for cell in members(water) if len(list(iter_seas(water ^ 1 << cell))) > 1]


def count_islands_by_sector(chart: Chart) -> list[int]:
    return [
        count_cells(chart.get_fact_cells(SECTOR, sector) & ~chart.sea)
        for sector in range(chart.sectors)
    ]


def list_fairness_problems(chart: Chart) -> list[str]:
    """Return the reasons why some starting cells are better than others, if any."""
    reasons = []
    islands = count_islands_by_sector(chart)
    min_count, max_count = min(islands), max(islands)
    if max_count - min_count > 1:
        reasons.append(
            f"sector {islands.index(max_count) + 1} has {max_count} islands, "
            f"and sector {islands.index(min_count) + 1} has {min_count}"
        )
    if len(list(iter_seas(chart.sea))) > 1:
        reasons.append("the sea is in several parts")
    elif bottlenecks := find_bottlenecks(chart.sea):
        reasons.append(f"a dead end lies behind {_format_cells(bottlenecks)}")
    return reasons


def _format_cells(cells: list[int]) -> str:
    names = ", ".join(map(format_cell, cells[:_MAX_LISTED_CELLS]))
    return names + (
        f" and {len(cells) - _MAX_LISTED_CELLS} more" if len(cells) > _MAX_LISTED_CELLS else ""
    )
