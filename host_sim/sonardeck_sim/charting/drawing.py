"""Formats a chart as text: as in its file, or with labels."""

from sonardeck.rules import Chart
from sonardeck.rules.cells import COLUMNS, WIDTH
from sonardeck.rules.chart import SECTOR_SIZE


def list_rows(chart: Chart) -> list[str]:
    return [chart.grid[row * WIDTH :][: chart.size] for row in range(chart.size)]


def format_with_labels(chart: Chart) -> str:
    """Return `chart` with column letters, row numbers, and gaps between the sectors."""
    lines = ["   " + _format_row(COLUMNS[: chart.size])]
    for index, row in enumerate(list_rows(chart)):
        if index and index % SECTOR_SIZE == 0:
            lines.append("")
        lines.append(f"{index + 1:2} {_format_row(row)}")
    return "\n".join(lines)


def _format_row(row: str) -> str:
    starts = range(0, len(row), SECTOR_SIZE)
    return "   ".join(" ".join(row[start : start + SECTOR_SIZE]) for start in starts)
