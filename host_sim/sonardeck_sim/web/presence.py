"""Unplugs the console of a player whose page stays closed, so that the hub detects the absence."""

from sonardeck_sim.key_scripts.recording import RecordingTable
from sonardeck_sim.usb.table import UsbTable

from .hub_view import HubView
from .open_pages import OpenPages
from .seats import SEATS, get_seat_location

ABSENCE_TIMEOUT_S = 15.0


class PresenceTracker:
    """A seat is present while its own page is open, or /table unless its own page was used later.

    An absent player's console keeps running, so that its state is intact when they return. A
    virtual console is also unplugged when a real one takes its socket.
    """

    def __init__(
        self, table: RecordingTable, absence_timeout_s: float, usb: UsbTable | None
    ) -> None:
        self.absent_seats: set[str] = set()  # unplugged: no page, or the socket is taken
        self.leaving_seats: set[str] = set()  # each gives up its stations once no game is in play
        self._table = table
        self._usb = usb
        self._timeout_ms = absence_timeout_s * 1000
        self._absent_ms = dict.fromkeys(SEATS, 0)
        self._has_own_page: set[str] = set()

    def advance_time(
        self, delta_ms: int, hub: HubView, seat_pages: dict[str, OpenPages], table_is_open: bool
    ) -> None:
        usb = self._usb
        for seat in SEATS:
            if seat_pages[seat]:
                self._has_own_page.add(seat)
            if usb and usb.is_taken(get_seat_location(seat)):
                self.leaving_seats.discard(seat)
                self.mark_absent(seat)
            elif seat in self.leaving_seats and hub.is_running and not hub.in_play:
                self._leave_crew(seat, hub)
            elif seat_pages[seat] or (table_is_open and seat not in self._has_own_page):
                self._mark_present(seat)
            elif hub.get_stations(seat):
                self._absent_ms[seat] += delta_ms
                if self._absent_ms[seat] >= self._timeout_ms:
                    self.mark_absent(seat)
            elif usb and usb.has_real_hub:  # each guest adds to a real hub's polling time
                self.mark_absent(seat)

    def mark_present_at_table(self, seat: str) -> None:
        self._has_own_page.discard(seat)
        self.leaving_seats.discard(seat)
        self._mark_present(seat)

    def mark_absent(self, seat: str) -> None:
        board = self._table.boards[SEATS.index(seat)]
        self._has_own_page.add(seat)
        if board.location:
            self._table.unplug(board, on_usb=True)
            self.absent_seats.add(seat)

    def _leave_crew(self, seat: str, hub: HubView) -> None:
        """The seat's own console sends the command, so that this works with a real hub too."""
        self._mark_present(seat)
        board = self._table.boards[SEATS.index(seat)]
        console = board.console
        if not console:
            return
        if not hub.get_stations(seat):
            self.leaving_seats.remove(seat)
            self._table.open_page(board, "none")
        elif console.link.snapshot and not console.link.command:
            self._table.leave_crew(board)

    def _mark_present(self, seat: str) -> None:
        self._absent_ms[seat] = 0
        if seat in self.absent_seats:
            self.absent_seats.remove(seat)
            self._table.plug(self._table.boards[SEATS.index(seat)], *get_seat_location(seat))
