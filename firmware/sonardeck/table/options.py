"""The lobby's options. A team's are a bytearray that holds a value code at each option's code.

Saves and the link hold these codes, so a code never changes its meaning. Value code 0 adds nothing
to the base game. The codes that are not listed here are reserved in scenarios/registry.py.
"""

from ..i18n import Text, msg
from ..rules.chart import Chart
from ..rules.charts import BASE_CHARTS, MISSIONS, NAMES, get_chart_label
from ..rules.names import TEAM_NAMES
from ..rules.orders import BLUE, TEAMS, YELLOW
from ..rules.setup import CHOICES, PACES, SPECIAL_SYSTEMS, Setup, expand_team_lines, has_own_system
from ..scenarios.registry import REGISTRY, SYSTEM_LINE, find_mission
from ..user_data import user_data
from .option import Option

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

CHART, PACE, GOAL, FIRST, RULES, BOTS, HELP, DETECTOR = 0, 1, 2, 3, 4, 5, 6, 7
CAMPAIGN, CALLS, BLUE_SYSTEM, YELLOW_SYSTEM = 13, 14, 15, 16
TURN_CLOCK, GAME_CLOCK = 17, 18
SYSTEM_OPTIONS = (BLUE_SYSTEM, YELLOW_SYSTEM)  # shared, as a console needs both boats' rules

AUTO, PAPER, PLOT, GUIDED = 0, 1, 2, 3  # the levels of help
CADET = 4  # the code of the weakest bots. The lobby's row wraps round from it to `easy`
_SMALL_SUFFIX = "-10"

# The fields of a snapshot's `campaign`. OFFERED is a side mission's chart, or 0. The team's cards
# are from HAND on.
PLAYED, BLUE_WINS, YELLOW_WINS, LAST_WINNER, OFFERED, PLAYABLE, HAND = 0, 1, 2, 3, 4, 5, 6


class _ChartOption(Option):
    def get_value_label(self, value_code: int, team: int) -> Text:
        return get_chart_label(self.values[value_code])

    def get_cycle(self, options: bytearray) -> list[int]:
        """Missions are chosen elsewhere. In turns, the small charts come first."""
        codes = [code for code, name in enumerate(self.values) if name not in MISSIONS]
        if PACES[options[PACE]] != "turns":
            return codes
        small = [code for code in codes if self.values[code].endswith(_SMALL_SUFFIX)]
        return small + [code for code in codes if code not in small]

    def get_setup_lines(self, options: bytearray, team: int) -> dict[str, str]:
        name = self.get_value(options)
        return {"chart": name, "grid": user_data.get("chart " + name)}


class _RulesOption(Option):
    def get_value_label(self, value_code: int, team: int) -> Text:
        for entry in REGISTRY:
            if entry.name == self.values[value_code]:
                return entry.load_declaration(keep=False).title
        return msg("Base")


class _SystemOption(Option):
    """On a chart that has a system of its own, the value is kept but ignored."""

    def get_label(self, team: int) -> Text:
        return msg("Our system") if self.code == SYSTEM_OPTIONS[team] else msg("Their system")

    def get_refusal(self, options: bytearray, value_code: int) -> Text | None:
        name = get_option_value(options, CHART)
        if value_code and has_own_system(Chart.from_line(name, user_data.get("chart " + name))):
            return msg("This chart has its own scenario system")
        return None

    def get_setup_lines(self, options: bytearray, team: int) -> dict[str, str]:
        if not options[self.code] or self.get_refusal(options, options[self.code]):
            return {}
        return super().get_setup_lines(options, team)


class _ClockOption(Option):
    def get_value_label(self, value_code: int, team: int) -> Text:
        if not value_code:
            return msg("Off")
        limit = int(self.values[value_code])
        if self.code == TURN_CLOCK:
            return msg("{seconds} s", seconds=limit)
        return msg("{minutes} min", minutes=limit)


