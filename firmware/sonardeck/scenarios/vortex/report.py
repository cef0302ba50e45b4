"""The access point and the shelter, in a replay and a debrief."""

from ...i18n import msg
from ...rules import Game
from ...rules.cells import COLUMNS, OFF_CHART, get_cell
from ...rules.events import Event
from ...rules.state import View
from ..reporting import BaseReport, Thing
from .rules import Secrets, Shelter


class Report(BaseReport):
    search_events = ("hack",)

    def of_a_boat(self, view: View) -> dict[str, object]:
        column, row = view.boat.state(Secrets).halves
        access = {
            "column": None if column == OFF_CHART else COLUMNS[column],
            "row": None if row == OFF_CHART else row + 1,
        }
        sheltered = view.public.state(Shelter).sheltered[view.team]
        return {"access": access, "sheltered": bool(sheltered)}

    def secret_things(self, game: Game) -> list[Thing]:
        """Each team has noted one half of the access point."""
        cell = get_cell(*[boat.state(Secrets).halves[team] for team, boat in enumerate(game.boats)])
        return [] if cell == OFF_CHART else [Thing("access", msg("access point"), cell)]

    def is_highlight(self, event: Event) -> bool:
        return event.kind == "whirlpool" or (event.kind == "hack" and bool(event.found))
