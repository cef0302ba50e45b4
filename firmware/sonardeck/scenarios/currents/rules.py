"""Kilo: a move that ends on a current carries the boat a cell along it, if it may sail there.

Only the team hears the event `carried heading`.
"""

from ...i18n import Text, msg
from ...rules import Game, Order, Setup
from ...rules.cells import get_neighbour
from ...rules.events import Event
from ...rules.legality import find_obstacle
from ...rules.names import HEADING_NAMES
from ...rules.scenario import Scenario
from . import CURRENTS


class Rules(Scenario):
    def after_order(self, game: Game, order: Order) -> None:
        view = game.view(order.team)
        heading = CURRENTS.find(view.setup.chart.grid[view.boat.at])
        if order.verb == "move" and heading >= 0:
            cell = get_neighbour(view.boat.at, heading)
            if not find_obstacle(view, cell):
                view.boat.route.append(cell)
                game.emit_secret_event(order.team, "carried", heading)

    def describe(self, event: Event, setup: Setup, team_label: Text) -> Text | None:
        if event.kind != "carried":
            return None
        (heading,) = event.args
        return msg(
            "{team}: carried {heading} by the current",
            team=team_label,
            heading=HEADING_NAMES[heading],
        )
