"""Chooses the page to show. Rules are tried in order, and the first that fits decides."""

from ..table.seats import CAPTAIN, get_allowed_stations, should_trace
from ..table.snapshot import DATA_MISMATCH, LOBBY, OFFER, RESTORING
from .state import ConsoleState
from .stations.captain import CaptainPage
from .stations.engineer import EngineerPage
from .stations.mate import MatePage
from .stations.radio import RadioPage
from .ui.page import Page, load_page

_PAUSED = "console.dialogs.waiting.Paused"


class Router:
    """The four stations' pages last for a whole game. Any other is loaded on demand."""

    def __init__(self, state: ConsoleState) -> None:
        self._state = state
        self._page = Page(state)  # what lies under the menu and the dialog
        self._interrupted_page: Page | None = None  # it will be resumed
        self._awaited_path: str | None = None  # of the page that the game last waited for
        self._start_game()

    def choose_page(self) -> Page:
        state = self._state
        if state.game_key != self._game_key:
            self._start_game()
        path = _find_page_outside_play(state)
        if path is None:
            path = _find_awaited_page(state)
            if path and path != self._awaited_path:
                state.navigation.menu = None  # it would hide what both crews are waiting for
            self._awaited_path = path
        if state.navigation.menu:
            return state.navigation.menu
        dialog = state.navigation.dialog
        if path is None:
            self._page, self._interrupted_page = self._station_pages[state.navigation.station], None
            return dialog if dialog and state.navigation.awaited_station is None else self._page
        if path == _PAUSED and dialog and dialog.is_shown_while_paused:
            return dialog
        if path != self._page.path or self._page.is_stale():
            self._open_page(path)
        return self._page

    def _start_game(self) -> None:
        state = self._state
        self._game_key = state.game_key
        self._station_pages = (
            CaptainPage(state),
            MatePage(state),
            EngineerPage(state),
            RadioPage(state),
        )
        self._interrupted_page = self._awaited_path = None

    def _open_page(self, path: str) -> None:
        previous_page, page = self._page, self._interrupted_page
        is_still_awaited = (
            previous_page.path == self._awaited_path
        )  # so play itself has been interrupted
        if previous_page.is_resumable or is_still_awaited:
            self._interrupted_page = previous_page
        if not page or page.path != path or page.is_stale():
            page = load_page(path, self._state)
            page.handle_opening(previous_page)
        self._page = page


def _find_page_outside_play(state: ConsoleState) -> str | None:
    """Return the path of the page for a console that has no game to play just now."""
    snapshot, seat = state.link.snapshot, state.seat
    if not snapshot or snapshot.phase == DATA_MISMATCH:
        return "console.dialogs.connection.NoHub"
    if snapshot.phase == OFFER:
        return "console.dialogs.saved_game.ResumeOffer"
    if snapshot.countdown_s:
        return "console.lobby.countdown.CountdownPage"
    if seat.needs_admission:
        return "console.dialogs.connection.Stranger"
    if snapshot.phase == RESTORING:
        return "console.dialogs.saved_game.Restoring"
    if not seat.stations and not state.navigation.is_watching:
        return "console.lobby.welcome.Welcome"
    if snapshot.phase == LOBBY:
        return "console.lobby.lobby.LobbyPage"
    if state.view.public.winner is not None:
        return "console.dialogs.ending.Ending"
    if any(snapshot.missing):
        return "console.dialogs.waiting.Missing"
    return _PAUSED if snapshot.paused else None


def _find_awaited_page(state: ConsoleState) -> str | None:
    """Return the path of the page for a choice that the game awaits from this console."""
    view = state.view
    path = _find_awaited_scenario_page(state) if view.setup.scenarios else None
    if path:
        return path
    if not view.public.started[view.team] and state.holds_station(CAPTAIN):
        return "console.stations.start.StartPage"
    if view.required_verb == "answer" and state.holds_station(CAPTAIN):
        return "console.dialogs.answer.Answer"
    if view.boat.unsecured and should_trace(state.stations, view):
        return "console.dialogs.securing.Securing"
    return None


def _find_awaited_scenario_page(state: ConsoleState) -> str | None:
    view, asked_verb = state.view, state.view.required_verb
    if view.setup.has_briefing and not state.navigation.is_briefed and not view.public.under_way:
        return "console.scenario.briefing.Briefing"
    if state.seat.stations and not state.stations:
        for display in state.display_cache.get_displays(view.setup):
            if display.ashore_page:
                return display.scenario.entry.get_page_path(display.ashore_page, "waiting ashore")
    if not asked_verb or asked_verb == "answer":
        return None
    is_ours = state.stations & get_allowed_stations(asked_verb, view, state.snapshot.detector)
    return view.setup.get_page_path(asked_verb) if is_ours else None
