"""What the scenarios add to a position. A key is there only in games that have its rule."""

from sonardeck.rules import Game, Setup
from sonardeck.rules.sheets import SYSTEMS
from sonardeck.rules.state import View
from sonardeck.scenarios.registry import REPORT
from sonardeck.scenarios.reporting import BaseReport


def create_reports(setup: Setup) -> list[BaseReport]:
    return setup.create_parts(REPORT, setup)


def build_legend(setup: Setup) -> dict[str, str]:
    """Return the meaning of each letter of `collect_marks`."""
    return {letter: name for report in create_reports(setup) for letter, name in report.legend}


def collect_game_fields(game: Game) -> dict[str, object]:
    fields: dict[str, object] = {"mission": game.setup.mission} if game.setup.mission else {}
    for report in create_reports(game.setup):
        fields |= report.get_game_fields(game)
    return fields


def collect_boat_fields(view: View) -> dict[str, object]:
    fields: dict[str, object] = {}
    if view.boat.reserves:
        banks = zip(SYSTEMS, view.boat.reserves, view.boxes, strict=True)
        fields["reserves"] = {system: charged for system, charged, boxes in banks if boxes}
    for report in create_reports(view.setup):
        fields |= report.of_a_boat(view)
    return fields


def collect_marks(view: View) -> dict[int, str]:
    """Return the letters that the scenarios add to a team's chart, keyed by cell."""
    letters: dict[int, str] = {}
    for report in create_reports(view.setup):
        letters |= report.get_letters(view)
    return letters


def format_value(value: object) -> str:
    """Return the value of a game field or boat field as text."""
    if isinstance(value, dict):
        return ", ".join(f"{name} {format_value(item)}" for name, item in value.items())
    if isinstance(value, list):
        return " ".join(value) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
