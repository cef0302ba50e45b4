"""Hotel: a move that ends on or beside a field, `?`, earns a second box. Event: `field`."""

from ...rules import Game, Order
from ...rules.cells import apart
from ...rules.scenario import Scenario
from . import FIELD


class Rules(Scenario):
    def after_order(self, game: Game, order: Order) -> None:
        position, fields = game.boats[order.team].at, game.setup.chart.find_marked_cells(FIELD)
        if order.verb == "move" and any(apart(field, position) <= 1 for field in fields):
            game.grant_boxes(order.team, 1)
            game.emit_event(order.team, "field")
