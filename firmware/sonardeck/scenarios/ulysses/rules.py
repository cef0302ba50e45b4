"""ULYSSES repairs 1 damage, and permanently disables a system. Event: `mended`."""

from ...i18n import Text, msg
from ...rules import Game, Order
from ...rules.cells import has_bit
from ...rules.scenario import LOST_SYSTEMS
from ...rules.state import State, View
from ...rules.system import System


class LostSystems(State):
    scenario = "ulysses"

    def __init__(self) -> None:
        self.systems = 0  # a bit for each that has been given up


class Rules(System):
    boxes = 6
    boat_state = LostSystems

    def change_rule(self, view: View, rule: int, value: int) -> int:
        return view.boat.state(LostSystems).systems if rule == LOST_SYSTEMS else value

    def moment_refusal(self, view: View, verb: str) -> Text | None:
        damage_refusal = (
            None if view.public.damage[view.team] else msg("There is no damage to mend")
        )
        return super().moment_refusal(view, verb) or damage_refusal

    def get_refusal(self, view: View, order: Order) -> Text | None:
        if order.verb == "ulysses" and has_bit(view.boat.state(LostSystems).systems, *order.args):
            return msg("The {system} is gone already", system=view.get_system_name(*order.args))
        return None

    def use(self, game: Game, order: Order) -> None:
        team, (system,) = order.team, order.args
        game.public.damage[team] -= 1
        game.boats[team].state(LostSystems).systems |= 1 << system
        game.boats[team].clear_gauge(system)
        game.emit_event(team, "mended")
