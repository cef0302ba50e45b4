"""The list of scenarios, and the loading of their parts.

An entry says when its scenario is played, so that a board need not load any of the others.
"""

from ..loading import import_temporarily, load, unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ..rules.chart import Chart
    from ..rules.declaration import Declaration
    from ..table.option import Option

# The parts that a scenario may have, each as a module of its directory and a class in that module.
RULES = "rules.Rules"
CLUES = "bots.Clues"
TACTICS = "bots.Tactics"
DISPLAY = "display.Display"
REPORT = "report.Report"

SYSTEM_LINE = "TEAM-system"  # gives one boat a special system, on any chart

# The package of the scenarios' lobby page and of the campaign.
EXPANSION = "scenarios.dragon"


class ScenarioError(Exception):
    """A scenario's definition is invalid. The message names what is missing."""


class Entry:
    # An instance stores only the arguments that it is given, which saves heap.
    chart = symbol = sea_symbols = island_symbols = named_by = ""
    chart_code = code = 0
    lines: tuple[str, ...] = ()
    owner_lines: tuple[str, ...] = ()
    option_codes: tuple[int, ...] = ()

    def __init__(
        self,
        name: str,
        chart: str = "",
        chart_code: int = 0,
        symbol: str = "",
        lines: "Sequence[str]" = (),
        named_by: str = "",
        code: int = 0,
        sea_symbols: str = "",
        island_symbols: str = "",
        owner_lines: tuple[str, ...] = (),
        option_codes: tuple[int, ...] = (),
    ) -> None:
        """`name` is that of the scenario's directory. One of these must bring it into a game:

        `chart` names its mission's chart. `chart_code` is the next free one, and never changes.
        `symbol` brings it to any chart that has this sea symbol.
        `lines` are its own set-up lines, with TEAM for blue or yellow.
        `named_by` is a set-up line whose value may be the scenario's name. `code` is that
        value's: the line's next free one, which never changes.

        `sea_symbols` and `island_symbols` are the further chart symbols that it uses.
        `owner_lines` are those of its `lines` whose values come from the owner's data.
        `option_codes` are the codes of the OPTIONS in its options.py, in the same order.
        """
        for is_missing, requirement in (
            (not (chart or symbol or lines or named_by), "a chart, a symbol, lines or named_by"),
            (isinstance(lines, str), "a tuple for its lines, not a string"),
            (named_by not in ("", "rules", SYSTEM_LINE), 'named_by="rules" or SYSTEM_LINE'),
        ):
            if is_missing:
                raise ScenarioError(f"scenario '{name}' needs {requirement}")
        self.name = name
        for attribute, value in (
            ("chart", chart), ("chart_code", chart_code), ("symbol", symbol),
            ("lines", tuple(lines)), ("named_by", named_by), ("code", code),
            ("sea_symbols", sea_symbols), ("island_symbols", island_symbols),
            ("owner_lines", owner_lines), ("option_codes", option_codes),
        ):  # fmt: skip
            if value:
                setattr(self, attribute, value)

    def is_enabled_by(self, chart: "Chart") -> bool:
        is_mission = self.chart != "" and self.chart == chart.name
        return is_mission or (self.symbol != "" and self.symbol in chart.grid)

    def load_declaration(self, keep: bool = True) -> "Declaration":
        """Return its DECLARATION.
        Unless `keep`, it is freed when the caller drops the reference.
        """
        declaration: Declaration = self._load_member("", "DECLARATION", keep)
        return declaration

    def load_part(self, part: str) -> "Any":
        """Return the class of `part`, or None if the scenario does not declare it."""
        if part not in self.load_declaration().parts:
            return None
        module, name = part.split(".")
        return self._load_member("." + module, name, True)

    def load_options(self) -> "Sequence[Option]":
        """Return its lobby options. They are freed when the caller drops the reference."""
        options: Sequence[Option] = self._load_member(".options", "OPTIONS", False)
        if tuple(option.code for option in options) != self.option_codes:
            raise ScenarioError(f"scenario '{self.name}' needs option_codes to match its OPTIONS")
        for option in options:
            if option.line not in self.lines:
                raise ScenarioError(f"scenario '{self.name}' needs '{option.line}' among its lines")
        return options

    def load_calls(self) -> "Any":
        """Return the CALLS of its calls.py."""
        return self._load_member(".calls", "CALLS", True)

    def get_page_path(self, page: str, purpose: str) -> str:
        if not page:
            raise ScenarioError(f"scenario '{self.name}' needs a page for '{purpose}'")
        return f"scenarios.{self.name}.pages.{page}"

    def _load_member(self, module: str, name: str, keep: bool) -> "Any":
        path = "scenarios." + self.name + module
        try:
            member = getattr(load(path) if keep else import_temporarily(path), name, None)
        except ImportError as error:
            raise ScenarioError(f"scenario '{self.name}' cannot load {path}: {error}") from None
        if member is None:
            raise ScenarioError(f"scenario '{self.name}' needs {name} in {path}")
        return member


