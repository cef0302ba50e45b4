"""Reads a box file. docs/reference/chart-files.md describes it."""

import difflib
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sonardeck.rules import Malformed
from sonardeck.rules.chart import SIZES, BadChart
from sonardeck.rules.notation import _parse_keyword
from sonardeck.rules.setup import PACES
from sonardeck.scenarios.boats import CLASSES, LAYOUTS
from sonardeck.scenarios.boats.rules import parse_boxes, parse_panels
from sonardeck.scenarios.experts import CARDS
from sonardeck.scenarios.experts.deck import parse_card_values
from sonardeck_sim.charting.reading import parse_chart
from sonardeck_sim.charting.rows import Line, UnreadableChart
from sonardeck_sim.errors import CommandError
from sonardeck_sim.owner_data import charts, defaults
from sonardeck_sim.records.record import report_errors_at
from sonardeck_sim.textfile import read_lines

# The lines with a colon that belong to a chart: a row's label, a size, a part of JSON, and the
# first and last lines of what `sonardeck chart` prints.
_CHART_METADATA = re.compile(
    r"""(\d+|size)\s*:|[a-o]\s*:[^a-wyz]*$|["{]|.*: 1[05] by 1[05],|playable,""",
    re.IGNORECASE,
)
_TYPO_SIMILARITY = 0.75


@dataclass
class _Entry:
    """A line with a key, and the panels or rows below it."""

    path: Path
    line_number: int
    key: str
    value: str
    body_lines: list[Line] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return self.key.split()[0]

    @property
    def name(self) -> str:
        return self.key.split()[1]

    def accepts_line(self, text: str) -> bool:
        """Whether a line, given without its comment, belongs below this entry."""
        key, colon, _ = text.partition(":")
        if self.kind == "sheet":
            return bool(colon) and len(key.split()) == 1
        if self.kind != "chart":
            return False
        if self._needs_more_rows():  # so this is a row or a title, unless it is plainly an entry
            kind, *name = key.lower().split() or [""]
            return not (colon and kind in _PARSERS and name)
        if colon:
            return bool(_CHART_METADATA.match(text))
        # An entry that lacks its colon must not be parsed as a note below the chart.
        first_word = "".join(text.lower().split()[:1])[:30]
        return not difflib.get_close_matches(first_word, _PARSERS, cutoff=_TYPO_SIMILARITY)

    def _needs_more_rows(self) -> bool:
        """Whether the lines so far are too few to hold a chart. JSON needs only one."""
        is_short = len(self.body_lines) < min(SIZES)
        return is_short and not any("[" in text or "{" in text for _, text in self.body_lines)


def read_box(path: Path) -> dict[str, str]:
    """Return the entries that differ from the defaults. Raise CommandError, naming the line."""
    values: dict[str, str] = {}
    line_numbers: dict[str, int] = {}
    for entry in _iter_entries(path):
        with report_errors_at(path, entry.line_number):
            if entry.key in line_numbers:
                raise Malformed(f"'{entry.key}:' already stands on line {line_numbers[entry.key]}")
            line_numbers[entry.key], values[entry.key] = (
                entry.line_number,
                _PARSERS[entry.kind](entry),
            )
            if sum(key.startswith("chart ") for key in values) > charts.MAX_CHARTS:
                raise Malformed(f"a box file takes {charts.MAX_CHARTS} charts at most")
    if not values:
        raise CommandError(f"{path}: it has no values; `sonardeck box --out NEW` writes a start")
    default_entries = defaults.build_entries()
    return {key: value for key, value in values.items() if value != default_entries.get(key)}


def _iter_entries(path: Path) -> Iterator[_Entry]:
    entry = None
    for line_number, line in enumerate(read_lines(path, "box file"), 1):
        text = line.partition("#")[0].strip()
        key, colon, value = text.partition(":")
        if entry and entry.accepts_line(text):
            entry.body_lines.append(Line(line_number, line if entry.kind == "chart" else text))
        elif text:
            if entry:
                yield entry
            with report_errors_at(path, line_number):
                if not colon:
                    raise Malformed("a line needs a colon, as in 'card bypass: engineer'")
                entry = _Entry(path, line_number, _parse_key(key), value.replace(",", " "))
            if entry.kind == "text":
                entry.value = line.partition(":")[2]  # which may hold a comma or a #
    if entry:
        yield entry


