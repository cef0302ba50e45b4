"""Mission 6: a system that is activated in a zone of its own colour costs a reactor symbol.

The zones are marked `r`, `g` and `y`. Only the team hears the event `strained`.
"""

from ...rules import Game, Order
from ...rules.scenario import Scenario
from ...rules.sheets import SYSTEMS, get_colour
from ...rules.state import State, View
from . import ZONES


class Reactor(State):
    scenario = "blackout"

    def __init__(self) -> None:
        self.strained = False  # a symbol is owed for it


def is_strained(view: View, system: int) -> bool:
    return view.setup.chart.grid[view.boat.at] == ZONES[get_colour(system)]


class Rules(Scenario):
    boat_state = Reactor

    def before_action(self, game: Game, team: int, action: str) -> None:
        if action in SYSTEMS and is_strained(game.view(team), SYSTEMS.index(action)):
            game.boats[team].state(Reactor).strained = True
            game.emit_secret_event(team, "strained")

    def after_order(self, game: Game, order: Order) -> None:
        """A silence's own symbol comes first."""
        boat, sheet = game.boats[order.team], game.view(order.team).sheet
        if boat.state(Reactor).strained and not boat.symbol_choices:
            boat.state(Reactor).strained = False
            boat.symbol_choices = sheet.symbols & ~sum(sheet.circuits) & ~boat.breakdowns
