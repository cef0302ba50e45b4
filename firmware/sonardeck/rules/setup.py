"""The configuration of a game."""

from ..scenarios.registry import (
    REGISTRY,
    RULES,
    SYSTEM_LINE,
    Entry,
    ScenarioError,
    find_mission,
    list_line_values,
    set_active_entries,
)
from .chart import Chart
from .orders import TEAMS
from .sheets import GAUGES, SHEETS, Sheet
from .verbs import BASE_VERBS, CONTROL_VERBS, CREW, clear_verb_cache, get_verb

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .scenario import Scenario
    from .system import System

PACES = ("real-time", "turns")

# Each of the base game's set-up lines but the chart, with its values.
CHOICES = {
    "pace": PACES,
    "goal": ("hunt", "sudden-death"),
    "first": TEAMS,
    "rules": list_line_values("rules", "base"),
    "gauges": PACES,
    "sheet": PACES,
    "calls": ("quiet", "aloud"),
}
SPECIAL_SYSTEMS = list_line_values(SYSTEM_LINE, "none")
CLOCK_LINES = ("turn-clock", "game-clock")
_MAX_CLOCK_VALUE = 1000  # seconds or minutes. The link has 16 bits for a clock's seconds


class BadSetup(ValueError):
    """An invalid set-up `line`. If `word` is unknown, `choices` are the valid ones."""

    def __init__(self, line: str, reason: str, word: str = "", choices: "Sequence[str]" = ()):
        super().__init__(reason)
        self.line = line
        self.word = word
        self.choices = choices


def parse_line_value(line: str, word: str, values: "Sequence[str]") -> int:
    """Return the index of `word` in `values`, ignoring case. Raises BadSetup."""
    word = word.lower()
    if word not in values:
        raise BadSetup(line, f"unknown {line} {word[:30]!r}", word, values)
    return values.index(word)


def is_player_line(line: str) -> bool:
    """Return whether the set-up line `line` says who played, and how. The rules ignore those."""
    team, _, subject = line.partition("-")
    return line == "practice" or (team in TEAMS and (subject in CREW or subject == "help"))


def list_scenario_lines() -> list[str]:
    """Return the names of the set-up lines that scenarios add."""
    return expand_team_lines([line for entry in REGISTRY for line in entry.lines] + [SYSTEM_LINE])


def expand_team_lines(lines: "Sequence[str]") -> list[str]:
    """Return the names in `lines`, with TEAM replaced by each team's name."""
    return sorted({line.replace("TEAM", team) for line in lines for team in TEAMS})


def has_own_system(chart: Chart) -> bool:
    """Return whether the chart's scenario uses the scenario gauge, which excludes other systems."""
    for entry in REGISTRY:
        if entry.is_enabled_by(chart):
            declaration = entry.load_declaration(keep=False)
            has_fixed_system = any(
                line in declaration.fixed_lines for line in expand_team_lines([SYSTEM_LINE])
            )
            if declaration.system or has_fixed_system:
                return True
    return False


class Outfit:
    """One boat's sheets."""

    def __init__(self, boxes: tuple[int, ...], sheet: Sheet) -> None:
        self.boxes = list(boxes) + [0]  # a scenario brings its own gauge
        self.has_two_banks = False
        self.bank_verb = ""  # with two banks, the order that charges the emptier one
        self.sheet = sheet
        self.system: System | None = None  # the scenario that owns the scenario gauge


