"""Mission 4: a pulse hits every boat that is in the named sector and on the area marked `?`.

Events: `emp sector, blue hit, yellow hit`; `drained`.
"""

from ...i18n import Text, join_texts, msg
from ...rules import Game, Order, Setup
from ...rules.chart import SECTOR
from ...rules.descriptions import format_fact
from ...rules.events import Event
from ...rules.sheets import SYSTEMS, YELLOW, get_colour
from ...rules.state import State, View
from ...rules.system import System
from . import AREA


class Pulse(State):
    scenario = "emp"

    def __init__(self) -> None:
        self.victims: list[int] = []  # the teams that have yet to choose a colour


class Rules(System):
    public_state = Pulse

    def get_refusal(self, view: View, order: Order) -> Text | None:
        return (
            msg("Drain red or green") if (order.verb, order.args) == ("drain", (YELLOW,)) else None
        )

    def play(self, game: Game, order: Order) -> None:
        if order.verb == "drain":
            self._play_drain(game, order.team, *order.args)
        else:
            super().play(game, order)

    def use(self, game: Game, order: Order) -> None:
        team, (sector,) = order.team, order.args
        chart, hits = game.setup.chart, []
        for victim, boat in enumerate(game.boats):
            hit = chart.grid[boat.at] == AREA and chart.get_fact(SECTOR, boat.at) == sector
            hits.append(game.apply_damage(victim, int(hit)))
        game.public.state(Pulse).victims = [victim for victim in range(2) if hits[victim]]
        game.emit_event(team, "emp", sector, *hits)

    def _play_drain(self, game: Game, team: int, colour: int) -> None:
        for system in range(len(SYSTEMS)):
            if get_colour(system) == colour:
                game.boats[team].clear_gauge(system)
        game.emit_event(team, "drained")

    def after_order(self, game: Game, order: Order) -> None:
        if game.public.state(Pulse).victims:
            game.require_order(game.public.state(Pulse).victims.pop(0), "drain")

    def describe(self, event: Event, setup: Setup, team_label: Text) -> Text | None:
        if event.kind != "emp":
            return None
        sector, *hits = event.args
        if hits[event.team]:
            outcome = msg("It hit both") if all(hits) else msg("It hit its sender")
        else:
            outcome = msg("A hit!") if any(hits) else msg("No hit")
        pulse = msg(
            "{team}: E.M.P., {sector}", team=team_label, sector=format_fact(setup, SECTOR, sector)
        )
        return join_texts(". ", [pulse, outcome])
