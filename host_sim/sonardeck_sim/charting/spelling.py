"""The cell symbols, separators and frames that other tools and spreadsheets use."""

import re
import unicodedata
from collections.abc import Sequence

from sonardeck.rules.chart import ISLAND, SIZES, SYMBOLS
from sonardeck.scenarios.archer import ARCHER_MINE
from sonardeck.scenarios.ice import ICE_HOLE

SEA = "."
SEA_SPELLINGS = ".0~-_·"
ISLAND_SPELLINGS = "#x\u00d7*█■"

_WORD_REPLACEMENTS = (
    (re.compile(r"\b(true|island|land)\b"), ISLAND),
    (re.compile(r"\b(false|null|none|sea|water)\b"), SEA),
    (re.compile(r"\b(\d\d?)(\.0|(\.0+)?e\+?0+)\b"), r"\1"),  # written as a floating-point number
)
_BOX_DRAWING = "\u2500-\u257f"
_CELL_DELIMITERS = re.compile(rf"""[\s,;|"'`\[\]{{}}{_BOX_DRAWING}]""")
_RULED_LINE = re.compile(rf"[-+=_:|`\s{_BOX_DRAWING}]*")
_SEPARATORS = ",;\t|"
_MIN_SEA_CELLS = 3  # of the sea's symbol, before a line counts towards choosing it


def extract_cells(line: str) -> str:
    """Return `line` with one character for each cell, and no delimiters."""
    line = unicodedata.normalize("NFKC", line).lower()  # a word processor turns "..." into "…"
    for word, symbol in _WORD_REPLACEMENTS:
        line = word.sub(symbol, line)
    return _CELL_DELIMITERS.sub("", line)


def is_ruled_line(line: str) -> bool:
    """Whether it is blank or part of a frame, such as `+-----+`."""
    return bool(_RULED_LINE.fullmatch(line))


def detect_sea_symbol(lines: Sequence[str]) -> str | None:
    """Return the sea symbol that the most `lines` use, or None if no line has any."""
    rows = [extract_cells(line) for line in lines if not is_ruled_line(line)]
    line_counts = {
        symbol: sum(row.count(symbol) >= _MIN_SEA_CELLS for row in rows) for symbol in SEA_SPELLINGS
    }
    most_common = max(line_counts, key=line_counts.__getitem__)
    return most_common if line_counts[most_common] else None


def get_valid_symbols(sea: str) -> str:
    """Return every valid cell symbol, in lower case, of a chart whose sea symbol is `sea`."""
    return sea + ISLAND_SPELLINGS + SYMBOLS.lower().replace(SEA, "")


def fill_empty_cells(line: str) -> str:
    """Put a dot in each empty cell of a spreadsheet row in which only islands were typed."""
    if line.count("|") == 2:  # a frame, with a space for each cell of sea
        left, cells, right = line.split("|")
        return left + cells.replace(" ", SEA) + right if len(cells) in SIZES else line
    separator = max(_SEPARATORS, key=line.count)
    fields = line.strip(" ").removeprefix("|").removesuffix("|").split(separator)
    fields = [extract_cells(field) for field in fields]
    is_title = any(len(field) > 1 and not field.isdigit() for field in fields)
    is_padding = not any(fields) and len(fields) not in SIZES
    has_empty_cells = len(fields) >= min(SIZES) - 1 and not all(fields[1:-1])
    if is_title or is_padding or not has_empty_cells:
        return line
    return "".join(field or SEA for field in fields)


def find_invalid_words(line: str) -> list[str]:
    """Return the cells of a spreadsheet row that hold a word, such as `#N/A`, and no symbol."""
    fields = [field.strip() for field in line.split(max(_SEPARATORS, key=line.count))]
    if len(fields) < min(SIZES):
        return []
    return [
        field
        for field in fields
        if len(extract_cells(field)) > 1 and re.search("[a-z]", extract_cells(field))
    ]


def normalize_symbols(rows: Sequence[str], sea: str) -> list[str]:
    """Return `rows` in the symbols that `Chart` accepts."""
    used = set("".join(rows))
    translation = dict.fromkeys(ISLAND_SPELLINGS, ISLAND) | {
        sea: SEA,
        ARCHER_MINE.lower(): ARCHER_MINE,
    }
    if sea == "0" or used.isdisjoint(ISLAND_SPELLINGS + "23bp"):
        translation["1"] = ISLAND  # among other kinds of island, it is the First Mate's base
    for letter in (ICE_HOLE, "w"):
        if used == {"x", letter}:  # noughts and crosses, or w for water
            translation[letter] = SEA
    return [row.translate(str.maketrans(translation)) for row in rows]
