"""Reads a game record: set-up lines, then one order a line."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

# A well-formed record needs none of these, and the last one imports the whole hub.
lazy import difflib

from sonardeck.rules import Malformed, Order, Setup, parse_order
from sonardeck.rules.charts import NAMES
from sonardeck.rules.notation import _parse_keyword
from sonardeck.rules.setup import CHOICES, CLOCK_LINES, BadSetup, list_scenario_lines
from sonardeck.rules.takebacks import cancel_orders
from sonardeck_sim.errors import CommandError
from sonardeck_sim.records.chart_lines import check_not_truncated, parse_grid, resolve_chart
from sonardeck_sim.records.players import PLAYER_LINES, Lineup
from sonardeck_sim.textfile import read_lines
lazy from sonardeck.crew.heard import NO_CLUE
lazy from sonardeck_sim.charting import reading, rows
lazy from sonardeck_sim.records.calls import parse_call
lazy from sonardeck_sim.records.saves import read_save_lines

SETUP_LINES = ("chart", "grid", *CHOICES, *CLOCK_LINES, *PLAYER_LINES, *list_scenario_lines())
_SETUP_LINE = re.compile(r"([^\s:@]+)\s*:(.*)")
_PLAIN_ORDER = re.compile(r"(?:@[0-9]+\.[0-9]+ )?((?:blue|yellow) [^:]*)")
_parse_cached_order = lru_cache(maxsize=4096)(parse_order)
_GRID_LINE = re.compile(r"\s*grid\s*:", re.IGNORECASE)
# How the text files that are most often mistaken for a record begin.
_MARKUP = {
    r"\{\\rtf": "rich text; save it again as plain text",
    r"(?s)(<\?xml.{0,500})?<svg\b": "a picture (image/svg+xml)",
    r"<(!doctype html|html)\b": "a web page",
}


@dataclass(frozen=True)
class Record:
    setup: Setup
    orders: list[tuple[int, Order]]  # each with its line number, from 1
    times: list[float | None]  # for each order, in seconds
    lineup: Lineup = field(default_factory=Lineup)

    @property
    def refusal_hint(self) -> str:
        """What to add when an order is refused, if the record may be a heard one."""
        has_start = any(order.verb == "start" for _, order in self.orders)
        return (
            "" if has_start else " (`sonardeck track` reads a heard record, which has no 'start')"
        )


def read_record_lines(path: Path) -> list[str]:
    """The file may also be the .tail of an unfinished save."""
    return read_save_lines(path) if path.suffix == ".tail" else read_lines(path, "game record")


def read_record(path: Path, lines: list[str] | None = None) -> Record:
    """Raises CommandError, naming the line, if anything in the file is malformed."""
    lines = read_record_lines(path) if lines is None else lines
    lineup = Lineup()
    setup, orders = parse_record(path, lines, _parse_order, lineup)
    lineup.apply_footer(lines)
    if cancelled := _find_cancelled_orders(path, orders):
        orders = [entry for index, entry in enumerate(orders) if not cancelled >> index & 1]
        lineup.is_practice = True
    first_words = [lines[line_number - 1].split()[0] for line_number, _ in orders]
    times = [float(word[1:]) if word.startswith("@") else None for word in first_words]
    return Record(setup, orders, times, lineup)


def _find_cancelled_orders(path: Path, orders: list[tuple[int, Order]]) -> int:
    """Return the bit set of the takebacks among `orders`, and of the orders that they cancel."""
    cancelled = 0
    for index, (line_number, order) in enumerate(orders):
        if order.verb == "takeback":
            try:
                cancelled = cancel_orders(cancelled, index, *order.args)
            except ValueError as error:
                raise CommandError(f"{path}:{line_number}: {error}") from error
    return cancelled


def parse_record[AnyOrder](
    path: Path,
    lines: list[str],
    parse_line: Callable[[str], AnyOrder],
    lineup: Lineup | None = None,
) -> tuple[Setup, list[tuple[int, AnyOrder]]]:
    """Return the set-up, and each order's line number with the result of `parse_line`.

    The player lines are added to `lineup`.
    """
    lineup = lineup or Lineup()
    settings: dict[str, str] = {}
    line_numbers: dict[str, int] = {}
    orders: list[tuple[int, AnyOrder]] = []
    has_grid = any(map(_GRID_LINE.match, lines))  # and so `chart:` names no file
    try:
        for line_number, line in enumerate(lines, 1):
            text = line.partition("#")[0].strip()
            if orders and _PLAIN_ORDER.fullmatch(text):  # it needs no other check
                try:
                    orders.append((line_number, parse_line(text)))
                    continue
                except Malformed:
                    pass  # reported below, with its line
            with report_errors_at(path, line_number):
                if "".join(text.lower().split()) == "game:uboat":
                    raise Malformed("this is a U-Boat patrol, which only 'sonardeck replay' reads")
                if "chart" not in line_numbers and not has_grid:
                    check_not_truncated(line, path.parent)
                if setting := parse_setup_line(text, SETUP_LINES, line_numbers, bool(orders)):
                    name, value = setting
                    line_numbers[name] = line_number
                    if name in PLAYER_LINES:
                        lineup.add_line(name, line.partition(":")[2])
                        continue
                    values = CHOICES.get(name)
                    settings[name] = (
                        values[_parse_keyword(value, values, name)] if values else value
                    )
                elif text:
                    orders.append((line_number, parse_line(text)))
    except CommandError:
        # An error in the first lines suggests that the file is not a record.
        if not orders and not has_grid and line_numbers.keys() <= {"chart"}:  # which may be a title
            _check_is_plain_text(path, lines)
            _check_is_not_chart(path, lines)
        raise
    if not orders and not line_numbers:  # a row that begins with an island is parsed as a comment
        _check_is_not_chart(path, lines)
    return _build_setup(path, settings, line_numbers), orders


def _parse_order(text: str) -> Order:
    plain = _PLAIN_ORDER.fullmatch(text)
    try:
        return _parse_cached_order(plain[1]) if plain else parse_order(text)
    except Malformed as error:
        if _is_heard_call(text):
            hint = "this form is for a heard record, which has no 'start' and only 'track' reads"
            raise Malformed(f"{error} ({hint})") from error
        raise


def _is_heard_call(text: str) -> bool:
    try:
        return parse_call(text)[0].kind != NO_CLUE
    except Malformed:
        return False


def _check_is_plain_text(path: Path, lines: list[str]) -> None:
    if any("\0" in line for line in lines):
        raise CommandError(f"{path}: this is no game record: it is not plain text")
    for opening, description in _MARKUP.items():
        if re.match(opening, "\n".join(lines[:20]), re.IGNORECASE):
            raise CommandError(f"{path}: this is no game record: it is {description}")


def _check_is_not_chart(path: Path, lines: list[str]) -> None:
    try:
        reading.parse_chart(path.name, reading.number_lines(lines))
    except rows.UnreadableChart:
        return
    raise CommandError(f"{path}: this is no game record: it is a chart, for `sonardeck chart`")


def _build_setup(path: Path, settings: dict[str, str], line_numbers: dict[str, int]) -> Setup:
    grid = settings.pop("grid", None)
    name = settings.pop("chart", "unnamed" if grid else NAMES[0])
    with report_errors_at(path, line_numbers.get("grid") or line_numbers.get("chart", 1)):
        chart = parse_grid(name, grid) if grid else resolve_chart(name, path.parent)
    try:
        return Setup(chart, **settings)
    except BadSetup as error:
        with report_errors_at(path, line_numbers.get(error.line, 1)):
            raise


@contextmanager
def report_errors_at(path: Path, line_number: int) -> Iterator[None]:
    """Convert Malformed and BadSetup into a CommandError that names `path` and `line_number`."""
    try:
        yield
    except (Malformed, BadSetup) as error:
        raise CommandError(f"{path}:{line_number}: {error}{_format_suggestion(error)}") from error


def parse_setup_line(
    text: str, names: Sequence[str], line_numbers: dict[str, int], after_orders: bool
) -> tuple[str, str] | None:
    """Return a set-up line's name and value, or None for any other line. Raise Malformed."""
    match = _SETUP_LINE.fullmatch(text)
    if not match:
        if text and (word := text.split()[0].lower()) in names:
            raise Malformed(f"a colon must follow '{word}'")
        return None
    name, value = names[_parse_keyword(match[1], names, "set-up line")], match[2].strip()
    if after_orders:
        raise Malformed(f"'{name}:' must stand before the first order")
    if name in line_numbers:
        raise Malformed(f"'{name}:' already stands on line {line_numbers[name]}")
    if not value:
        raise Malformed(f"'{name}:' lacks a value")
    return name, value


def _format_suggestion(error: Malformed | BadSetup) -> str:
    return (
        f"; did you mean '{_find_closest_match(error.word, error.choices)}'?"
        if error.choices
        else ""
    )


def _find_closest_match(word: str, choices: Sequence[str]) -> str:
    return difflib.get_close_matches(word[:30], choices, n=1, cutoff=0)[0]
