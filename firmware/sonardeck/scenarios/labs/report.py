"""The labs, in a replay and a debrief."""

from ...i18n import msg
from ...rules import Game
from ...rules.chart import ISLAND
from ...rules.events import Event
from ...rules.state import Public, View
from ..reporting import BaseReport, Thing, cell_names
from .rules import Labs, Sites


class Report(BaseReport):
    legend = (("B", "lab"),)
    search_events = ("survey",)

    def get_game_fields(self, game: Game) -> dict[str, object]:
        return {"destroyed_labs": cell_names(game.public.state(Sites).destroyed)}

    def of_a_boat(self, view: View) -> dict[str, object]:
        is_attacker = view.system is self.scenario
        return {} if is_attacker else {"labs": cell_names(view.boat.state(Labs).cells)}

    def get_letters(self, view: View) -> dict[int, str]:
        ruins = dict.fromkeys(view.public.state(Sites).destroyed, ISLAND)
        return ruins | dict.fromkeys(view.boat.state(Labs).cells, "B")

    def list_public_things(self, public: Public) -> list[Thing]:
        return [Thing("ruin", msg("lost lab"), cell) for cell in public.state(Sites).destroyed]

    def secret_things(self, game: Game) -> list[Thing]:
        labs = [boat.state(Labs).cells for boat in game.boats]
        return [Thing("lab", msg("lab"), cell, team) for team in range(2) for cell in labs[team]]

    def is_highlight(self, event: Event) -> bool:
        return event.kind == "goliath" and bool(event.hit)

    def get_shot(self, event: Event) -> tuple[int, bool] | None:
        return (event.cell, event.hit) if event.kind == "goliath" else None