def _parse_key(text: str) -> str:
    first, *words = text.lower().split() or [""]
    kind = _match_choice(first, list(_PARSERS), "kind of line")
    if kind == "class":
        if len(words) < 2:
            raise Malformed("name a class and a pace, as in 'class kasparov turns:'")
        pace = _match_choice("-".join(words[1:]), PACES, "pace")
        return f"class {_match_choice(words[0], CLASSES, kind)} {pace}"
    name = "-".join(words)
    if kind != "chart":
        names, description = (LAYOUTS[1:], kind) if kind == "sheet" else (CARDS, "card")
        return f"{kind} {_match_choice(name, names, description)}"
    if not charts.sanitize_name(name):
        raise Malformed("a chart needs a name with A to Z or a digit, as in 'chart reef:'")
    return f"chart {charts.sanitize_name(name)}"


def _match_choice(word: str, choices: Sequence[str], description: str) -> str:
    return choices[_parse_keyword(word, choices, description)]


def _parse_class(entry: _Entry) -> str:
    parse_boxes(entry.key, entry.value)
    return " ".join(entry.value.lower().split())


def _parse_sheet(entry: _Entry) -> str:
    if entry.value.strip():
        raise Malformed("each panel goes on a line below this one, as in 'W: Ra Ya Ga G X X'")
    panels: dict[str, str] = {}
    for line_number, text in entry.body_lines:
        label, _, symbols = text.replace(",", " ").partition(":")
        with report_errors_at(entry.path, line_number):
            panel = _match_choice(
                label.strip(), ("west", "north", "south", "east", *"wnse"), "panel"
            )
            panel = panel[0].upper()
            if panel in panels:
                raise Malformed(f"this sheet has its panel {panel} already")
            panels[panel] = " ".join(word.capitalize() for word in symbols.split())
            single_panel_sheet = [
                panels[panel] if name == panel else "X X" for name in defaults.PANEL_ORDER
            ]
            parse_panels(entry.key, " / ".join(single_panel_sheet))
    if missing := [panel for panel in defaults.PANEL_ORDER if panel not in panels]:
        raise Malformed(f"this sheet lacks its panel {missing[0]}")
    value = " / ".join(panels[panel] for panel in defaults.PANEL_ORDER)
    parse_panels(entry.key, value)
    return value


def _parse_card(entry: _Entry) -> str:
    value = " ".join(entry.value.lower().split())
    value = value.replace("first mate", "mate").replace("radio operator", "radio")
    parse_card_values(f"{entry.name} {value}")
    return value


def _parse_text(entry: _Entry) -> str:
    text = " ".join(entry.value.split())
    if invalid_match := re.search("[^ -~]", text):
        raise Malformed(
            f"a console cannot show {invalid_match[0]!r}: use plain letters and punctuation"
        )
    if not 0 < len(text) <= defaults.MAX_TEXT_LENGTH:
        raise Malformed(
            f"a text has 1 to {defaults.MAX_TEXT_LENGTH} characters, and this has {len(text)}"
        )
    return text


def _parse_chart_entry(entry: _Entry) -> str:
    if entry.value.strip():
        raise Malformed("a chart's rows go below this line, one to a line")
    try:
        chart, row_lines = parse_chart(entry.name, entry.body_lines)
        charts.validate_chart(chart)
    except UnreadableChart as error:
        raise CommandError(f"{entry.path}:{error.line or entry.line_number}: {error}") from error
    except BadChart as error:
        line_number = entry.line_number if error.row is None else row_lines[error.row]
        raise CommandError(f"{entry.path}:{line_number}: {error}") from error
    return chart.to_line()


_PARSERS: dict[str, Callable[[_Entry], str]] = {
    "class": _parse_class,
    "sheet": _parse_sheet,
    "card": _parse_card,
    "text": _parse_text,
    "chart": _parse_chart_entry,
}
