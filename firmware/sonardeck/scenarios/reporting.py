"""A scenario's data for `sonardeck replay` and the debrief. No board loads this or a report.py."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..i18n import Text
from ..rules import Game, Setup
from ..rules.cells import format_cell
from ..rules.events import Event
from ..rules.scenario import Scenario
from ..rules.state import Public, View


class Thing(NamedTuple):
    """An object on a debrief's chart."""

    kind: str  # its shape. One that the page does not know is drawn as a disc
    name: Text
    cell: int
    team: int | None = None


class BaseReport:
    legend: Sequence[tuple[str, str]] = ()  # its `get_letters`, and what they stand for
    search_events: Sequence[str] = ()  # its events whose first argument is a sector to highlight

    def __init__(self, setup: Setup, scenario: Scenario) -> None:
        self.chart = setup.chart
        self.scenario = scenario

    def get_game_fields(self, game: Game) -> dict[str, object]:
        """Return extra keys of a position, with JSON-serializable values."""
        return {}

    def of_a_boat(self, view: View) -> dict[str, object]:
        """Return extra keys for one team, likewise."""
        return {}

    def get_letters(self, view: View) -> dict[int, str]:
        """Return the characters that a team's text chart shows, by cell."""
        return {}

    def list_public_things(self, public: Public) -> Iterable[Thing]:
        """Return the objects on the chart that both teams know of, besides its fixed marks."""
        return ()

    def secret_things(self, game: Game) -> Iterable[Thing]:
        """Return the other objects on the chart. Only the debrief shows these."""
        return ()

    def is_highlight(self, event: Event) -> bool:
        """Return whether `event` belongs among the game's highlights."""
        return False

    def get_shot(self, event: Event) -> tuple[int, bool] | None:
        """If `event` is a shot but not a blast, return its cell and whether it hit."""
        return None


def cell_names(cells: Iterable[int]) -> list[str]:
    return [format_cell(cell) for cell in cells]


def list_flag_names(bits: int, names: Sequence[str]) -> list[str]:
    """Return the names whose bits are set."""
    return [name for index, name in enumerate(names) if bits >> index & 1]
