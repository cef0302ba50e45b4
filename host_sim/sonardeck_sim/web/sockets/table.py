"""The socket of /table, which carries all eight consoles with their secrets."""

from starlette.websockets import WebSocket

from sonardeck_sim.errors import CommandError
from sonardeck_sim.locales import get_language, load_console_catalogue
from sonardeck_sim.terminal import make_printable
from sonardeck_sim.virtual.feed import ConsoleFeed
from sonardeck_sim.virtual.table import Table

from .. import fault_injection, shortcuts
from ..live import LiveTable, RealHubError
from ..play_from import find_position
from ..record_stepper import RecordStepper
from ..seats import SEATS
from . import keypad
from .serving import BadMessage, ChangeFilter, Message, get_choice_field, serve_socket

_TABLE_ACTIONS = {
    "bots": shortcuts.watch_bots,
    "power": fault_injection.toggle_power,
    "hub": fault_injection.reboot_hub,
}
_SEAT_ACTIONS = {
    "cable": fault_injection.toggle_cable,
    "noise": fault_injection.toggle_noise,
    "reboot": fault_injection.reboot_console,
}


async def serve_table_socket(socket: WebSocket) -> None:
    live: LiveTable = socket.app.state.live
    await serve_socket(socket, live.table_pages, lambda _page: TableSession(live))


class TableSession:
    def __init__(self, live: LiveTable) -> None:
        self._live = live
        self._feeds = {seat: ConsoleFeed() for seat in SEATS}
        self._change_filter = ChangeFilter()
        self._log_count = 0
        self._table: Table | None = None  # the last one that was given this page's language
        self._stepper: RecordStepper | None = None  # shown in place of the live table
        self._record_name = ""
        self._step_answer: Message = {}  # not sent yet

    def collect_changes(self) -> Message:
        live, source = self._live, self._stepper or self._live
        if self._stepper:
            self._stepper.advance_time()
        if source.table is not self._table:  # A seat's own page decides its language.
            self._table = source.table
            for seat, board in zip(SEATS, source.table.boards):
                if self._stepper or not live.seat_pages[seat]:
                    board.set_catalogue(load_console_catalogue(get_language()))
        consoles = {
            seat: feed.collect_changes(board)
            for (seat, feed), board in zip(self._feeds.items(), source.table.boards)
        }
        changed = {
            "consoles": {seat: output for seat, output in consoles.items() if output},
            "log": source.order_log.get_since(self._log_count),
            "step": self._step_answer,
            **self._change_filter.filter_changed(
                {"mishaps": fault_injection.get_fault_state(live)}
            ),
        }
        self._log_count, self._step_answer = source.order_log.count, {}
        return {name: value for name, value in changed.items() if value}

    def handle_message(self, message: Message) -> None:
        live = self._live
        if message.get("do") == "step":
            self._step_through_record(message)
        elif message.get("do") == "live":
            self._stepper, self._log_count = None, 0
        elif self._stepper:
            return  # a record's consoles take no input
        elif "do" not in message:
            seat = get_choice_field(message, "seat", SEATS)
            live.presence.mark_present_at_table(seat)
            keypad.apply_input(live, seat, message)
        elif "seat" in message:
            action = _SEAT_ACTIONS[get_choice_field(message, "do", list(_SEAT_ACTIONS))]
            action(live, get_choice_field(message, "seat", SEATS))
        else:
            try:
                _TABLE_ACTIONS[get_choice_field(message, "do", list(_TABLE_ACTIONS))](live)
            except RealHubError as reason:
                live.notices.report_event(reason.TEXT)

    def _step_through_record(self, message: Message) -> None:
        name, index = message.get("record"), message.get("index")
        if not isinstance(name, str) or type(index) is not int or index < 0:
            raise BadMessage("'record' must be a name, and 'index' a number of orders")
        stepper = self._stepper if name == self._record_name else None
        try:
            position = stepper.position if stepper else find_position(self._live, name)
            index = min(index, len(position.orders))
            if stepper:
                stepper.seek(index)
            else:
                self._stepper = RecordStepper(position, index, self._live.crash_log)
                self._record_name, self._log_count = name, 0
        except CommandError as error:
            self._step_answer = {"error": make_printable(str(error))}
            return
        self._step_answer = {"record": name, "index": index, "count": len(position.orders)}
        if index:
            line_number, _, order = position.orders[index - 1]
            self._step_answer |= {"line": line_number, "order": str(order)}
