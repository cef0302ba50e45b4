"""India: a race to call at three ports, islands marked `p`. Silence cannot enter shallows, `?`.

Event: `port cell`.
"""

from ...i18n import Text, msg
from ...rules import Game, Order, Setup
from ...rules.cells import apart, format_cell, list_line_cells
from ...rules.events import Event
from ...rules.orders import BLUE
from ...rules.scenario import Scenario
from ...rules.state import State, View
from . import PORT, SHALLOWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rules.endings import Result


class Ports(State):
    """The ports that each team has visited."""

    scenario = "shallows"

    def __init__(self) -> None:
        self.blue: list[int] = []
        self.yellow: list[int] = []


def get_visited_ports(view: View, team: int) -> list[int]:
    ports = view.public.state(Ports)
    return ports.blue if team == BLUE else ports.yellow


class Rules(Scenario):
    public_state = Ports

    def get_refusal(self, view: View, order: Order) -> Text | None:
        passed = list_line_cells(view.boat.at, *order.args) if order.verb == "silence" else ()
        if any(view.setup.chart.grid[cell] == SHALLOWS for cell in passed):
            return msg("Silence cannot enter the shallows")
        return None

    def after_order(self, game: Game, order: Order) -> None:
        if order.verb == "move":
            team, ports = order.team, game.setup.chart.find_marked_cells(PORT)
            visited = get_visited_ports(game.view(team), team)
            for port in ports:
                if port not in visited and apart(port, game.boats[team].at) == 1:
                    visited.append(port)
                    game.emit_event(team, "port", port)
            if len(visited) == len(ports):
                game.public.winner = team

    def describe_ending(self, result: "Result") -> Text | None:
        return msg("{team}: called at every port first.", team=result.get_label(result.winner))

    def describe(self, event: Event, setup: Setup, team_label: Text) -> Text | None:
        if event.kind != "port":
            return None
        return msg("{team}: in port at {cell}", team=team_label, cell=format_cell(*event.args))
