"""What a side mission leaves a boat with as the next mission begins."""

from ...rules import Game, Setup
from ...rules.orders import TEAMS
from ...rules.scenario import Scenario
from ...rules.sheets import MINE, TORPEDO
from ..registry import Entry
from . import ADVANTAGES


class Rules(Scenario):
    def __init__(self, entry: Entry, setup: Setup) -> None:
        super().__init__(entry, setup)
        self._advantages = [
            ADVANTAGES[setup.choice(team + "-advantage", ADVANTAGES)] for team in TEAMS
        ]

    def init_game(self, game: Game) -> None:
        for team, boat in enumerate(game.boats):
            advantage, boxes = self._advantages[team], game.view(team).boxes
            if advantage == "damaged":
                game.public.damage[team] = min(1, game.setup.hull - 1)
            elif advantage == "armed":
                for system in (MINE, TORPEDO):
                    boat.gauges[system] = boxes[system]
            elif advantage == "primed":
                boat.gauges = [min(1, box_count) for box_count in boxes]
            boat.moved_since_system = not any(boat.gauges)