# The hooks of a game's scenarios are called in this order.
REGISTRY = [
    Entry(
        "boats",
        lines=("TEAM-class", "TEAM-sheet", "TEAM-boxes", "TEAM-panels"),
        owner_lines=("TEAM-boxes", "TEAM-panels"),
        option_codes=(8, 9),
    ),
    Entry("ice", symbol="o"),
    Entry("archer", symbol="M"),
    Entry("crib", named_by="rules", code=1),
    Entry("advantages", lines=("TEAM-advantage",)),
    Entry("reinforcements", chart="dragon-1", chart_code=11, island_symbols="123"),
    Entry(
        "labs",
        chart="dragon-3",
        chart_code=13,
        lines=("defender",),
        island_symbols="b",
        option_codes=(12,),
    ),
    Entry("emp", chart="dragon-4", chart_code=14, sea_symbols="?"),
    Entry("vortex", chart="dragon-5", chart_code=15, sea_symbols="w"),
    Entry("blackout", chart="dragon-6", chart_code=16, sea_symbols="rgy"),
    Entry("volcano", chart="dragon-7", chart_code=17),
    Entry("shallows", chart="india", chart_code=18, sea_symbols="?", island_symbols="p"),
    Entry("fields", chart="hotel", chart_code=19, sea_symbols="?"),
    Entry("labyrinth", chart="juliet", chart_code=20),
    Entry("currents", chart="kilo", chart_code=21, sea_symbols="^v<>"),
    Entry("kraken", named_by=SYSTEM_LINE, code=1),
    Entry("asgard", named_by=SYSTEM_LINE, code=2),
    Entry("minos", named_by=SYSTEM_LINE, code=3),
    Entry("trident", named_by=SYSTEM_LINE, code=4),
    Entry("ulysses", named_by=SYSTEM_LINE, code=5),
    Entry("kaos", named_by=SYSTEM_LINE, code=6),
    Entry("armada", chart="dragon-2", chart_code=12, lines=("armada",), option_codes=(10,)),
    Entry(
        "experts",
        lines=("TEAM-cards", "card-values"),
        owner_lines=("card-values",),
        option_codes=(11,),
    ),
]

active_entries: list[Entry] = []  # those whose packages stay loaded


def set_active_entries(entries: list[Entry]) -> None:
    """Unload all other scenarios, and the lobby options of these."""
    active_entries[:] = entries
    unload("scenarios", keep=["registry"] + [entry.name for entry in entries])
    for entry in entries:
        if entry.option_codes:
            unload(f"scenarios.{entry.name}.options")


def collect_chart_symbols(sea: str, islands: str, reserved: str) -> tuple[str, str]:
    """Return `sea` and `islands`, each followed by the symbols that scenarios declare.

    Records ignore letter case, so no two symbols may differ by case alone.
    """
    symbols = [sea, islands]
    for entry in REGISTRY:
        for kind, declared in enumerate((entry.symbol + entry.sea_symbols, entry.island_symbols)):
            for symbol in declared:
                if symbol in symbols[kind]:
                    continue
                if (
                    symbol.lower() in ("".join(symbols) + reserved).lower()
                    or not " " < symbol <= "~"
                ):
                    raise ScenarioError(f"scenario '{entry.name}' cannot use the symbol '{symbol}'")
                symbols[kind] += symbol
    return symbols[0], symbols[1]


def get_option_codes(name: str) -> tuple[int, ...]:
    """Return the codes of the lobby options of the scenario `name`, without loading it."""
    (entry,) = (entry for entry in REGISTRY if entry.name == name)
    return entry.option_codes


def find_mission(chart: str) -> Entry | None:
    """Return the mission whose chart is named `chart`, or None."""
    for entry in REGISTRY:
        if entry.chart and entry.chart == chart:
            return entry
    return None


def sort_names_by_code(coded_names: list[tuple[int, str]], first_code: int) -> tuple[str, ...]:
    """Return the names in code order. Saves and the link hold the codes: no gap or duplicate is
    allowed.
    """
    for free_code, (code, name) in enumerate(sorted(coded_names), first_code):
        if code != free_code:
            raise ScenarioError(f"'{name}' has the code {code}, and the free one is {free_code}")
    return tuple(name for _, name in sorted(coded_names))


def list_line_values(line: str, default: str) -> tuple[str, ...]:
    """Return `default`, and then the scenarios that `line` may name, in code order."""
    coded_names = [(entry.code, entry.name) for entry in REGISTRY if entry.named_by == line]
    return (default,) + sort_names_by_code(coded_names, 1)


def get_mission_titles() -> dict[str, str]:
    """Return the English titles by chart name, in code order."""
    missions = sorted(
        (entry for entry in REGISTRY if entry.chart), key=lambda entry: entry.chart_code
    )
    return {entry.chart: str(entry.load_declaration(keep=False).title) for entry in missions}
