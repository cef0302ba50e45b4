"""Finds the lobby options and the user data that make consoles build a record's set-up.

A console never receives a set-up. It builds its own from its team's options and its user data.
"""

from collections.abc import Iterator

from sonardeck.rules import Setup
from sonardeck.rules.orders import TEAMS
from sonardeck.rules.setup import PACES
from sonardeck.rules.sheets import GAUGES, SHEETS
from sonardeck.scenarios.boats.rules import BOXES, PANELS
from sonardeck.scenarios.registry import REGISTRY
from sonardeck.table import options
from sonardeck.table.option import Option
from sonardeck_sim.owner_data.charts import sanitize_name
from sonardeck_sim.owner_data.user_data import UserData


def iterate_all_options() -> Iterator[Option]:
    yield from options.iterate_base_options()
    for entry in REGISTRY:
        if entry.option_codes:
            yield from entry.load_options()


def convert_for_table(setup: Setup) -> Setup:
    """Return the same rules, in set-up lines that options and user data can supply."""
    lines = _get_lines(setup)
    if setup.chart.is_custom:
        name = lines["chart"].replace("\\", "/").rpartition("/")[2]
        lines["chart"] = setup.mission or sanitize_name(name.rsplit(".", 1)[0]) or "unnamed"
    # No option selects the sheets of the other pace, but a user's printed values can hold them.
    gauges, sheet = lines.pop("gauges", None), lines.pop("sheet", None)
    for team in TEAMS:
        if gauges:
            class_boxes = BOXES.get(_get_name(setup, f"{team}-class"))
            standard_boxes = " ".join(map(str, GAUGES[gauges]))
            boxes = class_boxes[PACES.index(gauges)] if class_boxes else standard_boxes
            lines.setdefault(f"{team}-boxes", boxes)
        if sheet and _get_name(setup, f"{team}-sheet") not in PANELS:
            lines.setdefault(f"{team}-panels", " / ".join(SHEETS[sheet][name] for name in "WNSE"))
    return Setup(**lines)


def merge_user_data(user_data: UserData, setup: Setup) -> UserData:
    """Return `user_data` with the chart and the printed values that `setup` has, and no others."""
    chart = setup.chart
    entries = {f"chart {chart.name}": chart.to_line() if chart.is_custom else ""}
    for team in TEAMS:
        class_key = f"class {_get_name(setup, f'{team}-class')} {setup.pace}"
        entries[class_key] = setup.get_line(f"{team}-boxes")
        entries[f"sheet {_get_name(setup, f'{team}-sheet')}"] = setup.get_line(f"{team}-panels")
    if setup.get_line("blue-cards") or setup.get_line("yellow-cards"):
        entries |= {key: "" for key in user_data.box if key.startswith("card ")}
        for change in filter(None, map(str.strip, setup.get_line("card-values").split(","))):
            card, _, value = change.partition(" ")
            entries[f"card {card.lower()}"] = value
    charts = {key: value for key, value in user_data.charts.items() if key not in entries}
    return UserData(
        charts, {key: value for key, value in (user_data.box | entries).items() if value}
    )


def find_options(setup: Setup) -> list[bytearray] | None:
    """Return each team's options, or None if `setup` needs other user data than that in use."""
    chart_names = options.list_option_values(options.CHART)
    if setup.chart.name not in chart_names:
        return None
    lines = _get_lines(setup)
    by_team = [options.create_default_options() for _ in TEAMS]
    for option in iterate_all_options():
        for team_name, team_options in zip(TEAMS, by_team):
            # A line such as the hands of cards is no value of its option, and enables it for both.
            other_line = lines.get(option.line.replace("TEAM", TEAMS[1 - TEAMS.index(team_name)]))
            line = lines.get(option.line.replace("TEAM", team_name))
            if value := line or (None if option.is_per_team else other_line):
                team_options[option.code] = _find_value_code(option, value.lower())
    for team_options in by_team:
        team_options[options.CHART] = chart_names.index(setup.chart.name)
    built = options.build_setup(dict(enumerate(by_team)))
    has_same_values = options.get_user_data_lines(built) == options.get_user_data_lines(setup)
    return by_team if has_same_values and built.chart.grid == setup.chart.grid else None


def _find_value_code(option: Option, value: str) -> int:
    """A list, such as a hand of cards, selects the value whose code is its length."""
    if value in option.values:
        return list(option.values).index(value)
    return min(len(value.split()), len(option.values) - 1)


def _get_lines(setup: Setup) -> dict[str, str]:
    pairs = (line.partition(": ") for line in str(setup).splitlines())
    return {name: value for name, _, value in pairs}


def _get_name(setup: Setup, line: str) -> str:
    return setup.get_line(line).lower() or "standard"
