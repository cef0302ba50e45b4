"""Which pages are open on a console, and which station it shows."""

from ..rules.state import View
from ..table.seats import CAPTAIN, ENGINEER, MATE, RADIO, Seat, list_stations
from ..table.snapshot import LOBBY, Snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .ui.page import Page


class Navigation:
    def __init__(self) -> None:
        self.menu: Page | None = None  # open over everything else
        self.is_watching = False  # the console shows its team's game, though it holds no station
        self.open_uboat: Callable[[], None] = lambda: None  # the console or the board sets it
        self.reset_for_new_game()

    def reset_for_new_game(self) -> None:
        self.dialog: Page | None = None  # aiming, or a question
        self.station = CAPTAIN  # on show
        self.awaited_station: int | None = None  # of those here, the one that the game waits for
        self.is_briefed = False  # the mission's briefing has been dismissed
        self.aim_refused_ms: int | None = None  # when a system was called a moment too soon
        self._chosen_station: int | None = None  # the one that the player last chose
        self._held_stations = 0  # at the last update

    def show_next_station(self, active_stations: int) -> None:
        stations = list_stations(active_stations) or list(range(RADIO + 1))
        later_stations = [station for station in stations if station > self.station]
        self.station = (later_stations or stations)[0]
        if self.awaited_station is None:
            self._chosen_station = self.station

    def close_outdated_menu(self, snapshot: Snapshot | None, seat: Seat) -> None:
        if self.menu and self.menu.is_lobby_only and not (snapshot and snapshot.phase == LOBBY):
            self.menu = None
        if snapshot and snapshot.countdown_s and seat.ready:
            self.menu = None

    def update_station(self, view: View, active_stations: int, socket: int) -> None:
        """Show the station that the game waits for, and afterwards the player's own choice."""
        chosen = self._chosen_station
        is_new_captain = (active_stations & ~self._held_stations) >> CAPTAIN & 1
        self._held_stations = active_stations
        is_given_up = chosen is not None and active_stations and not active_stations >> chosen & 1
        if chosen is None or is_given_up or is_new_captain:
            chosen = list_stations(active_stations)[0] if active_stations else socket
            self.station = self._chosen_station = chosen
        awaited = _find_awaited_station(view, active_stations)
        if awaited != self.awaited_station:
            self.awaited_station = awaited
            self.station = chosen if awaited is None else awaited


def _find_awaited_station(view: View, stations: int) -> int | None:
    """Return the one of `stations` that owes a mark or the dive."""
    boat = view.boat
    if boat.pending_boxes and stations >> MATE & 1:
        return MATE
    if boat.symbol_choices and stations >> ENGINEER & 1:
        return ENGINEER
    is_secure = view.setup.real_time and view.public.surfaced[view.team] and not boat.unsecured
    return CAPTAIN if is_secure and stations >> CAPTAIN & 1 else None
