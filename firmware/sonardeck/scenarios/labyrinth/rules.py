"""Juliet: both boats start damaged, and no circuit repairs itself."""

from ...rules import Game, Setup
from ...rules.scenario import Scenario


class Rules(Scenario):
    def fit(self, setup: Setup) -> None:
        for outfit in setup.outfits:
            outfit.sheet.circuits = [0, 0, 0]

    def init_game(self, game: Game) -> None:
        game.public.damage = [min(points + 1, game.setup.hull - 1) for points in game.public.damage]
