"""The islands that have risen, in a replay and a debrief."""

from ...i18n import msg
from ...rules import Game
from ...rules.chart import ISLAND
from ...rules.state import Public, View
from ..reporting import BaseReport, Thing, cell_names
from .rules import Islands


class Report(BaseReport):
    def get_game_fields(self, game: Game) -> dict[str, object]:
        return {"risen": cell_names(game.public.state(Islands).risen)}

    def get_letters(self, view: View) -> dict[int, str]:
        return dict.fromkeys(view.public.state(Islands).risen, ISLAND)

    def list_public_things(self, public: Public) -> list[Thing]:
        return [Thing("risen", msg("risen island"), cell) for cell in public.state(Islands).risen]
