"""Armada: each Captain also has a helicopter that fires torpedoes and a cruiser that lays mines.

Events: `steered unit`; `launch`, just before the helicopter's `torpedo`; `sown cell`;
`spotted unit`, after a `drone`; `sunk unit`. The last two are of the unit's own team.
"""

from ...i18n import Text, fill_template, msg, msg_template
from ...rules import Game, Order, Setup
from ...rules.cells import (
    OFF_CHART,
    apart,
    around,
    format_cell,
    get_neighbour,
    has_bit,
    make_cell_set,
    members,
)
from ...rules.chart import SECTOR
from ...rules.events import Event
from ...rules.legality import (
    format_cell_refusal,
    get_activation_refusal,
    get_busy_refusal,
    get_mine_refusal,
    get_terrain_refusal,
    get_torpedo_targets,
    water,
)
from ...rules.names import HEADING_NAMES
from ...rules.scenario import Scenario
from ...rules.sheets import MINE, SCENARIO, TORPEDO
from ...rules.state import State, View
from ..registry import Entry
from . import CRUISER, HELICOPTER, UNITS

_BOXES = 4
_NEWS = {  # by event kind and unit
    "steered": (msg_template("{team}: helicopter moved"), msg_template("{team}: cruiser moved")),
    "spotted": (msg_template("{team}: helicopter YES"), msg_template("{team}: cruiser YES")),
    "sunk": (msg_template("{team}: helicopter lost!"), msg_template("{team}: cruiser lost!")),
}
_ALREADY_PLACED = (
    msg("The helicopter is placed before the start"),
    msg("The cruiser is placed before the start"),
)
_LOST = (msg("The helicopter is lost"), msg("The cruiser is lost"))


class Escorts(State):
    scenario = "armada"

    def __init__(self) -> None:
        self.cells = [OFF_CHART, OFF_CHART]  # by unit


def get_unit_cells(view: View) -> list[int]:
    """Return the helicopter's and the cruiser's cells, with OFF_CHART for one that is lost."""
    return view.boat.state(Escorts).cells


