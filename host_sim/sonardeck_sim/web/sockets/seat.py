"""The socket of one seat's page. It carries that console, and nothing secret of any other."""

from starlette.websockets import WebSocket

from sonardeck_sim.locales import get_language, load_console_catalogue, translate
from sonardeck_sim.virtual.feed import ConsoleFeed
from sonardeck_sim.virtual.legend import Legend
from sonardeck_sim.virtual.table import Board

from .. import fault_injection
from ..access.guard import find_token_holder
from ..access.team_bindings import PHONE_COOKIE
from ..access.tokens import HOST, Tokens
from ..live import LiveTable
from ..open_pages import OpenPage
from ..seat_owners import HOST_BROWSER
from ..seat_visit import SeatVisit
from ..seats import SEATS, get_seat_team
from . import keypad
from .serving import (
    POLICY_VIOLATION,
    BadMessage,
    ChangeFilter,
    Message,
    get_choice_field,
    serve_socket,
)


async def serve_seat_socket(socket: WebSocket) -> None:
    live: LiveTable = socket.app.state.live
    tokens: Tokens | None = socket.app.state.tokens
    seat = socket.path_params["seat"]
    if seat not in SEATS:
        await socket.close(POLICY_VIOLATION)
        return
    is_guest = tokens and find_token_holder(socket, tokens) != HOST
    phone = socket.cookies.get(PHONE_COOKIE) if is_guest else None
    await serve_socket(
        socket, live.seat_pages[seat], lambda page: SeatSession(live, seat, page, phone)
    )


class SeatSession:
    def __init__(self, live: LiveTable, seat: str, page: OpenPage, phone: str | None) -> None:
        """`phone` identifies a guest's browser. It is None for the host, who may see both teams."""
        self._live = live
        self._seat = seat
        self._team = get_seat_team(seat)
        self._page = page
        self._phone = phone
        self._board: Board | None = None  # the last one that was given this page's language
        self._feed = ConsoleFeed()
        self._legend = Legend()
        self._change_filter = ChangeFilter()
        self._announcement_count = live.announcements.count
        self._visit = SeatVisit(live, seat, phone or HOST_BROWSER)
        page.browser = phone or HOST_BROWSER
        self._record_use()
        self._update_blocked()

    def collect_changes(self) -> Message:
        live = self._live
        if self._update_blocked():
            # The page blanks its console, and will need all of it again.
            self._feed = ConsoleFeed()
            has_requested = live.team_bindings.join_requests.get(self._seat) == self._phone
            reason = "asking" if has_requested else "changed sides"
            return self._change_filter.filter_changed({"held_back": reason, "legend": []})
        board = live.get_board(self._seat)
        if board is not self._board:  # Of two pages at one seat, the later one sets the language.
            self._board = board
            board.set_catalogue(load_console_catalogue(get_language()))
        status = {
            "held_back": "",
            "name": live.names[self._seat],
            "dark": translate(fault_injection.get_blank_reason(live, self._seat)),
            "to_admit": self._list_seats_to_admit(),
            "legend": self._legend.get_entries(board),
        }
        return (
            self._feed.collect_changes(board)
            | self._change_filter.filter_changed(status)
            | self._collect_speech()
        )

    def handle_message(self, message: Message) -> None:
        bindings = self._live.team_bindings
        if "do" not in message:
            if not self._update_blocked():
                keypad.apply_input(self._live, self._seat, message)
                self._visit.record_input()
                self._record_use()
            return
        action = get_choice_field(message, "do", ("name", "ask", "admit", "refuse"))
        if action == "name":
            if not isinstance(message.get("name"), str):
                raise BadMessage("'name' must be a string")
            if not self._update_blocked():
                self._visit.set_name(message["name"])
        elif action == "ask":
            if self._phone and self._update_blocked():
                bindings.join_requests[self._seat] = self._phone
        elif (
            not self._update_blocked()
            and get_choice_field(message, "seat", SEATS) in self._list_seats_to_admit()
        ):
            bindings.resolve_request(message["seat"], self._team, admitted=action == "admit")

    def _record_use(self) -> None:
        """A phone that holds stations belongs to their team, whatever other page it opens."""
        if self._phone:
            team = get_seat_team(self._visit.find_held_seat() or self._seat)
            self._live.team_bindings.record_use(self._phone, team)

    def _update_blocked(self) -> bool:
        """Update and return whether this page is blocked, its phone being bound to the other
        team.
        """
        live, phone = self._live, self._phone
        is_blocked = bool(
            phone and live.has_unfinished_game and not live.team_bindings.may_see(phone, self._team)
        )
        self._page.is_blocked = is_blocked
        return is_blocked

    def _list_seats_to_admit(self) -> list[str]:
        requested_seats = [
            seat
            for seat in self._live.team_bindings.join_requests
            if get_seat_team(seat) == self._team
        ]
        return requested_seats if requested_seats and self._live.hub.may_admit(self._seat) else []

    def _collect_speech(self) -> Message:
        announcements = self._live.announcements
        unsent, self._announcement_count = (
            announcements.get_since(self._announcement_count),
            announcements.count,
        )
        spoken = [
            {"kind": item["kind"], "speech": item["speech"]} for item in unsent if item["speech"]
        ]
        return {"announced": spoken} if spoken else {}
