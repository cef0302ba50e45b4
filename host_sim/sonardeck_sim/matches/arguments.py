"""The options that `match` and `tournament` share, and the players and set-ups that they name."""

import argparse
import difflib
from collections.abc import Iterable
from pathlib import Path

from sonardeck.rules import Malformed, Setup
from sonardeck.rules.charts import NAMES
from sonardeck.rules.notation import _parse_keyword
from sonardeck.rules.orders import TEAMS
from sonardeck.rules.setup import CHOICES, PACES, BadSetup, list_scenario_lines
from sonardeck.scenarios.experts.options import format_owner_card_values
from sonardeck.user_data import user_data
from sonardeck_sim.errors import CommandError
from sonardeck_sim.matches import series
from sonardeck_sim.matches.duel import LEVEL_NAMES
from sonardeck_sim.matches.examples import SUMMARIES, get_example_path
from sonardeck_sim.matches.user_crew import load_guest
from sonardeck_sim.owner_data import user_data as user_files

PLAYER_HELP = f"{', '.join([*LEVEL_NAMES, *SUMMARIES])} or a .py file"
PATROL_SCENARIO = "uboat"
_SETTINGS = ("chart", *(line for line in CHOICES if line != "pace"), *list_scenario_lines())


def add_series_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--scenario", type=str.lower, metavar="NAME", help="default: the --chart, or else alpha")
    add("--pace", type=str.lower, choices=PACES, default=PACES[0], help="default: real-time")
    add(
        "--set",
        action="append",
        default=[],
        metavar="LINE=VALUE",
        help="a record's set-up line, such as blue-class=kasparov or armada=on; may be repeated",
    )
    user_files.add_arguments(parser)
    add("--seed", type=int, default=1, metavar="S", help="it fixes the games (default: 1)")
    add("--records", type=Path, metavar="DIR", help="write each game's record here")
    add("--json", action="store_true", help="print the results as JSON")


def load_player(name: str, location: str) -> series.Player:
    """`name` is a level, an example bot or a file. `location` begins the error message."""
    if name.lower() in LEVEL_NAMES:
        return name.lower()
    if name.lower().endswith(".py") or Path(name).is_file():
        return load_guest(Path(name))
    if name.lower() in SUMMARIES:
        return load_guest(get_example_path(name.lower()))
    raise CommandError(f"{location} is {PLAYER_HELP}, not {name[:30]!r}")


def resolve_setup_lines(arguments: argparse.Namespace, command: str) -> tuple[str, dict[str, str]]:
    """Return the chart's name and the set-up lines, with the values of `--chart` and `--box`."""
    data = user_files.load_from_arguments(arguments)
    try:
        lines = _parse_setup_lines(arguments.set)
        with user_files.use_user_data(data):
            chart = _choose_chart(arguments.scenario, lines.pop("chart", ""), data.charts, command)
            lines["grid"] = user_data.get("chart " + chart)
            lines = _get_box_lines(series.build_setup(chart, arguments.pace, 1, lines)) | lines
    except (Malformed, BadSetup) as error:
        hint = _format_suggestion(error.word, error.choices) if error.choices else ""
        raise CommandError(f"{command}: --set: {error}{hint}") from error
    if chart == "dragon-3" and lines.get("armada", "").lower() == "on":
        raise CommandError(f"{command}: --set: Lab Work is played without Armada")
    return chart, lines


def _choose_chart(
    scenario: str | None, set_name: str, file_keys: Iterable[str], command: str
) -> str:
    """`set_name` is from `--set chart=`. `file_keys` are the `--chart` files' entry keys."""
    requested = {name.lower() for name in (scenario, set_name) if name}
    candidates = requested or {key.removeprefix("chart ") for key in file_keys} or {NAMES[0]}
    if len(candidates) > 1:
        names = " and ".join(repr(name[:30]) for name in sorted(candidates))
        raise CommandError(f"{command}: the charts {names} are given; name one with --scenario")
    (name,) = candidates
    known_names = [*NAMES, *user_data.charts]
    if name not in known_names:
        hint = _format_suggestion(name, [*known_names, PATROL_SCENARIO])
        if "." in name:
            hint = "; give a chart's file with --chart"
        raise CommandError(f"{command}: unknown scenario {name[:30]!r}{hint}")
    return name


def _get_box_lines(setup: Setup) -> dict[str, str]:
    """Return the lines with the user's printed values for the boats and cards of `setup`."""
    lines = {}
    for team in TEAMS:
        boat_class = setup.get_line(f"{team}-class").lower() or "standard"
        sheet = setup.get_line(f"{team}-sheet").lower()
        lines[f"{team}-boxes"] = user_data.get(f"class {boat_class} {setup.gauges}")
        lines[f"{team}-panels"] = user_data.get(f"sheet {sheet}")
        if setup.get_line(f"{team}-cards"):
            lines["card-values"] = format_owner_card_values()
    return lines


def _parse_setup_lines(settings: list[str]) -> dict[str, str]:
    lines = {}
    for setting in settings:
        name, _, value = (" ".join(part.split()) for part in setting.partition("="))
        name = _SETTINGS[_parse_keyword(name, _SETTINGS, "set-up line")]
        if not value:
            raise Malformed(f"'{name}' lacks a value: write {name}=VALUE")
        if name in lines:
            raise Malformed(f"'{name}' is given twice")
        values = CHOICES.get(name)
        lines[name] = values[_parse_keyword(value, values, name)] if values else value
    return lines


def _format_suggestion(word: str, choices: Iterable[str]) -> str:
    return f"; did you mean '{difflib.get_close_matches(word[:30], choices, n=1, cutoff=0)[0]}'?"
