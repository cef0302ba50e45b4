"""Mission 1: the Captain sails alone, and fetches each of the crew from a base.

A base is an island marked with its station's number. Event: `reinforced station`.
"""

from ...i18n import Text, msg
from ...rules import Game, Order, Setup
from ...rules.cells import apart
from ...rules.events import Event
from ...rules.legality import get_busy_refusal
from ...rules.names import SHORT_STATION_NAMES
from ...rules.scenario import ASHORE, Scenario
from ...rules.state import State, View
from ...rules.verbs import CREW

_ALL_BUT_THE_CAPTAIN = 0b1110
_NOT_WAITING = (
    msg("No captain waits beside you"),
    msg("No mate waits beside you"),
    msg("No engineer waits beside you"),
    msg("No radio waits beside you"),
)


class Crews(State):
    scenario = "reinforcements"

    def __init__(self) -> None:
        self.ashore = [_ALL_BUT_THE_CAPTAIN] * 2  # a set of stations for each team


def list_reachable_crew(view: View) -> list[int]:
    """Return the stations that are still ashore, and whose base is beside the boat."""
    ashore, chart = view.public.state(Crews).ashore[view.team], view.setup.chart
    return [
        station
        for station in range(1, len(CREW))
        if ashore >> station & 1
        and any(apart(base, view.boat.at) == 1 for base in chart.find_marked_cells(str(station)))
    ]


class Rules(Scenario):
    public_state = Crews

    def change_rule(self, view: View, rule: int, value: int) -> int:
        return view.public.state(Crews).ashore[view.team] if rule == ASHORE else value

    def can_call_stop(self, view: View) -> bool:
        return bool(list_reachable_crew(view))

    def moment_refusal(self, view: View, verb: str) -> Text | None:
        if not view.public.state(Crews).ashore[view.team]:
            return msg("The whole crew is aboard")
        return get_busy_refusal(view) or (
            None if list_reachable_crew(view) else msg("No crew waits beside you")
        )

    def get_refusal(self, view: View, order: Order) -> Text | None:
        if order.verb != "reinforce":
            return None
        (station,) = order.args
        return None if station in list_reachable_crew(view) else _NOT_WAITING[station]

    def play(self, game: Game, order: Order) -> None:
        team, (station,) = order.team, order.args
        game.public.state(Crews).ashore[team] ^= 1 << station
        game.emit_event(team, "reinforced", station)

    def describe(self, event: Event, setup: Setup, team_label: Text) -> Text | None:
        if event.kind == "reinforced":
            (station,) = event.args
            return msg(
                "{team}: {station} is aboard", team=team_label, station=SHORT_STATION_NAMES[station]
            )
        return None
