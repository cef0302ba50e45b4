"""Finds a chart's rows among the titles, comments, labels and frames around them."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from sonardeck.rules.chart import ISLAND, SIZES

from . import spelling

_MAX_LINES = 1000  # that are not blank
_MAX_LINE_LENGTH = 500  # anything beyond is in a comment
_MIN_CELLS = 3  # in a line that is taken for a faulty row
_MIN_SYMBOL_FRACTION = 0.7  # likewise

# `#` is also an island, so it begins a comment only before what no row would have.
_COMMENT_LINE = re.compile(r"\s*(#\s+[a-z]{2}|#.*:|//|;\s*[a-z]{2})", re.IGNORECASE)
_COMMENT = re.compile(
    r"(^|\s)#\s+(\S\S|[^\s.#x0~_|,;-])|\s#[a-z]{2}|//|;\s*[a-z]{2}", re.IGNORECASE
)
_SIZE_LINE = re.compile(r"\W*(?:size\W*)?(1[05])(?:(?:\s*(?:x|by|\u00d7)\s*|\W+)(\d\d))?\W*")
_HEADER_WITH_NOTES = re.compile(
    r"""(?P<letters>.*?\ba[" ]*(?P<separator>[,;\t|])(?:[" ]*[b-n][" ]*(?P=separator)){8,13}"""
    r"""[" ]*[jo][" ]*)(?P=separator)\W*\w\w""",
    re.IGNORECASE,
)


class Line(NamedTuple):
    number: int  # from 1
    text: str


class UnreadableChart(ValueError):
    """`line` is the number of the line at fault, or None if no one line is."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.line = line


def find_rows(lines: Sequence[Line]) -> list[Line]:
    """Return the rows in Sonardeck's symbols. Raise UnreadableChart if the layout is ambiguous.

    Rows with a wrong length or an unknown symbol are included, so that `Chart` rejects them.
    """
    lines = _remove_notes_columns(_remove_comment_lines(lines))
    sea = spelling.detect_sea_symbol([text for _, text in lines])
    if sea is None:
        sea = spelling.SEA
        lines = [Line(number, spelling.fill_empty_cells(text)) for number, text in lines]
    symbols = spelling.get_valid_symbols(sea)

    valid_rows = {size: _match_valid_rows(lines, symbols, size) for size in SIZES}
    row_counts = {size: sum(map(bool, valid_rows[size])) for size in SIZES}
    size = max(SIZES, key=lambda size: (row_counts[size], row_counts[size] == size))
    rows = _add_malformed_rows(lines, valid_rows[size], sea, size)
    if len(rows) < size:
        _check_skipped_lines(lines, rows, symbols)
    _check_other_lines(lines, rows)
    rows = _remove_labels(_remove_border(rows, size), size)
    _check_spelling(rows, sea)
    _check_island_marks(rows)
    normalized_rows = spelling.normalize_symbols([row.text for row in rows], sea)
    return [Line(row.number, cells) for row, cells in zip(rows, normalized_rows, strict=True)]


def _remove_comment_lines(lines: Sequence[Line]) -> list[Line]:
    kept = []
    for number, text in lines:
        text = re.sub(" {20,}", " ", text)[:_MAX_LINE_LENGTH]
        is_empty_row = text.count("\t") + 1 in SIZES  # as a spreadsheet copies one
        if (text.strip() or is_empty_row) and not _COMMENT_LINE.match(text):
            kept.append(Line(number, text))
        if len(kept) > _MAX_LINES:
            raise UnreadableChart("there are far too many lines for a chart", number)
    return kept


def _remove_notes_columns(lines: list[Line]) -> list[Line]:
    """In a spreadsheet, drops any titled columns to the right of the last column letter."""
    for index, (_, header) in enumerate(lines):
        if match := _HEADER_WITH_NOTES.match(header):
            separator = match["separator"]
            field_count = match["letters"].count(separator) + 1
            return lines[:index] + [
                Line(number, separator.join(text.split(separator)[:field_count]))
                for number, text in lines[index:]
            ]
    return lines


def _iter_interpretations(text: str) -> Iterator[str]:
    """Yield the cells of `text`: first all of them, then those before each possible comment."""
    yield spelling.extract_cells(text)
    for comment in _COMMENT.finditer(text):
        yield spelling.extract_cells(text[: comment.start()])


def _match_valid_rows(lines: Sequence[Line], symbols: str, size: int) -> list[str | None]:
    """Return, for each line, its cells and labels if it has exactly `size` cells, else None."""
    label = rf"(\d\d?|[a-o{spelling.ISLAND_SPELLINGS}])[:.)]?"
    cells = f"[{re.escape(symbols)}]{{{size}}}"
    pattern = re.compile(rf"(?:{label})?{cells}\1?|{cells}(\d\d?|[a-o])")
    return [next(filter(pattern.fullmatch, _iter_interpretations(text)), None) for _, text in lines]


def _add_malformed_rows(
    lines: Sequence[Line], valid_rows: list[str | None], sea: str, size: int
) -> list[Line]:
    """Include mistyped rows, which must be rejected and not skipped as titles."""
    symbols, plain_symbols = spelling.get_valid_symbols(sea), sea + spelling.ISLAND_SPELLINGS + "1"
    numbers = [line.number for line, valid_row in zip(lines, valid_rows, strict=True) if valid_row]
    rows: list[Line] = []
    for (number, text), valid_row in zip(lines, valid_rows, strict=True):
        cells = valid_row or min(_iter_interpretations(text), key=len)
        is_complete = len(rows) == size == len(rows[0].text)
        if is_complete and cells.startswith("#") and (len(cells) != size or "." not in cells):
            continue  # a comment below the chart, such as a line of #
        if len(numbers) >= size and not numbers[0] < number < numbers[-1]:
            # No row is missing, and a title such as "Map 1" is mostly the missions' symbols.
            resembles_row = len(cells) >= size - 2 and _is_mostly(cells, plain_symbols)
        else:
            resembles_row = _is_mostly(cells, symbols)
        if valid_row or (resembles_row and not _is_heading(text, cells, size)):
            rows.append(Line(number, cells))
    return rows


def _is_mostly(cells: str, symbols: str) -> bool:
    symbol_count = sum(cell in symbols for cell in cells)
    return len(cells) >= _MIN_CELLS and symbol_count >= _MIN_SYMBOL_FRACTION * len(cells)


def _is_heading(text: str, cells: str, size: int) -> bool:
    """Whether a line that consists of chart symbols is a frame, a title or a size."""
    is_decorated = cells[0] == cells[-1] and cells[0] in "#*"
    is_banner = is_decorated and (abs(len(cells) - size) > 2 or cells.strip("#*").isalpha())
    is_word = cells.isalpha() and len(cells) < size - 2
    is_size = bool(_SIZE_LINE.fullmatch(text.lower()))
    return spelling.is_ruled_line(text) or is_banner or is_word or is_size


def _check_skipped_lines(lines: Sequence[Line], rows: list[Line], symbols: str) -> None:
    """`rows` are too few. Raises UnreadableChart for the first line that may be a missing one."""
    numbers = [row.number for row in rows]
    for number, text in lines:
        cells = min(_iter_interpretations(text), key=len)
        if number in numbers or not cells or _is_heading(text, cells, min(SIZES)):
            continue
        is_labels = ascii_lowercase[: min(SIZES)] in cells or "123456789" in cells
        is_among_rows = not rows or numbers[0] < number < numbers[-1]
        is_as_wide = any(abs(len(cells) - len(row.text)) <= 2 for row in rows)
        unknown = cells.lstrip(symbols + "0123456789")[:1]
        if not is_labels and (is_among_rows or is_as_wide):
            as_typed = unknown if unknown in text else unknown.upper()
            cause = f": {as_typed!r} is no chart symbol" if unknown else ""
            reason = f"{text.strip()[:30]!r} is not a row of sea and islands (such as ..#.......)"
            raise UnreadableChart(reason + cause, number)


def _check_other_lines(lines: Sequence[Line], rows: list[Line]) -> None:
    """Allow any text above or below `rows`, unless it gives another size or mirrors them."""
    if len(rows) not in SIZES:
        return
    numbers = [row.number for row in rows]
    for number, text in lines:
        if number in numbers or spelling.is_ruled_line(text) or text.lstrip().startswith("#"):
            continue
        if numbers[0] < number < numbers[-1] and spelling.extract_cells(text):
            reason = f"{text.strip()[:30]!r} stands among the rows, and is no row or comment"
            raise UnreadableChart(reason, number)
        if ascii_lowercase[: len(rows)][::-1] in spelling.extract_cells(text):
            raise UnreadableChart("columns are labelled from the left, so A comes first", number)
        if size := _SIZE_LINE.fullmatch(text.lower()):
            width, height = int(size[1]), int(size[2] or size[1])
            if width != len(rows) or height != len(rows):
                reason = f"this line says {width} by {height}, but the chart has {len(rows)} rows"
                raise UnreadableChart(reason, number)


def _remove_border(rows: list[Line], size: int) -> list[Line]:
    """Remove the ring of islands that some tools put around the chart."""
    if len(rows) == size + 2:
        inner, top_and_bottom = rows[1:-1], rows[0].text + rows[-1].text
    elif len(rows) == size and all(len(text) == size + 2 for _, text in rows):
        inner, top_and_bottom = rows, ""  # between spaced cells, those two are parsed as banners
    else:
        return rows
    border_symbols = set(top_and_bottom + "".join(text[0] + text[-1] for _, text in inner))
    if len(border_symbols) == 1 and border_symbols <= set(spelling.ISLAND_SPELLINGS + "1"):
        return [Line(number, text[1:-1]) for number, text in inner]
    return rows


def _iter_label_schemes(row_count: int) -> Iterator[list[tuple[str, str]]]:
    """Yield each scheme for `row_count` rows, as a (left, right) label pair for each row."""
    numberings = [
        [f"{number:0{digits}}" for number in range(first, first + row_count)]
        for first in (1, 0)
        for digits in (1, 2)
    ]
    for names in (*numberings, ascii_lowercase[:row_count]):
        yield [(name, name) for name in names]
        yield [("", name) for name in names]
        for punctuation in ("", ":", ".", ")"):
            yield [(name + punctuation, "") for name in names]


def _remove_labels(rows: list[Line], size: int) -> list[Line]:
    """Remove the labels if most rows have consecutive ones. One label may resemble a cell."""

    def count_matching_rows(labels: list[tuple[str, str]]) -> int:
        return sum(
            text.startswith(left) and text.endswith(right) and len(text) == len(left + right) + size
            for (_, text), (left, right) in zip(rows, labels)
        )

    if len(rows) not in SIZES:
        return rows
    labels = max(_iter_label_schemes(len(rows)), key=count_matching_rows)
    labelled = {text[:-size] for _, text in rows if len(text) > size and text[0].isalnum()}
    if count_matching_rows(labels) <= size // 2 and len(labelled) <= size // 2:
        return rows
    unlabelled = []
    for (number, text), (left, right) in zip(rows, labels, strict=True):
        if not (text.startswith(left) if left else text.endswith(right)):
            label = f"begin with {left!r}" if left else f"end with {right!r}"
            reason = f"rows are labelled from the top down, so this one should {label}"
            raise UnreadableChart(reason, number)
        unlabelled.append(Line(number, text.removeprefix(left).removesuffix(right)))
    return unlabelled


def _check_island_marks(rows: list[Line]) -> None:
    """Reject a second island symbol, which could equally be a route or a mine."""
    cells = "".join(row.text for row in rows)
    marks = [mark for mark in spelling.ISLAND_SPELLINGS if mark in cells]
    if len(marks) > 1 and len(rows) in SIZES:
        island = ISLAND if ISLAND in marks else max(marks, key=cells.count)
        for row in rows:
            for cell in row.text:
                if cell in marks and cell != island:
                    reason = (
                        f"{cell!r} is unclear here, because this chart's islands are {island!r}"
                    )
                    raise UnreadableChart(reason, row.number)


def _check_spelling(rows: list[Line], sea: str) -> None:
    """Reject an ambiguous cell symbol."""
    if len(rows) not in SIZES:
        return
    for row in rows:
        for cell in row.text:
            if cell in spelling.SEA_SPELLINGS and cell != sea:
                reason = f"{cell!r} is unclear here, because this chart's sea is {sea!r}"
                raise UnreadableChart(reason, row.number)
            if sea == "0" and cell.isdigit() and cell not in "01":
                reason = f"{cell!r} is unclear among 0 and 1: an ice hole is o, an Archer mine is M"
                raise UnreadableChart(reason, row.number)
    cells = "".join(row.text for row in rows)
    if cells.count("1") > cells.count("0") > 0:
        reason = "most cells are 1, which is an island here: swap 0 and 1 if it means sea"
        raise UnreadableChart(reason, rows[0].number)