def iterate_base_options() -> "Iterator[Option]":
    """They are created on demand, so they take no heap during a game."""
    user_charts = tuple(name for name in user_data.charts if name not in NAMES)
    yield _ChartOption(CHART, "chart", msg("Chart"), NAMES + user_charts)
    yield Option(
        PACE,
        "pace",
        msg("Pace"),
        PACES,
        (msg("Real-time"), msg("Turns")),
        msg("Pace is real time or turns."),
        line="pace",
    )
    yield Option(
        GOAL,
        "goal",
        msg("Goal"),
        CHOICES["goal"],
        (msg("Hunt"), msg("Sudden-death")),
        msg("Goal: 4 damage sinks a boat in a hunt, and 1 in sudden death."),
        line="goal",
    )
    yield Option(FIRST, "first", msg("First"), TEAMS, TEAM_NAMES, line="first")
    yield _RulesOption(
        RULES,
        "rules",
        msg("Rules"),
        CHOICES["rules"],
        help_text=msg("Rules picks a variant."),
        line="rules",
    )
    yield Option(
        CALLS,
        "calls",
        msg("Calls"),
        CHOICES["calls"],
        (msg("Quiet"), msg("Aloud")),
        msg("Calls: with aloud, the enemy hears of each gauge that fills."),
        line="calls",
    )
    yield Option(
        BOTS,
        "bots",
        msg("Bots"),
        ("easy", "normal", "hard", "expert", "cadet"),
        (msg("Easy"), msg("Normal"), msg("Hard"), msg("Expert"), msg("Cadet")),
        msg("Bots sets how well they play."),
    )
    yield Option(
        HELP,
        "help",
        msg("Our help"),
        ("auto", "paper", "plot", "guided"),
        (msg("Auto"), msg("Paper"), msg("Plot"), msg("Guided")),
        msg(
            "Our help: paper gives none, plot draws the enemy's route, guided shows where it may "
            "be. Auto picks to suit the crew."
        ),
        is_per_team=True,
    )
    yield Option(
        DETECTOR,
        "detector",
        msg("Sonar by"),
        ("Mate", "Captain"),
        (msg("Mate"), msg("Captain")),
        msg("Sonar by: who calls drone and sonar."),
        is_per_team=True,
    )
    yield _ClockOption(
        TURN_CLOCK,
        "turn_clock",
        msg("Turn clock"),
        ("off", "15", "30", "45", "60", "90", "120", "180"),
        help_text=msg("Turn clock: when it runs out, the crew's bots finish the turn."),
        line="turn-clock",
    )
    yield _ClockOption(
        GAME_CLOCK,
        "game_clock",
        msg("Game clock"),
        ("off", "5", "10", "15", "20", "30", "45", "60", "90"),
        help_text=msg("Game clock: when it runs out, the boat with less damage wins."),
        line="game-clock",
    )
    yield Option(
        CAMPAIGN,
        "campaign",
        msg("Campaign"),
        ("off", "slot 1", "slot 2", "slot 3", "slot 4"),
        (msg("Off"), msg("Slot 1"), msg("Slot 2"), msg("Slot 3"), msg("Slot 4")),
    )
    for team in (BLUE, YELLOW):
        key, line = TEAMS[team] + "_system", SYSTEM_LINE.replace("TEAM", TEAMS[team])
        help_text = msg("A special weapon or device, on the scenario gauge.")
        yield _SystemOption(SYSTEM_OPTIONS[team], key, "", SPECIAL_SYSTEMS, (), help_text, line)


_OPTION_COUNT = len(list(iterate_base_options())) + sum(
    len(entry.option_codes) for entry in REGISTRY
)


def get_option(option_code: int) -> Option:
    """Only the scenario that declares it is loaded. Raises ValueError if there is none."""
    for entry in REGISTRY:
        if option_code in entry.option_codes:
            return entry.load_options()[entry.option_codes.index(option_code)]
    for option in iterate_base_options():
        if option.code == option_code:
            return option
    raise ValueError(f"no option has the code {option_code}")


def create_default_options() -> bytearray:
    options = bytearray(_OPTION_COUNT)
    options[BOTS] = CADET
    return options


def is_valid_value(option_code: int, value_code: int) -> bool:
    if option_code >= _OPTION_COUNT:
        return False
    return value_code == 0 or value_code < len(get_option(option_code).values)


def list_option_values(option_code: int) -> list[str]:
    """Return the identifiers of an option's values, by code. The user's charts come last."""
    return list(get_option(option_code).values)


def get_option_value(options: bytearray | bytes, option_code: int) -> str:
    return get_option(option_code).get_value(options)


def get_chart_for_pace(options: bytearray | bytes, name: str = BASE_CHARTS[0]) -> int:
    """Return the code of the base chart `name` in the size that suits the pace, if there is one."""
    name = name.replace(_SMALL_SUFFIX, "")
    if PACES[options[PACE]] == "turns":
        name = (
            name + _SMALL_SUFFIX
            if name + _SMALL_SUFFIX in BASE_CHARTS
            else BASE_CHARTS[0] + _SMALL_SUFFIX
        )
    return BASE_CHARTS.index(name)


def get_user_data_lines(setup: Setup) -> dict[str, str]:
    """Return the set-up lines that come from the user's data, and from no option."""
    lines = expand_team_lines([line for entry in REGISTRY for line in entry.owner_lines])
    return {line: value for line, value in setup.extra_lines.items() if line in lines}


def iterate_active_options(by_team: list[bytearray]) -> "Iterator[Option]":
    """Yield the base options, and those of each scenario that may add to this game's set-up."""
    yield from iterate_base_options()
    mission = find_mission(get_option_value(by_team[0], CHART))
    fixed_lines = mission.load_declaration().fixed_lines if mission else {}
    for entry in REGISTRY:
        if entry.option_codes and (
            any(options[code] for options in by_team for code in entry.option_codes)
            or entry is mission
            or (fixed_lines and any(line in fixed_lines for line in expand_team_lines(entry.lines)))
            or (entry.owner_lines and user_data.has_values)
            or by_team[0][CAMPAIGN]
        ):
            yield from entry.load_options()


def build_setup(by_team: dict[int, bytearray], random_lines: dict[str, str] | None = None) -> Setup:
    """Build a Setup.
    A console passes its team's options; the hub passes both, and `random_lines`.
    """
    lines: dict[str, str] = {}
    for option in iterate_active_options(list(by_team.values())):
        for team in by_team if option.is_per_team else [min(by_team)]:
            lines.update(option.get_setup_lines(by_team[team], team))
    lines.update(random_lines or {})
    return Setup(**lines)
