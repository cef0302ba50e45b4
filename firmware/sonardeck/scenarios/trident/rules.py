"""TRIDENT empties the fullest gauge of an enemy in the named sector.

Events: `trident sector, hit`; `emptied system`, which only the team that lost boxes hears.
"""

from ...i18n import Text, join_texts, msg
from ...rules import Game, Order, Setup
from ...rules.chart import SECTOR
from ...rules.descriptions import format_fact, get_system_name
from ...rules.events import Event
from ...rules.system import System


class Rules(System):
    follow_up_events = ("emptied",)

    def use(self, game: Game, order: Order) -> None:
        team, (sector,) = order.team, order.args
        enemy = game.boats[1 - team]
        hit = game.setup.chart.get_fact(SECTOR, enemy.at) == sector
        game.emit_event(team, "trident", sector, int(hit))
        if hit and max(enemy.gauges):
            fullest = enemy.gauges.index(max(enemy.gauges))
            enemy.gauges[fullest] = 0
            enemy.sort_banks(fullest)
            game.emit_secret_event(1 - team, "emptied", fullest)

    def describe(self, event: Event, setup: Setup, team_label: Text) -> Text | None:
        if event.kind == "emptied":
            system = get_system_name(setup, event.team, *event.args)
            return msg("{team}: {system} emptied", team=team_label, system=system)
        if event.kind != "trident":
            return None
        sector, hit = event.args
        outcome = msg("A hit!") if hit else msg("No hit")
        strike = msg(
            "{team}: TRIDENT, {sector}", team=team_label, sector=format_fact(setup, SECTOR, sector)
        )
        return join_texts(". ", [strike, outcome])
