"""Mission 5: hack the enemy for its half of the access point, and race there past two whirlpools.

The whirlpools are marked `w`. Events: `whirlpool`, after the move or silence that entered one;
`hack sector, succeeded, the enemy's row or column`. Only the team hears `withdrawn`, when a
whirlpool takes back its ready card.

Only stored games hold the order `expose`, which ends a shelter, and its event `exposed`.
"""

from ...i18n import Text, join_texts, msg, msg_template
from ...rules import Game, Order, Setup
from ...rules.cells import OFF_CHART, apart, format_cell, get_cell, has_bit, list_line_cells
from ...rules.chart import COLUMN, ROW, SECTOR, Chart
from ...rules.descriptions import format_fact
from ...rules.events import Event
from ...rules.legality import list_open_headings
from ...rules.scenario import WATER
from ...rules.state import State, View
from ...rules.system import System
from . import WHIRLPOOL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rules.endings import Result

NOTE_KINDS = (COLUMN, ROW)  # by blue, and by yellow
_INVALID_NOTE = (msg("Note a column of this chart"), msg("Note a row of this chart"))


class Secrets(State):
    scenario = "vortex"

    def __init__(self) -> None:
        self.halves = [OFF_CHART, OFF_CHART]  # of the access point: blue's column, yellow's row
        self.passed = False  # through a whirlpool, since the boat last surfaced


class Shelter(State):
    scenario = "vortex"

    def __init__(self) -> None:
        self.sheltered = [0, 0]  # by team


def get_access_point(view: View) -> int:
    """Return the access point, or OFF_CHART until the team knows both halves."""
    return get_cell(*view.boat.state(Secrets).halves)


def get_other_whirlpool(chart: Chart, cell: int) -> int:
    first, second = chart.find_marked_cells(WHIRLPOOL)
    return second if cell == first else first


class Rules(System):
    obstacle = msg_template("{location} is a whirlpool, closed until you surface")
    terrain_refusal = msg_template("{location} is a whirlpool")
    boat_state = Secrets
    public_state = Shelter
    jump_events = ("whirlpool",)

    def fit(self, setup: Setup) -> None:
        super().fit(setup)
        self.whirlpools = setup.chart.get_area(WHIRLPOOL)

    def init_game(self, game: Game) -> None:
        for boat in game.boats:
            boat.pending_verbs.append("note")

    def change_rule(self, view: View, rule: int, value: int) -> int:
        return value & ~self.whirlpools if rule == WATER else value

    def get_closed_cells(self, view: View) -> int:
        return self.whirlpools if view.boat.state(Secrets).passed else 0

    def absorb_damage(self, game: Game, team: int, points: int, is_blast: bool) -> int:
        return 0 if game.public.state(Shelter).sheltered[team] else points

    def moment_refusal(self, view: View, verb: str) -> Text | None:
        if verb == "expose":
            is_sheltered = view.public.state(Shelter).sheltered[view.team]
            return None if view.setup.real_time and is_sheltered else msg("No shelter runs out")
        if verb == "hack" and get_access_point(view) != OFF_CHART:
            return msg("You know the access point already")
        damage_refusal = (
            None if view.public.damage[1 - view.team] else msg("Only a damaged boat can be hacked")
        )
        return super().moment_refusal(view, verb) or damage_refusal

    def get_gauge(self, view: View, verb: str) -> int | None:
        return super().get_gauge(view, verb) if get_access_point(view) == OFF_CHART else None

    def get_veto(self, view: View, verb: str, system: int | None) -> Text | None:
        if not has_bit(self.whirlpools, view.boat.at):
            return None
        if verb == "surface":  # which a boat may do if it could otherwise do nothing at all
            return (
                msg("Leave the whirlpool before you surface") if list_open_headings(view) else None
            )
        if verb == "card":
            return msg("Leave the whirlpool before you play a card")
        return None if system is None else msg("Leave the whirlpool before you use a system")

    def get_refusal(self, view: View, order: Order) -> Text | None:
        if order.verb == "note":
            kind, value = order.args
            is_valid = kind == NOTE_KINDS[view.team] and value < view.setup.chart.size
            return None if is_valid else _INVALID_NOTE[view.team]
        if order.verb == "silence":
            crossed = list_line_cells(view.boat.at, *order.args)[:-1]
            if any(has_bit(self.whirlpools, cell) for cell in crossed):
                return msg("Silence stops at a whirlpool")
        return None

    def play(self, game: Game, order: Order) -> None:
        if order.verb == "note":
            _kind, value = order.args
            game.boats[order.team].state(Secrets).halves[order.team] = value
        elif order.verb == "expose":
            game.public.state(Shelter).sheltered[order.team] = 0
            game.emit_event(order.team, "exposed")
        else:
            super().play(game, order)

    def use(self, game: Game, order: Order) -> None:
        team = order.team
        chart, boat, enemy = game.setup.chart, game.boats[team], game.boats[1 - team]
        sector = chart.get_fact(SECTOR, boat.at)
        if chart.get_fact(SECTOR, enemy.at) == sector:
            half = enemy.state(Secrets).halves[1 - team]
            boat.state(Secrets).halves[1 - team] = half
            game.emit_event(team, "hack", sector, 1, half)
        else:
            game.emit_event(team, "hack", sector, 0, 0)

    def after_order(self, game: Game, order: Order) -> None:
        view = game.view(order.team)
        if game.has_emitted("heading") or game.has_emitted("silence"):
            self._handle_arrival(game, view)
        if has_bit(self.whirlpools, view.boat.at) and not list_open_headings(view):
            view.boat.route = [view.boat.at]  # it may not surface here
        if game.has_emitted("surface"):
            view.boat.state(Secrets).passed = False
            game.public.state(Shelter).sheltered[view.team] = 0
        if self._is_at_access_point(view):
            game.public.winner = view.team

    def _handle_arrival(self, game: Game, view: View) -> None:
        boat = view.boat
        is_in_whirlpool = has_bit(self.whirlpools, boat.at)
        game.public.state(Shelter).sheltered[view.team] = int(is_in_whirlpool)
        if is_in_whirlpool:
            boat.route.append(get_other_whirlpool(view.setup.chart, boat.at))
            boat.state(Secrets).passed = True
            game.emit_event(view.team, "whirlpool")
            experts = view.setup.verb_owners.get("withdraw")
            if experts and not experts.moment_refusal(view, "withdraw"):  # no card is played here
                experts.play(game, Order(view.team, "withdraw"))
                game.emit_secret_event(view.team, "withdrawn")

    def _is_at_access_point(self, view: View) -> bool:
        goal, position = get_access_point(view), view.boat.at
        if goal == OFF_CHART:
            return False
        if has_bit(self.whirlpools, goal):
            return has_bit(self.whirlpools, position)
        return apart(goal, position) <= 1 if view.setup.chart.is_island(goal) else position == goal

    def describe_ending(self, result: "Result") -> Text | None:
        return msg(
            "{team}: reached the access point at {cell}.",
            team=result.get_label(result.winner),
            cell=format_cell(result.boats[result.winner].at),
        )

    def describe(self, event: Event, setup: Setup, team_label: Text) -> Text | None:
        if event.kind != "hack":
            return None
        sector, succeeded, half = event.args
        outcome = (
            msg("Got {fact}", fact=format_fact(setup, NOTE_KINDS[1 - event.team], half))
            if succeeded
            else msg("It failed")
        )
        location = format_fact(setup, SECTOR, sector)
        attempt = msg("{team}: hacking in {sector}", team=team_label, sector=location)
        return join_texts(". ", [attempt, outcome])
