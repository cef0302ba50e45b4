"""A record's `chart:` and `grid:` lines."""

import os
import re
import unicodedata
from pathlib import Path

from sonardeck.rules import Chart, Malformed
from sonardeck.rules.charts import NAMES
from sonardeck.rules.notation import _parse_keyword
from sonardeck_sim.errors import CommandError
lazy from sonardeck_sim.charting.reading import (
    WrongRowCount,
    number_lines,
    parse_chart,
    read_chart_file,
)
lazy from sonardeck_sim.charting.rows import UnreadableChart

_CHART_LINE = re.compile(r"\s*chart\s*:([^#]*)#(.*)", re.IGNORECASE)
_FILE_NAME_END = re.compile(r"""[^#]{0,100}\w\.[a-z]{3,4}["']?\s*(#|$)""", re.IGNORECASE)


def parse_grid(name: str, grid: str) -> Chart:
    """Raises Malformed."""
    name = name.lower() if name.lower() in NAMES else name
    is_json = grid.startswith("[")
    try:
        return parse_chart(name, number_lines([grid] if is_json else grid.split())).chart
    except WrongRowCount as error:
        hint = "an island is x here, because # begins a comment"
        raise Malformed(f"bad grid: {error.count} ({hint})") from error
    except UnreadableChart as error:
        row = "" if is_json or error.line is None else f"row {error.line}: "
        raise Malformed(f"bad grid: {row}{error}") from error


def resolve_chart(value: str, directory: Path) -> Chart | str:
    """Return a built-in chart's name, or the chart in the file `value`. Raise Malformed."""
    if value.lower() in NAMES:
        return value.lower()
    path = _find_file(value, directory)
    if path is None:
        if not re.search(r"[./\\]", value):
            _parse_keyword(value, NAMES, "chart")  # which raises, and suggests the nearest name
        raise Malformed(f"there is no chart file {value[:200]!r}")
    try:
        return read_chart_file(path).chart
    except CommandError as error:
        raise Malformed(f"bad chart: {error}") from error


def check_not_truncated(line: str, directory: Path) -> None:
    """Raises Malformed if this is a `chart:` line whose file's name has a `#` in it."""
    match = _CHART_LINE.match(line)
    if not match:
        return
    before, after = match.groups()
    name, full_name = before.strip(), f"{before}#{after}".strip()
    is_found = name.lower() in NAMES or _find_file(name, directory)
    resembles_one_name = after[:1].strip() and (before[-1:].strip() or _FILE_NAME_END.match(after))
    # A file with the full name takes precedence: `alpha #2.txt` must not be read as `alpha`.
    if _find_file(full_name, directory) or (resembles_one_name and not is_found):
        raise Malformed(
            f"'#' begins a comment, so {full_name[:200]!r} is cut to {name[:200]!r}: "
            "rename the file without the '#'"
        )


def _find_file(name: str, directory: Path) -> Path | None:
    """The name may be typed as on Windows, be in quotes, or have its accents as macOS has them."""
    name = name.replace("\\", "/")
    unquoted = name.strip("\"'")
    spellings = (
        name,
        unicodedata.normalize("NFC", unquoted),
        unicodedata.normalize("NFD", unquoted),
        # One invalid byte makes a UTF-8 record read as Windows-1252, and this undoes that.
        unquoted.encode("cp1252", "backslashreplace").decode("utf-8", "replace"),
    )
    return next(
        (directory / spelling for spelling in spellings if os.path.isfile(directory / spelling)),
        None,
    )
