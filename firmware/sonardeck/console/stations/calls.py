"""What a system key does when it is not charging a gauge."""

from ...i18n import Text, msg
from ...loading import load
from ...rules.legality import get_moment_refusal
from ...rules.sheets import DRONE, MINE, SCENARIO, SILENCE, SONAR, SYSTEMS
from ...rules.state import View
from ...table.options import GUIDED, PLOT
from ...table.seats import CAPTAIN, ENGINEER, MATE, format_station_refusal, get_allowed_stations
from ..state import ConsoleState
from ..ui.page import Page, load_page
from ..ui.question import Question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_AIMING_PAGES = {
    DRONE: "console.dialogs.aiming.AimDrone",
    SONAR: "console.dialogs.aiming.AimSonar",
    SILENCE: "console.dialogs.aiming.AimSilence",
}


def call_system(state: ConsoleState, system: int) -> None:
    """Begin aiming. From the Captain, the key of an unfilled gauge asks the First Mate for it."""
    view, verb = state.view, SYSTEMS[system]
    if system == SCENARIO:
        load("console.scenario.offers").open_offers(state)
        return
    callers = get_allowed_stations(verb, view, state.snapshot.detector)
    reason = (
        get_moment_refusal(view, verb)
        if state.stations & callers
        else format_station_refusal(callers)
    )
    if (
        reason
        and system == MINE
        and state.holds_station(CAPTAIN)
        and not get_moment_refusal(view, "detonate")
    ):
        if may_request_charge(state, MINE) and state.snapshot.requested_system != MINE:
            state.navigation.dialog = load_page("console.dialogs.mines.MineChoice", state)
        else:
            start_aiming(state, MINE)
    elif reason:
        _decline_call(state, system, reason)
    else:
        start_aiming(state, system)


def request_charge(state: ConsoleState, system: int) -> None:
    """Ask the First Mate to charge a system, and confirm which."""
    view = state.view
    state.commands.send("wish", system)
    name, level = view.get_system_name(system), f"{view.boat.gauges[system]}/{view.boxes[system]}"
    state.notifications.show_error(
        msg("Asked the First Mate for {system}, now {level}", system=name, level=level)
    )


def _is_unfilled(view: View, system: int) -> bool:
    return view.count_free_boxes(system) > 0 and not view.is_full(system) and view.public.under_way


def may_request_charge(state: ConsoleState, system: int) -> bool:
    has_mate = (
        state.holds_station(CAPTAIN)
        and not state.holds_station(MATE)
        and state.may_see_sheet(MATE, PLOT)
    )
    return has_mate and _is_unfilled(state.view, system)


def _decline_call(state: ConsoleState, system: int, reason: Text) -> None:
    view = state.view
    if may_request_charge(state, system):
        request_charge(state, system)
        return
    is_unfilled = _is_unfilled(view, system)
    if is_unfilled and not state.may_see_sheet(MATE, PLOT) and state.holds_station(CAPTAIN):
        reason = msg("Not charged. Ask the First Mate aloud")
    elif not is_unfilled and (
        view.boat.has_pending_marks or view.public.stopping_team == 1 - view.team
    ):
        state.navigation.aim_refused_ms = state.now_ms
    state.notifications.show_error(reason)


def start_aiming(state: ConsoleState, system: int) -> None:
    path = _AIMING_PAGES.get(system, "console.dialogs.aiming.AimWeapon")
    open_order_page(state, system, lambda: load_page(path, state, system))


def open_order_page(
    state: ConsoleState, system: int | None, make_page: "Callable[[], Page]"
) -> None:
    """Call Stop! and open a page for an order, after a warning if its system is broken."""

    def open_page() -> None:
        if get_moment_refusal(state.view, "stop"):
            state.navigation.dialog = make_page()
        else:
            state.commands.stop_and_open_dialog(make_page)

    if (
        system is not None
        and state.view.is_broken(system)
        and state.may_see_sheet(ENGINEER, GUIDED)
    ):
        warning = load("console.harm").describe_broken_system(state.view, system)
        state.navigation.dialog = Question(
            state, "confirm_broken", msg("BROKEN!"), warning, open_page
        )
    else:
        open_page()