class Setup:
    """A game's set-up. The arguments are the record's set-up lines, with `_` for `-`."""

    def __init__(
        self,
        chart: Chart | str = "alpha",
        pace: str = "real-time",
        goal: str = "hunt",
        first: str = "blue",
        rules: str = "base",
        gauges: str | None = None,
        sheet: str | None = None,
        calls: str = "quiet",
        **extra_lines: str,
    ) -> None:
        self.extra_lines = {
            name.replace("_", "-"): value
            for name, value in extra_lines.items()
            if value and not is_player_line(name.replace("_", "-"))
        }
        # The hub keeps the clocks, and the rules ignore them. 0 is off.
        turn_clock_s = self._pop_clock_line("turn-clock", "seconds")
        self.turn_clock_s = turn_clock_s if pace == "turns" else 0
        self.game_clock_minutes = self._pop_clock_line("game-clock", "minutes")
        if isinstance(chart, str):
            chart = Chart.from_line(chart, self.extra_lines.pop("grid", ""))
        self.chart = chart
        self.pace = pace
        self.goal = goal
        self.first = first
        self.rules = rules
        self.gauges = gauges or pace
        self.sheet = sheet or pace
        self._base_lines = {
            "pace": pace, "goal": goal, "first": first, "rules": rules,
            "gauges": self.gauges, "sheet": self.sheet, "calls": calls,
        }  # fmt: skip
        for line, values in CHOICES.items():
            if self._base_lines[line] not in values:
                raise ValueError(f"{line} is {' or '.join(values)}, not {self._base_lines[line]!r}")
        valid_lines = list_scenario_lines() if self.extra_lines else []
        for line in self.extra_lines:
            if line not in valid_lines:
                raise BadSetup(line, f"there is no set-up line {line!r}", line, valid_lines)

        self.real_time = pace == "real-time"
        self.calls_aloud = calls == "aloud"
        self.hull = 4 if goal == "hunt" else 1
        engineering = Sheet(SHEETS[self.sheet])
        self.outfits = [Outfit(GAUGES[self.gauges], engineering) for _ in TEAMS]
        mission = find_mission(chart.name)
        self.mission = mission.chart if mission else None
        self.fixed_lines = mission.load_declaration().fixed_lines if mission else {}
        self.title = mission.load_declaration().title if mission else ""
        self._unread_lines: list[str] = []  # of the scenario that is being created
        self.has_expansion = bool(mission or self.extra_lines)
        if self.extra_lines:
            self._check_systems()
        self.scenarios = self._load_scenarios()
        self.verb_owners: dict[str, Scenario] = {}  # of the verbs that the scenarios add
        self.hazard_cells = 0  # the cells where surfacing hurts
        for scenario in self.scenarios:
            self.hazard_cells |= scenario.get_hazard_cells(self)
            for verb in scenario.verbs:
                self.verb_owners[verb] = scenario
        self.has_briefing = any(scenario.declaration.briefing for scenario in self.scenarios)
        self.has_lettered_sectors = any(
            scenario.has_lettered_sectors for scenario in self.scenarios
        )
        self.captain_detects = any(scenario.captain_detects for scenario in self.scenarios)

    def get_line(self, name: str) -> str:
        """Return a set-up line's value, or "" if it is absent. A mission's fixed lines take
        precedence.
        """
        if name in self._unread_lines:
            self._unread_lines.remove(name)
        return (
            self.fixed_lines.get(name)
            or self.extra_lines.get(name)
            or self._base_lines.get(name, "")
        )

    def choice(self, line: str, values: "Sequence[str]") -> int:
        """Return the index of the line's value in `values`, or 0 if it is absent.
        Raises BadSetup.
        """
        given_index = parse_line_value(line, self.extra_lines.get(line, values[0]), values)
        value = self.get_line(line)
        return values.index(value) if line in self.fixed_lines else given_index

    def is_selected(self, entry: Entry, team: int) -> bool:
        """Return whether the value of `team`'s set-up line is the name of `entry`."""
        return self.get_line(entry.named_by.replace("TEAM", TEAMS[team])).lower() == entry.name

    def get_page_path(self, verb: str) -> str:
        """Return the import path of the console page for a scenario's `verb`."""
        return self.verb_owners[verb].entry.get_page_path(get_verb(verb).page, verb)

    def create_parts(self, part: str, user: object) -> "list[Any]":
        """Instantiate `part` of each scenario that has it, passing `user` and the scenario's
        rules.
        """
        classes = [(scenario.entry.load_part(part), scenario) for scenario in self.scenarios]
        return [part_class(user, scenario) for part_class, scenario in classes if part_class]

    def _pop_clock_line(self, line: str, unit: str) -> int:
        word = str(self.extra_lines.pop(line, "off")).lower()
        if word == "off":
            return 0
        if word.strip("0123456789") or len(word) > 9 or int(word) > _MAX_CLOCK_VALUE:
            expected = f"a whole number of {unit} up to {_MAX_CLOCK_VALUE}"
            raise BadSetup(line, f"{line} is {expected}, not {word[:30]!r}")
        return int(word)

    def _check_systems(self) -> None:
        for line in expand_team_lines([SYSTEM_LINE]):
            index = parse_line_value(line, self.extra_lines.get(line, "none"), SPECIAL_SYSTEMS)
            system = SPECIAL_SYSTEMS[index]
            if system not in ("none", self.fixed_lines.get(line)) and has_own_system(self.chart):
                reason = "this chart has its own scenario system"
                raise BadSetup(line, f"{reason}, so no boat can bring {system.upper()}")

    def _load_scenarios(self) -> "list[Scenario]":
        """Load and return the scenarios that this set-up requires."""
        scenarios = []
        for entry in REGISTRY:
            if self._is_required(entry):
                self._unread_lines = [
                    line for line in expand_team_lines(entry.lines) if self.get_line(line)
                ]
                scenario: Scenario = entry.load_part(RULES)(entry, self)
                if scenario.is_mission:
                    self._check_marks(scenario)
                if scenario.is_played:
                    scenario.fit(self)
                    if self._unread_lines:
                        raise ScenarioError(
                            f"scenario '{entry.name}' needs to read its line "
                            f"'{self._unread_lines[0]}' in __init__ or fit"
                        )
                    if not scenario.is_setup_only:
                        scenarios.append(scenario)
        return scenarios

    def _is_required(self, entry: Entry) -> bool:
        if entry.is_enabled_by(self.chart):
            return True
        if not self.has_expansion:  # only a line of the base game can name it then
            return self.get_line(entry.named_by) == entry.name
        if any(self.get_line(line) for line in expand_team_lines(entry.lines)):
            return True
        return any(self.is_selected(entry, team) for team in range(len(TEAMS)))

    def _check_marks(self, mission: "Scenario") -> None:
        for mark in mission.declaration.marks:
            actual_count = len(self.chart.find_marked_cells(mark.symbol))
            if not mark.min_count <= actual_count <= mark.max_count:
                expected = (
                    str(mark.min_count)
                    if mark.min_count == mark.max_count
                    else f"at least {mark.min_count}"
                )
                reason = f"{self.mission} needs {expected} of {mark.symbol!r}, not {actual_count}"
                raise BadSetup("grid", reason)

    @property
    def verbs(self) -> list[str]:
        """The verbs of this game's moves."""
        return sorted(set(list(BASE_VERBS) + list(self.verb_owners)) - set(CONTROL_VERBS))

    def compute_blast_damage(self, distance: int, is_own_mine: bool) -> int:
        """Return a boat's damage from one blast `distance` cells away."""
        points = max(0, 2 - distance)
        for scenario in self.scenarios:
            points = scenario.adjust_blast_damage(points, distance, is_own_mine)
        return points

    def format_sector(self, sector: int) -> str:
        return chr(ord("A") + sector) if self.has_lettered_sectors else str(sector + 1)

    def __str__(self) -> str:
        """Format the set-up lines of a record."""
        chart = self.chart
        name = " ".join(chart.name.replace("#", " ").split()) or "unnamed"
        lines = [f"chart: {name}", f"pace: {self.pace}", f"goal: {self.goal}"]
        if not self.real_time:
            lines.append(f"first: {self.first}")
        for line in ("rules", "gauges", "sheet", "calls"):
            default = self.pace if line in ("gauges", "sheet") else CHOICES[line][0]
            if self._base_lines[line] != default:
                lines.append(f"{line}: {self._base_lines[line]}")
        for line, limit in zip(CLOCK_LINES, (self.turn_clock_s, self.game_clock_minutes)):
            if limit:
                lines.append(f"{line}: {limit}")
        lines += [f"{line}: {self.extra_lines[line]}" for line in sorted(self.extra_lines)]
        if chart.is_custom:
            lines.append("grid: " + chart.to_line())
        return "\n".join(lines)


def unload_unused_scenarios(setup: Setup | None) -> None:
    """Free the heap of every scenario that `setup` does not play, or of all if it is None."""
    set_active_entries([scenario.entry for scenario in setup.scenarios] if setup else [])
    clear_verb_cache()
