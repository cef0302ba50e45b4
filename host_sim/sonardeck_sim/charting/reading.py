"""The only chart parser, for chart files, box files and records: docs/reference/chart-files.md."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sonardeck.rules import Chart
from sonardeck.rules.chart import SIZES, BadChart
from sonardeck_sim.errors import CommandError
from sonardeck_sim.textfile import read_lines

from . import from_json
from .rows import Line, UnreadableChart, find_rows
from .spelling import find_invalid_words


class ParsedChart(NamedTuple):
    chart: Chart
    row_lines: list[int]  # each row's line number


class WrongRowCount(UnreadableChart):
    """Reports which lines were parsed as rows, since a title or a note may be among them."""

    def __init__(self, row_lines: list[int]) -> None:
        self.count = f"a chart has 10 or 15 rows, and this has {len(row_lines)}"
        if not row_lines:
            detail = "no line is a row of sea and islands, such as ..#......."
        elif row_lines[0] == row_lines[-1]:
            detail = f"see line {row_lines[0]}"
        else:
            detail = f"they run from line {row_lines[0]} to line {row_lines[-1]}"
        super().__init__(f"{self.count} ({detail})")


def number_lines(lines: Sequence[str]) -> list[Line]:
    return [Line(number, text) for number, text in enumerate(lines, 1)]


def parse_chart(name: str, lines: Sequence[Line]) -> ParsedChart:
    """Raises UnreadableChart."""
    lines = from_json.expand_json(lines)
    rows = find_rows(lines)
    row_lines = [row.number for row in rows]
    if len(rows) not in SIZES:
        raise WrongRowCount(row_lines)
    try:
        return ParsedChart(Chart(name, [row.text for row in rows]), row_lines)
    except BadChart as error:
        if error.row is None:
            raise UnreadableChart(str(error)) from error
        line = row_lines[error.row]
        words = [
            word for number, text in lines if number == line for word in find_invalid_words(text)
        ]
        reason = f"{words[0][:30]!r} is neither sea nor an island" if words else str(error)
        raise UnreadableChart(reason, line) from error


def read_chart_file(path: Path) -> ParsedChart:
    """Raises CommandError."""
    try:
        return parse_chart(str(path), number_lines(read_lines(path, "chart")))
    except UnreadableChart as error:
        location = path if error.line is None else f"{path}:{error.line}"
        raise CommandError(f"{location}: {error}") from error
