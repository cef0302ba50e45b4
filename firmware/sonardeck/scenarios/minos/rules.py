"""MINOS takes 1 off the next blast that would hurt the boat.

Events: `minos` as it is raised, and `absorbed` just before that blast's own.
"""

from ...i18n import Text, msg
from ...rules import Game, Order
from ...rules.state import State, View
from ...rules.system import System


class Shields(State):
    scenario = "minos"

    def __init__(self) -> None:
        self.raised = [0, 0]  # by team


class Rules(System):
    public_state = Shields

    def moment_refusal(self, view: View, verb: str) -> Text | None:
        raised_refusal = (
            msg("MINOS is up already") if view.public.state(Shields).raised[view.team] else None
        )
        return super().moment_refusal(view, verb) or raised_refusal

    def use(self, game: Game, order: Order) -> None:
        game.public.state(Shields).raised[order.team] = 1
        game.emit_event(order.team, "minos")

    def absorb_damage(self, game: Game, team: int, points: int, is_blast: bool) -> int:
        if not (is_blast and points and game.public.state(Shields).raised[team]):
            return points
        game.public.state(Shields).raised[team] = 0
        game.emit_event(team, "absorbed")
        return points - 1
