"""A scenario with a system of its own, on the scenario gauge."""

from ..i18n import Text, join_texts, msg
from ..scenarios.registry import Entry, ScenarioError
from .cells import around, has_bit
from .game import Game
from .legality import get_activation_refusal
from .orders import Order
from .scenario import Scenario
from .setup import Setup
from .sheets import SCENARIO
from .state import View


class System(Scenario):
    """Its first verb activates it. The base rules handle the gauge and breakdowns."""

    boxes = 4

    def __init__(self, entry: Entry, setup: Setup) -> None:
        """Both teams have it if the chart includes it.
        Otherwise the set-up lines select the teams.
        """
        super().__init__(entry, setup)
        self.system_name = self.declaration.system
        if not self.system_name:
            raise ScenarioError(f"{self.declaration.title} needs a name for its system")
        self.verb = self.verbs[0]
        if not entry.is_enabled_by(setup.chart):
            self.teams = [team for team in self.teams if setup.is_selected(entry, team)]

    def get_briefing(self, team: int) -> Text:
        text = self.declaration.briefing
        if self.is_mission or not text:
            return text
        if len(self.teams) > 1:
            ownership = msg("Both boats have {system}.", system=self.system_name)
        elif team in self.teams:
            ownership = msg("We have {system}.", system=self.system_name)
        else:
            ownership = msg("They have {system}.", system=self.system_name)
        return join_texts(" ", [ownership, text])

    def fit(self, setup: Setup) -> None:
        for team in self.teams:
            outfit = setup.outfits[team]
            outfit.system, outfit.boxes[SCENARIO] = self, self.boxes

    def moment_refusal(self, view: View, verb: str) -> Text | None:
        if verb != self.verb:
            return super().moment_refusal(view, verb)
        if view.team not in self.teams:
            return msg("This boat has no {system}", system=self.system_name)
        return get_activation_refusal(view, SCENARIO)

    def get_gauge(self, view: View, verb: str) -> int | None:
        return SCENARIO if verb == self.verb else super().get_gauge(view, verb)

    def play(self, game: Game, order: Order) -> None:
        """Activate the system. A subclass with more verbs delegates only the first one to this."""
        if game.activate_system(order.team, SCENARIO):
            self.use(game, order)

    def use(self, game: Game, order: Order) -> None:
        """Apply the system's effect. It is working, and its gauge has been emptied."""
        super().play(game, order)

    def footprint(self, setup: Setup, cell: int) -> tuple[int, int]:
        """For a weapon, return the cells where a shot at `cell` does 1 damage, and 2 damage."""
        return around(1 << cell) & setup.chart.cells ^ 1 << cell, 1 << cell

    def shoot(self, game: Game, team: int, cell: int, reached: int) -> None:
        """Apply the footprint's damage as a "scenario" event. The blast covers `reached`."""
        grazed, hit = self.footprint(game.setup, cell)
        damage = [has_bit(grazed, boat.at) + 2 * has_bit(hit, boat.at) for boat in game.boats]
        game.apply_blast(team, "scenario", damage, [cell], reached)
