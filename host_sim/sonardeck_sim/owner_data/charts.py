"""Names and validates a user's chart for a console."""

import re
import unicodedata
from pathlib import Path

from sonardeck.rules import Chart, Setup
from sonardeck.rules.cells import WIDTH, around, count_cells, format_cell, members
from sonardeck.rules.chart import BadChart
from sonardeck.rules.setup import BadSetup
from sonardeck.scenarios.registry import find_mission
from sonardeck_sim.charting.checks import iter_seas
from sonardeck_sim.charting.reading import read_chart_file
from sonardeck_sim.errors import CommandError

MAX_NAME_LENGTH = 14  # the width of the lobby's row
MAX_CHARTS = 50  # in each of a board's two files; a chart's index in the lobby is one byte
MIN_SEA_CELLS = 4  # for a boat, two escorts and a move


def sanitize_name(text: str) -> str:
    """Return lower-case letters, digits and hyphens, or "" if an OLED can show none of `text`."""
    letters = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters))[:MAX_NAME_LENGTH].rstrip("-")


def validate_chart(chart: Chart) -> None:
    """Raise BadChart unless the sea is connected, and a mission's chart has its required marks."""
    if count_cells(chart.sea) < MIN_SEA_CELLS:
        raise BadChart("there is too little sea to sail on")
    if isolated_cells := members(chart.sea ^ max(iter_seas(chart.sea), key=count_cells)):
        reason = f"islands cut off the sea at {format_cell(isolated_cells[0])} from the rest"
        raise BadChart(reason, isolated_cells[0] // WIDTH)
    try:
        Setup(chart)
    except BadSetup as error:
        raise BadChart(str(error)) from error
    mission = find_mission(chart.name)
    marks = mission.load_declaration().marks if mission else ()
    # The rules might run with none of them, but the mission would be a plain hunt.
    if (symbols := "".join(mark.symbol for mark in marks)) and not chart.get_area(symbols):
        raise BadChart(f"{chart.name} needs at least 1 of {' or '.join(map(repr, symbols))}")
    visited = "".join(mark.symbol for mark in marks if mark.is_visited)
    if inland := members(chart.get_area(visited) & ~around(chart.sea)):
        raise BadChart(f"no boat can come beside {format_cell(inland[0])}", inland[0] // WIDTH)


def read_chart_files(paths: list[Path]) -> dict[str, str]:
    """Return the board entries for the charts in `paths`. Raise CommandError if one is invalid."""
    entries: dict[str, str] = {}
    sources: dict[str, Path] = {}
    for path in dict.fromkeys(paths):
        chart, row_lines = read_chart_file(path)
        name = chart.name = sanitize_name(path.stem)
        if not name:
            raise CommandError(f"{path}: rename it, for a chart's name needs A to Z or a digit")
        if sources.setdefault(name, path) != path:
            raise CommandError(f"{path}: {sources[name]} is called '{name}' too; rename one")
        try:
            validate_chart(chart)
        except BadChart as error:
            raise CommandError(f"{path}:{row_lines[error.row or 0]}: {error}") from error
        entries[f"chart {name}"] = chart.to_line()
        if len(entries) > MAX_CHARTS:
            raise CommandError(f"{path}: a board takes {MAX_CHARTS} charts at most")
    return entries
