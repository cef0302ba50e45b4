"""A private game for a lesson. It replaces the link, the hub and the crew."""

from ...i18n import Text
from ...link.messages import unpack_command
from ...rules.cells import OFF_CHART, format_cell, get_neighbour
from ...rules.game import Game
from ...rules.legality import get_refusal
from ...rules.notation import parse_order
from ...rules.orders import BLUE, TEAMS, YELLOW, Order, get_verb_name
from ...rules.setup import Setup, unload_unused_scenarios
from ...rules.sheets import SILENCE, SYSTEMS, list_symbols
from ...table.seats import (
    CAPTAIN,
    ENGINEER,
    MATE,
    Seat,
    format_station_refusal,
    get_allowed_stations,
    get_securing_station,
)
from ...table.snapshot import (
    GAME,
    MAX_HEADINGS_HEARD,
    MAX_NEWS,
    NO_REQUEST,
    UNKNOWN_HEADING,
    Leg,
    Snapshot,
)
from ..state import ConsoleState
from .script import Task

HOLD_S = 20
_HARMLESS_COMMANDS = ("stop", "resume", "slide", "place")  # these cannot disturb a lesson


def parse_cell(name: str) -> int:
    (number,) = parse_order("blue start " + name).args
    return number


class Practice:
    """The player is blue, and holds one station. To the pages, this is the console's link."""

    snapshot: Snapshot
    seat: Seat

    def __init__(self, console: ConsoleState, station: int) -> None:
        self.socket = 0
        self.command = b""
        self.is_answered = False
        self.was_off_task = False  # the latest command was legal, but not what the task asks
        self.state = ConsoleState(
            self, console.sound, console.chance, console.settings, console.layout
        )
        self._station = station
        self._setup = Setup()
        unload_unused_scenarios(self._setup)
        self._game_number = 0
        self.next_engineer_mark = (
            ""  # the part that the crew's Engineer crosses next, if it matters
        )

    def send(self, command: bytes) -> None:
        self.command = command

    # What a lesson's script calls.

    def start_game(
        self, our_cell: str = "", course: str = "", enemy_cell: str = "O15", pace: str = "real-time"
    ) -> None:
        """We have sailed `course` from `our_cell` or, if that is "", have yet to start."""
        if pace != self._setup.pace:
            self._setup = Setup(pace=pace)
        self.game = Game(self._setup)
        self.view = self.game.view(BLUE)
        snapshot = self.snapshot = Snapshot(BLUE)
        self._game_number += 1
        snapshot.phase, snapshot.game_number = GAME, self._game_number
        snapshot.setup, snapshot.view = self._setup, self.view
        snapshot.legs = [Leg(parse_cell("H8"), [])]
        snapshot.detector = CAPTAIN if self._station == CAPTAIN else MATE
        self.seat = snapshot.seats[0]
        self._play_order(parse_order("yellow start " + enemy_cell))
        if our_cell:
            self._play_order(parse_order("blue start " + our_cell))
        for heading in course:
            self._play_order(parse_order("blue move " + heading))
        self.view.boat.gauges[SILENCE] = 0
        snapshot.news = []
        self.seat.stations = 1 << self._station
        self.state.handle_snapshot()

    def play_order(self, line: str) -> None:
        """Play an order of the enemy's or a crewmate's. It ends any Stop! of the player's."""
        self.end_stop()
        self._play_order(parse_order(line))
        self.state.handle_snapshot()

    def fill_gauge(self, system: int, missing_boxes: int = 0, team: int = BLUE) -> None:
        view = self.game.view(team)
        while not view.is_full(system):
            view.boat.gauges[system] += 1
        view.boat.gauges[system] -= missing_boxes

    def cross_symbols(self, symbols: str) -> None:
        for name in symbols.split():
            (symbol,) = parse_order("blue mark " + name).args
            self.view.boat.breakdowns |= 1 << symbol

    # What the lesson's page calls.

    def answer_command(self, task: Task) -> bool:
        """Handle the command as a hub would, if `task` allows. Return whether that completes it."""
        name, value, more = unpack_command(self.command)
        order = Order(BLUE, get_verb_name(value), *more) if name == "order" else None
        reason = self._get_refusal(order) if order else None
        action = ("no " if reason else "") + self._format_action(name, value, order)
        verb, is_done = action.split()[0], task.is_done_by(action)
        self.was_off_task = not reason and not is_done and verb not in _HARMLESS_COMMANDS
        if self.was_off_task:
            reason = task.describe_mistake()
            if not task.has_verb(verb):
                self.state.navigation.dialog = None
                self.end_stop()
        if not reason and order:
            self._play_order(order)
        elif not reason:
            self._apply_command(name, value)
        self.command, self.seat.refusal, self.is_answered = b"", reason or "", True
        self.state.handle_snapshot()
        self.is_answered = False
        return is_done

    def end_stop(self) -> None:
        if self.view.public.stopping_team is not None:
            self._play_order(Order(BLUE, "resume"))

    def count_down_stop(self) -> bool:
        """Count one second. Return whether there is anything new to show."""
        if self.view.public.stopping_team is None:
            return False
        self.snapshot.stop_left_s -= 1
        if not self.snapshot.stop_left_s:
            self.end_stop()
            self.state.handle_snapshot()
        return True

    # The hub's part, and the crew's.

    def _get_refusal(self, order: Order) -> Text | None:
        stations = get_allowed_stations(order.verb, self.view, self.snapshot.detector)
        return (
            get_refusal(self.view, order)
            if self.seat.stations & stations
            else format_station_refusal(stations)
        )

    def _format_action(self, name: str, value: int, order: Order | None) -> str:
        if order:
            return str(order)[len(TEAMS[BLUE]) + 1 :]
        if name == "pin":
            return "pin " + format_cell(self.snapshot.legs[-1].head)
        return "wish " + SYSTEMS[value] if name == "wish" else name

    def _apply_command(self, name: str, value: int) -> None:
        snapshot, leg = self.snapshot, self.snapshot.legs[-1]
        if name == "wish":
            snapshot.requested_system = value
        elif name == "pin":
            snapshot.pin = leg.head
        elif name == "place":
            leg.head = value
        elif self._setup.chart.contains(get_neighbour(leg.head, value)):
            leg.head = get_neighbour(leg.head, value)

    def _play_order(self, order: Order) -> None:
        snapshot = self.snapshot
        for event in self.game.play(order):
            if event.heard_by(BLUE):
                snapshot.news = (snapshot.news + [event])[-MAX_NEWS:]
                snapshot.events_heard = snapshot.events_heard + 1 & 0xFF
                if event.kind == "full" and event.args == (snapshot.requested_system,):
                    snapshot.requested_system = NO_REQUEST
                if event.kind == ("drone" if event.team == BLUE else "surface"):
                    snapshot.clue = event
        if order.verb == "stop":
            snapshot.stop_left_s = HOLD_S
        elif order.team == YELLOW:
            self._plot_enemy_order(order)
        self._play_owed_orders(order.team)

    def _plot_enemy_order(self, order: Order) -> None:
        snapshot, leg = self.snapshot, self.snapshot.legs[-1]
        if order.verb == "move":
            (heading,) = order.args
            leg.headings.append(heading)
            self._apply_command("slide", heading)
            if snapshot.pin != OFF_CHART:
                snapshot.pin = get_neighbour(snapshot.pin, heading)
        elif order.verb == "silence":
            heading = UNKNOWN_HEADING
            snapshot.legs, snapshot.pin = [leg, Leg(leg.head, [])], OFF_CHART
        else:
            return
        snapshot.headings_heard = (snapshot.headings_heard + bytes((heading,)))[
            -MAX_HEADINGS_HEARD:
        ]

    def _play_owed_orders(self, team: int) -> None:
        """Give the orders that the other stations owe, at once and with no lasting breakdown."""
        view, players = self.game.view(team), self.seat.stations if team == BLUE else 0
        boat = view.boat
        if boat.pending_boxes and not players >> MATE & 1:
            wish = self.snapshot.requested_system if team == BLUE else NO_REQUEST
            preferred = Order(team, "charge", SILENCE if wish == NO_REQUEST else wish)
            self._play_order(
                self.game.legal_orders(team)[0] if get_refusal(view, preferred) else preferred
            )
        elif boat.symbol_choices and self.next_engineer_mark:
            mark, self.next_engineer_mark = self.next_engineer_mark, ""
            self._play_order(parse_order("blue mark " + mark))
        elif boat.symbol_choices and not players >> ENGINEER & 1:
            self._play_order(Order(team, "mark", list_symbols(boat.symbol_choices)[0]))
            boat.breakdowns = 0
        elif boat.unsecured and not players >> get_securing_station(view) & 1:
            self._play_order(Order(team, "secure"))
