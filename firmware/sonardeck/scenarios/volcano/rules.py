"""Mission 7: each box of the gauge raises an island, and enclosing the enemy wins too.

An island is a `scenario` blast that does 1 damage on its cell. Other events: `evaded`; `crushed`;
`split blue's area, yellow's area`.
"""

from ...i18n import Text, fill_template, msg, msg_template
from ...rules import Game, Order, Setup
from ...rules.cells import (
    HEADINGS,
    add_neighbours,
    around,
    count_cells,
    get_neighbour,
    has_bit,
    make_cell_set,
)
from ...rules.events import Event
from ...rules.legality import find_obstacle, get_activation_refusal, get_busy_refusal, water
from ...rules.names import HEADING_NAMES
from ...rules.orders import BLUE, DRAW, YELLOW
from ...rules.scenario import WATER
from ...rules.sheets import SCENARIO
from ...rules.state import State, View
from ...rules.system import System

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...rules.endings import Result


class Islands(State):
    scenario = "volcano"

    def __init__(self) -> None:
        self.risen: list[int] = []


class Activation(State):
    scenario = "volcano"

    def __init__(self) -> None:
        self.boxes_left = 0  # that the present activation may still spend


def flood_fill(cells: int, mask: int, grow: "Callable[[int], int]" = add_neighbours) -> int:
    """Return all cells of `mask` that are connected to `cells`."""
    while True:
        grown = cells | grow(cells) & mask
        if grown == cells:
            return cells
        cells = grown


def compute_areas(chart_cells: int, sea: int, boats: list[int]) -> list[int] | None:
    """Return the size of each boat's part of the chart, or None while they can reach each other."""
    blue_sea = flood_fill(1 << boats[BLUE], sea)
    if has_bit(blue_sea, boats[YELLOW]):
        return None
    seas, islands = (blue_sea, flood_fill(1 << boats[YELLOW], sea)), chart_cells ^ sea
    # A group of islands counts for a boat if it touches only that boat's sea.
    shores = [flood_fill(around(region) & islands, islands, around) for region in seas]
    return [count_cells(seas[team] | shores[team] & ~shores[1 - team]) for team in range(2)]


class Rules(System):
    obstacle = terrain_refusal = msg_template("{location} is an island")
    boat_state = Activation
    public_state = Islands
    follow_up_events = ("split", "crushed")
    jump_events = ("evaded",)
    fatal_events = ("crushed",)

    def get_closed_cells(self, view: View) -> int:
        return make_cell_set(view.public.state(Islands).risen)

    def change_rule(self, view: View, rule: int, value: int) -> int:
        return value & ~self.get_closed_cells(view) if rule == WATER else value

    def can_call_stop(self, view: View) -> bool:
        return view.boat.gauges[SCENARIO] > 0

    def moment_refusal(self, view: View, verb: str) -> Text | None:
        if verb == "evade":
            return msg("No island has risen under us")
        if view.boat.state(Activation).boxes_left:
            return get_busy_refusal(view)
        return get_activation_refusal(view, SCENARIO, needs_full_gauge=False)

    def targets(self, view: View, verb: str) -> int:
        return water(view)

    def footprint(self, setup: Setup, cell: int) -> tuple[int, int]:
        return 1 << cell, 0

    def get_refusal(self, view: View, order: Order) -> Text | None:
        if order.verb != "evade":
            return None
        (heading,) = order.args
        template = self._find_escape_obstacle(view, heading)
        return template and fill_template(template, location=HEADING_NAMES[heading])

    def _find_escape_obstacle(self, view: View, heading: int) -> str | None:
        """Return what blocks a grounded boat's escape along `heading`. Its route does not."""
        return find_obstacle(view, get_neighbour(view.boat.at, heading), route_blocks=False)

    def play(self, game: Game, order: Order) -> None:
        team, boat = order.team, game.boats[order.team]
        if order.verb == "evade":
            boat.route = [get_neighbour(boat.at, *order.args)]
            game.emit_event(team, "evaded")
            return
        stopping_team, boxes_left = game.public.stopping_team, boat.state(Activation).boxes_left
        if boxes_left or game.try_use_system(team, SCENARIO, "scenario"):
            boxes_left = boat.state(Activation).boxes_left = (
                boxes_left or boat.gauges[SCENARIO]
            ) - 1
            game.public.stopping_team = stopping_team if boxes_left else None
            boat.take_box(SCENARIO)
            boat.moved_since_system = False
            (cell,) = order.args
            game.public.state(Islands).risen.append(cell)
            self.shoot(game, team, cell, 1 << cell)
            game.detonate_mines(team, 1 << cell)
            if stopping_team is not None and not boxes_left and game.winner is None:
                game.emit_event(team, "resume")  # the enemy must not learn that the gauge is empty

    def after_order(self, game: Game, order: Order) -> None:
        if order.verb not in self.verbs:
            game.boats[order.team].state(Activation).boxes_left = 0
            return
        risen = game.public.state(Islands).risen
        aground = [game.view(team) for team in range(2) if game.boats[team].at in risen]
        for view in aground:
            if all(self._find_escape_obstacle(view, heading) for heading in range(len(HEADINGS))):
                game.apply_damage(view.team, game.setup.hull)
                game.emit_event(view.team, "crushed")
        if not aground:
            self._check_split(game, order.team)
        elif game.winner is None:
            game.require_order(aground[0].team, "evade")

    def _check_split(self, game: Game, team: int) -> None:
        boats = [boat.at for boat in game.boats]
        sizes = compute_areas(game.setup.chart.cells, water(game.view(team)), boats)
        if sizes:
            game.emit_event(team, "split", *sizes)
            game.public.winner = DRAW if min(sizes) == max(sizes) else sizes.index(max(sizes))

    def describe_ending(self, result: "Result") -> Text | None:
        split = result.find_event("split")
        if not split:
            return None
        return msg(
            "Split sea, in cells:\n{blue_team}: {blue}\n{yellow_team}: {yellow}",
            blue_team=result.get_label(BLUE),
            blue=split.args[BLUE],
            yellow_team=result.get_label(YELLOW),
            yellow=split.args[YELLOW],
        )

    def describe(self, event: Event, setup: Setup, team_label: Text) -> Text | None:
        if event.kind == "split":
            blue, yellow = event.args
            return msg(
                "The sea is split: blue has {blue}, yellow {yellow}", blue=blue, yellow=yellow
            )
        return None