class Rules(Scenario):
    boat_state = Escorts
    obstacle = msg_template("{location} is your own escort")
    follow_up_events = ("sunk", "spotted")

    def __init__(self, entry: Entry, setup: Setup) -> None:
        super().__init__(entry, setup)
        self.is_played = setup.choice("armada", ("off", "on")) == 1 or self.is_mission

    def fit(self, setup: Setup) -> None:
        for outfit in setup.outfits:
            outfit.boxes[SCENARIO] = outfit.boxes[SCENARIO] or _BOXES

    def init_game(self, game: Game) -> None:
        for boat in game.boats:
            boat.pending_verbs += UNITS

    def get_closed_cells(self, view: View) -> int:
        return make_cell_set([cell for cell in get_unit_cells(view) if cell != OFF_CHART])

    def can_call_stop(self, view: View) -> bool:
        return view.boat.gauges[SCENARIO] > 0 and self.get_closed_cells(view) != 0

    def moment_refusal(self, view: View, verb: str) -> Text | None:
        if verb in UNITS:
            return _ALREADY_PLACED[UNITS.index(verb)]
        if verb == "steer":
            if not self.get_closed_cells(view):
                return msg("Both escorts are lost")
            gauge_refusal = (
                None if self.can_call_stop(view) else msg("Moving an escort needs a scenario box")
            )
            return get_busy_refusal(view) or gauge_refusal
        unit, system = (HELICOPTER, TORPEDO) if verb == "launch" else (CRUISER, MINE)
        return self._get_lost_refusal(view, unit) or get_activation_refusal(view, system)

    def get_gauge(self, view: View, verb: str) -> int | None:
        if verb == "steer":
            return SCENARIO if self.get_closed_cells(view) else None
        is_lost = self._get_lost_refusal(view, HELICOPTER if verb == "launch" else CRUISER)
        return None if is_lost else super().get_gauge(view, verb)

    def targets(self, view: View, verb: str) -> int:
        helicopter, cruiser = get_unit_cells(view)
        if verb == "launch":
            return get_torpedo_targets(view, helicopter)
        if verb == "sow":
            neighbours = members(around(1 << cruiser) & view.setup.chart.sea)
            return make_cell_set(
                [cell for cell in neighbours if not get_mine_refusal(view, cruiser, cell)]
            )
        return water(view) & ~self.get_closed_cells(view)

    def explain_invalid_target(self, view: View, verb: str, cell: int) -> Text | None:
        return format_cell_refusal(self._get_refusal_template(view, verb, cell), cell)

    def _get_refusal_template(self, view: View, verb: str, cell: int) -> str | None:
        helicopter, cruiser = get_unit_cells(view)
        if verb == "sow":
            is_far = apart(cell, cruiser) > 1
            return (
                msg_template("{location} is not beside the cruiser")
                if is_far
                else get_mine_refusal(view, cruiser, cell)
            )
        if verb == "launch" and cell != helicopter:
            return get_terrain_refusal(view, cell) or msg_template(
                "{location} is out of the helicopter's range"
            )
        return get_terrain_refusal(view, cell) or self.obstacle

    def get_refusal(self, view: View, order: Order) -> Text | None:
        if order.verb != "steer":
            return None
        unit, heading = order.args
        cell = get_neighbour(get_unit_cells(view)[unit], heading)
        template = msg_template("{location} is your own boat") if cell == view.boat.at else None
        if not has_bit(self.targets(view, "steer"), cell):
            template = self._get_refusal_template(view, "steer", cell)
        return self._get_lost_refusal(view, unit) or (
            template and fill_template(template, location=HEADING_NAMES[heading])
        )

    def _get_lost_refusal(self, view: View, unit: int) -> Text | None:
        return _LOST[unit] if get_unit_cells(view)[unit] == OFF_CHART else None

    def play(self, game: Game, order: Order) -> None:
        if order.verb in UNITS:
            (cell,) = order.args
            get_unit_cells(game.view(order.team))[UNITS.index(order.verb)] = cell
        elif order.verb == "steer":
            self._play_steer(game, order.team, *order.args)
        elif order.verb == "launch":
            self._play_launch(game, order.team, *order.args)
        else:
            self._play_sow(game, order.team, *order.args)

    def _play_steer(self, game: Game, team: int, unit: int, heading: int) -> None:
        cells = get_unit_cells(game.view(team))
        cells[unit] = get_neighbour(cells[unit], heading)
        game.boats[team].take_box(SCENARIO)
        game.emit_event(team, "steered", unit)

    def _play_launch(self, game: Game, team: int, cell: int) -> None:
        if game.activate_system(team, TORPEDO):
            game.emit_event(team, "launch")
            game.fire_torpedo(team, cell)

    def _play_sow(self, game: Game, team: int, cell: int) -> None:
        if game.activate_system(team, MINE):
            game.boats[team].mines.append(cell)
            game.emit_event(team, "sown", cell)

    def after_order(self, game: Game, order: Order) -> None:
        if game.has_emitted("drone"):
            enemy, (sector,) = 1 - order.team, order.args
            for unit, cell in enumerate(get_unit_cells(game.view(enemy))):
                if cell != OFF_CHART and game.setup.chart.get_fact(SECTOR, cell) == sector:
                    game.emit_event(enemy, "spotted", unit)

    def after_blast(self, game: Game, cells: int) -> None:
        for team in range(2):
            unit_cells = get_unit_cells(game.view(team))
            for unit, cell in enumerate(unit_cells):
                if cell != OFF_CHART and has_bit(cells, cell):
                    unit_cells[unit] = OFF_CHART
                    game.emit_event(team, "sunk", unit)

    def describe(self, event: Event, setup: Setup, team_label: Text) -> Text | None:
        if event.kind == "sown":
            return msg(
                "{team}: cruiser lays a mine at {cell}",
                team=team_label,
                cell=format_cell(*event.args),
            )
        if event.kind not in _NEWS:
            return None
        (unit,) = event.args
        return fill_template(_NEWS[event.kind][unit], team=team_label)
