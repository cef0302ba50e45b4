"""Decides whose seat it is when a browser opens one, and when it presses a key there."""

from .live import LiveTable
from .open_pages import MOVED
from .seat_owners import HOST_BROWSER
from .seats import SEATS


class SeatVisit:
    """One page's use of a seat. Only the seat's owner names it.

    Opening a vacant seat makes a browser its owner. An occupied one takes a key press, while its
    owner has no page open. Between games a phone owns one seat, so it then leaves any other.
    """

    def __init__(self, live: LiveTable, seat: str, browser: str) -> None:
        self._live = live
        self._seat = seat
        self._browser = browser
        self._name = ""  # as this page last sent it
        live.uncovered_seats.discard(seat)
        if self.is_owner:
            return
        if not live.hub.get_stations(seat) and not self._is_owner_present():
            live.owners.set_owner(seat, "" if self.find_held_seat() else browser)
            live.rename_player(seat, "")
        elif not live.owners[seat] and not self.find_held_seat():
            live.owners.set_owner(seat, browser)  # it was taken on /table, or by a shortcut

    @property
    def is_owner(self) -> bool:
        return self._live.owners[self._seat] == self._browser

    def find_held_seat(self) -> str | None:
        """Return a seat at which this phone holds stations. The host's browser has none."""
        return next(filter(self._live.hub.get_stations, self._list_owned_seats()), None)

    def set_name(self, name: str) -> None:
        self._name = name
        if self.is_owner:
            self._live.rename_player(self._seat, name)

    def record_input(self) -> None:
        live, seat = self._live, self._seat
        if not self.is_owner:
            if live.hub.get_stations(seat) and self._is_owner_present():
                return
            live.owners.set_owner(seat, self._browser)
            live.rename_player(seat, self._name)
        live.presence.leaving_seats.discard(seat)
        if not live.has_unfinished_game:
            for other_seat in self._list_owned_seats():
                if other_seat != seat:
                    live.free_seat(other_seat, MOVED)

    def _list_owned_seats(self) -> list[str]:
        if self._browser == HOST_BROWSER:
            return []
        return [seat for seat in SEATS if self._live.owners[seat] == self._browser]

    def _is_owner_present(self) -> bool:
        return self._live.seat_pages[self._seat].has_browser(self._live.owners[self._seat])
