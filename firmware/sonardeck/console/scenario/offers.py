"""What SCENARIO opens: the list of the scenarios' orders that are this console's to give."""

from ... import keys
from ...i18n import Text, capitalize, msg
from ...rules.legality import get_moment_refusal
from ...rules.sheets import SCENARIO
from ...rules.state import View
from ...rules.verbs import Verb, get_verb
from ...table.options import PLOT
from ...table.seats import MATE, format_station_refusal, get_allowed_stations
from ..state import ConsoleState
from ..stations.calls import may_request_charge, open_order_page, request_charge, start_aiming
from ..ui.canvas import Canvas
from ..ui.content import BLANK, Item, Row
from ..ui.drawing import draw_known_chart
from ..ui.hints import offer_close, offer_select
from ..ui.page import ListPage, load_page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line


def open_offers(state: ConsoleState) -> None:
    """A console that has no such order is told whose they are."""
    view, verbs = state.view, list_offered_verbs(state.view)
    if not view.public.under_way or not verbs:
        state.notifications.show_error(
            get_moment_refusal(view, verbs[0].name if verbs else "scenario") or ""
        )
    elif any(_is_ours(state, verb) for verb in verbs):
        state.navigation.dialog = Offers(state)
    else:
        givers = get_allowed_stations(verbs[0].name, view, state.snapshot.detector)
        state.notifications.show_error(
            view.setup.verb_owners[verbs[0].name].station_refusal or format_station_refusal(givers)
        )


def list_offered_verbs(view: View) -> list[Verb]:
    """The boat's own system comes first. The list stays the same throughout a game."""
    verbs = [get_verb(view.system.verb)] if view.system else []
    for scenario in view.setup.scenarios:
        if view.team in scenario.teams:
            verbs += [verb for verb in scenario.declaration.verbs if verb.offer]
    return verbs


def _is_ours(state: ConsoleState, verb: Verb) -> bool:
    stations = get_allowed_stations(verb.name, state.view, state.snapshot.detector)
    return state.stations & stations != 0


def _is_readable(state: ConsoleState, verb: Verb) -> bool:
    """Return whether the page of `verb` may be opened even while the order would be refused."""
    displays = state.display_cache.get_displays(state.setup)
    return any(verb.name in display.list_menu_verbs(state.view) for display in displays)


class Offers(ListPage):
    screen_id = "orders"
    explanation = msg(
        "These are the scenario's orders. OK or SCENARIO opens one that is ready.\n"
        "For any other, the reason stands below the list."
    )

    def __init__(self, state: ConsoleState) -> None:
        super().__init__(state)
        self._refusals: dict[
            str, Text | None
        ] = {}  # by verb. They are slow to find, so they are cached
        self._refusals_snapshot_count = state.snapshot_count
        self._verbs = [verb for verb in list_offered_verbs(state.view) if _is_ours(state, verb)]
        ready = [index for index, verb in enumerate(self._verbs) if not self._get_refusal(verb)]
        # A charged system stays picked while it is refused, or OK would open another order.
        is_charged = state.view.is_full(SCENARIO) and not self._verbs[0].offer
        self.selected_index = ready[0] if ready and not is_charged else 0

    def get_title(self) -> Text:
        return msg("ORDERS")

    def get_rows(self) -> list[Row]:
        system = capitalize(self.state.view.get_system_name(SCENARIO))
        return [
            Row(
                verb.name,
                verb.offer or system,
                self._open_selected_order,
                "-" if self._get_refusal(verb) else "",
            )
            for verb in self._verbs
        ]

    def get_note(self, row: Row) -> Text:
        verb, state = self._verbs[self.selected_index], self.state
        gauge = self._find_unfilled_gauge(verb)
        if (
            gauge is not None
            and gauge == state.snapshot.requested_system
            and state.may_see_sheet(MATE, PLOT)
        ):
            return msg("{refusal}. We have asked for it", refusal=self._get_refusal(verb) or "")
        return self._get_refusal(verb) or ""

    def get_prompt(self, row: Row) -> "list[Line]":
        verb, action = self._verbs[self.selected_index], BLANK
        if not self._get_refusal(verb):
            action = Item("open", msg("OK: open"), keys.OK)
        elif _is_readable(self.state, verb):
            action = Item("open", msg("OK: read"), keys.OK)
        elif self._may_request_charge(verb):
            action = Item("request", msg("OK: ask for the gauge"), keys.OK)
        return [action, (offer_select(), offer_close()) if len(self._verbs) > 1 else offer_close()]

    def handle_key(self, key: int) -> bool:
        if key in (keys.OK, keys.SCENARIO):
            self._open_selected_order(1)
            return True
        return key in (keys.EAST, keys.WEST) or super().handle_key(key)

    def draw(self, canvas: Canvas) -> None:
        draw_known_chart(canvas, self.state)

    def close(self) -> None:
        self.state.navigation.dialog = None

    def _get_rules_refusal(self, verb: Verb) -> Text | None:
        if self._refusals_snapshot_count != self.state.snapshot_count:
            self._refusals, self._refusals_snapshot_count = {}, self.state.snapshot_count
        if verb.name not in self._refusals:
            self._refusals[verb.name] = get_moment_refusal(self.state.view, verb.name)
        return self._refusals[verb.name]

    def _get_refusal(self, verb: Verb) -> Text | None:
        """On paper, how full a gauge is stays the First Mate's knowledge."""
        reason = self._get_rules_refusal(verb)
        if (
            reason
            and self._find_unfilled_gauge(verb) is not None
            and not self.state.may_see_sheet(MATE, PLOT)
        ):
            return msg("Not charged. Ask the First Mate aloud")
        return reason

    def _find_unfilled_gauge(self, verb: Verb) -> int | None:
        """Return the gauge that an order is waiting for, if there is one."""
        view = self.state.view
        gauge = view.setup.verb_owners[verb.name].get_gauge(view, verb.name)
        if gauge is None or view.is_full(gauge) or not view.count_free_boxes(gauge):
            return None
        return gauge if self._get_rules_refusal(verb) else None

    def _may_request_charge(self, verb: Verb) -> bool:
        state, gauge = self.state, self._find_unfilled_gauge(verb)
        return (
            gauge is not None
            and gauge != state.snapshot.requested_system
            and may_request_charge(state, gauge)
        )

    def _open_selected_order(self, _direction: int) -> None:
        state, verb = self.state, self._verbs[self.selected_index]
        gauge, reason = self._find_unfilled_gauge(verb), self._get_refusal(verb)
        if gauge is not None and self._may_request_charge(verb):
            request_charge(state, gauge)
            self.close()
        elif reason and not _is_readable(state, verb):
            state.notifications.show_error(reason)
        elif not verb.page:
            start_aiming(state, SCENARIO)
        else:
            page = load_page(state.setup.get_page_path(verb.name), state, verb.name)
            if page.calls_stop:
                open_order_page(state, verb.system if verb.offer else SCENARIO, lambda: page)
            else:
                state.navigation.dialog = page
