"""The crib variant: the game as a players' crib sheet tells it."""

from ...i18n import Text, msg
from ...rules import Order
from ...rules.cells import get_neighbour
from ...rules.scenario import Scenario
from ...rules.state import View


class Rules(Scenario):
    has_lettered_sectors = True
    captain_detects = True

    def get_refusal(self, view: View, order: Order) -> Text | None:
        if order.verb != "mine":
            return None
        boat, (cell,) = view.boat, order.args
        abeam = (
            get_neighbour(boat.at, (boat.heading + 1) % 4),
            get_neighbour(boat.at, (boat.heading - 1) % 4),
        )
        return None if cell in abeam else msg("A mine goes straight left or right of your heading")

    def adjust_blast_damage(self, points: int, distance: int, is_own_mine: bool) -> int:
        return 1 if is_own_mine and distance <= 2 else points
