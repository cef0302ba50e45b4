"""Finds a chart's rows in a JSON file."""

import json
import re
from collections.abc import Iterator, Sequence
from math import isqrt

from sonardeck.rules.cells import COLUMNS
from sonardeck.rules.chart import ISLAND, SIZES

from .rows import Line, UnreadableChart
from .spelling import SEA

_IGNORED_PREFIXES = ("//", "#", "```")  # comments, and the fence round a block in Markdown
_TRAILING_COMMA = re.compile(r",(?=\s*[]}])")
_OPENING = re.compile(r"[\[{]")
_MAX_VALUES = 50  # that are tried in one file
_MIN_ROWS = 5  # in a list that is taken for the chart


def expand_json(lines: Sequence[Line]) -> Sequence[Line]:
    """If `lines` hold JSON, return one line for each of its rows. Otherwise return `lines`."""
    json_lines = [text for _, text in lines if not text.lstrip().startswith(_IGNORED_PREFIXES)]
    text = _TRAILING_COMMA.sub("", "\n".join(json_lines).strip())
    try:
        values = list(_iter_json_values(text))
        grids = list(_iter_grids(dict(enumerate(values))))
    except RecursionError:
        return lines
    if len(grids) > 1:
        raise UnreadableChart(f"this JSON holds {len(grids)} charts: keep one in each file")
    objects = [value for value in values if isinstance(value, dict)]
    if grids:
        for value in objects:
            _check_size(value, len(grids[0]), lines)
        return list(_iter_row_lines(grids[0], lines))
    if charts := [value for value in objects if "islands" in value]:
        if len(charts) > 1:
            raise UnreadableChart(f"this JSON holds {len(charts)} charts: keep one in each file")
        number = _find_key_line("islands", lines)
        return [Line(number, row) for row in _build_rows_from_islands(charts[0], number)]
    if len(values) == 1 and text.startswith(("[", "{")) and text.endswith(("]", "}")):
        raise UnreadableChart("this JSON holds no list of rows")
    return lines  # such as a list for each row, which reads well line by line


def _iter_json_values(text: str) -> Iterator[object]:
    """Yield the lists and objects in `text`, ignoring the rest, such as `const map =`."""
    start = 0
    for _ in range(_MAX_VALUES):
        opening = _OPENING.search(text, start)
        if not opening:
            return
        try:
            value, start = json.JSONDecoder().raw_decode(text, opening.start())
        except ValueError:
            start = opening.end()
        else:
            yield value


def _find_key_line(key: str, lines: Sequence[Line]) -> int:
    return next((number for number, text in lines if f'"{key}"' in text), lines[0].number)


def _read_size(value: object) -> int | None:
    """Return the chart size that `value` gives as a number or as text, or None."""
    return next((size for size in SIZES if value in (size, str(size))), None)


def _check_size(chart: dict[str, object], row_count: int, lines: Sequence[Line]) -> None:
    for key in ("size", "width", "height"):
        if row_count in SIZES and _read_size(chart.get(key)) not in (None, row_count):
            reason = f'"{key}" says {chart[key]}, but the chart has {row_count} rows'
            raise UnreadableChart(reason, _find_key_line(key, lines))


def _iter_grids(value: object) -> Iterator[Sequence[object]]:
    """Yield each list of rows in `value`, at any depth."""
    if isinstance(value, dict):
        for child in value.values():
            yield from _iter_grids(child)
    elif isinstance(value, str) and len(value.splitlines()) >= min(SIZES):
        yield value.splitlines()
    elif isinstance(value, list):
        size = isqrt(len(value))
        if sum(map(_is_row, value)) >= _MIN_ROWS:
            yield value
        elif size in SIZES and len(value) == size * size and all(map(_is_cell, value)):
            yield [value[start : start + size] for start in range(0, len(value), size)]
        else:
            for child in value:
                yield from _iter_grids(child)


def _is_cell(value: object) -> bool:
    return not isinstance(value, list | dict)


def _is_row(value: object) -> bool:
    return isinstance(value, list | str) and len(value) >= _MIN_ROWS and all(map(_is_cell, value))


def _iter_row_lines(rows: Sequence[object], lines: Sequence[Line]) -> Iterator[Line]:
    """Yield each row with the number of the line on which it begins, or else of the first line."""
    text = "\n".join("".join(text.split()) for _, text in lines)
    search_offset = 0
    for row in rows[: 2 * max(SIZES)]:
        serialized = "".join(json.dumps(row, ensure_ascii=False).split())[:100]
        if match := re.compile("\n*".join(map(re.escape, serialized))).search(text, search_offset):
            search_offset = match.end()
        number = lines[text.count("\n", 0, match.start() if match else 0)].number
        yield Line(number, _format_row(row))


def _format_row(row: object) -> str:
    if isinstance(row, list):
        return ",".join(map(str, row))
    return f"|{row}|" if len(str(row)) in SIZES else str(row)  # a frame keeps spaces that are sea


def _build_rows_from_islands(chart: dict[str, object], line: int) -> list[str]:
    """Return the rows of a chart such as {"size": 10, "islands": ["C2", "G3"]}."""
    size, islands = _read_size(chart.get("size", chart.get("width"))), chart["islands"]
    if not isinstance(islands, list) or not all(isinstance(name, str) for name in islands):
        reason = 'numbers could count from 0 or 1, row or column first: name each island, as "C2"'
        raise UnreadableChart(reason, line)
    if size is None or _read_size(chart.get("height", size)) != size:
        raise UnreadableChart('a list of islands needs a "size" of 10 or 15 beside it', line)
    for key, value in chart.items():
        if key != "islands" and value and isinstance(value, list):
            raise UnreadableChart(f"{key[:30]!r} would be lost: give the chart as rows", line)

    rows = [[f"{column}{row + 1}" for column in COLUMNS[:size]] for row in range(size)]
    names = {name.upper() for name in islands}
    if unknown := names.difference(*rows):
        raise UnreadableChart(f"{min(unknown)[:30]!r} is no cell of this chart", line)
    return ["".join(ISLAND if name in names else SEA for name in row) for row in rows]
