"""The Captain's chart."""

from ... import keys
from ...i18n import Text, capitalize, fill_template, join_texts, msg, msg_plural, msg_template
from ...loading import load
from ...rules.cells import format_cell
from ...rules.legality import get_moment_refusal, list_open_headings
from ...rules.names import SHORT_STATION_NAMES
from ...rules.sheets import MINE, SCENARIO, SYSTEMS, get_colour
from ...rules.state import View
from ...rules.verbs import get_verb
from ...table.options import GUIDED, PLOT
from ...table.seats import (
    CAPTAIN,
    ENGINEER,
    MATE,
    format_station_refusal,
    get_active_stations,
    get_allowed_stations,
    get_human_stations,
)
from ...table.snapshot import NO_REQUEST
from ...ticks import get_elapsed_ms
from ..ui.canvas import Canvas
from ..ui.content import BLANK, Item
from ..ui.drawing import EXPOSED, draw_captains_chart
from ..ui.hints import offer_steering
from ..ui.page import load_page
from ..ui.question import Question
from .breakdowns import find_repair_headings, get_damage_warning, list_repair_texts
from .station import StationPage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line

_AIM_GUARD_MS = 1500  # after aiming was refused, direction keys may still be meant for it
_SHORT_SYSTEM_NAMES = (
    msg("Mine"),
    msg("Torp"),
    msg("Drone"),
    msg("Sonar"),
    msg("Sil"),
    msg("Scen"),
)
_MAX_ADVICE_LINES = 2
_BELOW_DECK = 1 << MATE | 1 << ENGINEER


def describe_exposure(candidate_count: int) -> Item | None:
    """Say how well the enemy could locate the boat. It is known only at the guided level."""
    if not candidate_count:
        return None
    text = msg_plural("They know our cell!", "Enemy guess: 1 in {count}", candidate_count)
    return Item("exposure", text)


class CaptainPage(StationPage):
    screen_id = "captain"

    @property
    def explanation(self) -> Text:
        """It names only the keys that work at this pace and level of help."""
        state, view = self.state, self.state.view
        texts = [
            msg(
                "Find the enemy and sink it. N, S, E and W steer, never onto land, our route or "
                "our mines. The enemy hears each move."
            ),
            msg("A charged system's key begins aiming.")
            if state.holds_station(MATE) or not state.may_see_sheet(MATE, PLOT)
            else msg(
                "A charged system's key begins aiming. "
                "An uncharged one's asks the First Mate for it."
            ),
            msg(
                "SURFACE wipes the route and all breakdowns, but tells the enemy our sector. "
                "By itself it mends no damage."
            ),
        ]
        if state.snapshot.help == GUIDED:
            texts.append(
                msg(
                    "Enemy guess 1 in 9 means: by all that they have heard, we may be in any of 9 "
                    "cells. Silence hides us."
                )
            )
        if self._has_bots_below():
            texts.append(msg("STATION shows the gauges and what is broken."))
        if view.setup.real_time:
            texts.append(msg("With a system charged, STOP holds both boats for a moment."))
        else:
            texts.append(msg("After the move, OK ends our turn."))
        return join_texts("\n", texts + [msg("MENU has all the calls of this game.")])

    def handle_key(self, key: int) -> bool:
        state, view = self.state, self.state.view
        refused_ms = state.navigation.aim_refused_ms
        tried_to_aim = (
            refused_ms is not None and get_elapsed_ms(refused_ms, state.now_ms) < _AIM_GUARD_MS
        )
        if key <= keys.WEST and tried_to_aim:
            state.notifications.show_error(msg("Not aiming: press the system's key again"))
        elif key <= keys.WEST:  # a held key never steers
            state.commands.send_order("move", key)
        elif key == keys.SURFACE:
            self._confirm_surfacing()
        elif key == keys.STATION and self._has_bots_below() and not state.navigation.dialog:
            state.navigation.dialog = load_page("console.dialogs.boat.BoatPage", state)
        elif key == keys.OK and not view.setup.real_time:
            state.commands.send_order("end")
        elif key == keys.OK and view.public.surfaced[view.team]:
            state.commands.send_order("dive")
        else:
            return super().handle_key(key)
        return True

    def draw(self, canvas: Canvas) -> None:
        draw_captains_chart(canvas, self.state)

    def get_title(self) -> Text:
        boat = self.state.view.boat
        return msg("CAPTAIN {cell}", cell=format_cell(boat.at) if boat.route else "")

    def get_prompt(self) -> "list[Line]":
        status, hint = self.describe_status()
        lines = [status, self._describe_systems()]
        lines += self._list_advice() or [BLANK]
        return lines + [hint]

    def get_default_hint(self) -> Item:
        if self._has_bots_below():
            return Item("show_boat", msg("STATION: see the boat"), keys.STATION)
        return super().get_default_hint()

    def _has_bots_below(self) -> bool:
        """Return whether a bot keeps the gauges or the Engineer's sheet, and cannot be asked."""
        state = self.state
        human_stations = get_active_stations(get_human_stations(state.snapshot.seats), state.view)
        return state.holds_station(CAPTAIN) and human_stations & _BELOW_DECK != _BELOW_DECK

    def _list_advice(self) -> list[Item]:
        """Return the advice, in the one order of priority. Only urgent advice gets a second line.

        Urgent: certain damage, the mission, the other scenarios, and an enemy that is close to
        finding us. Otherwise: the scenarios' orders, or else the enemy's guess.
        """
        state, view = self.state, self.state.view
        advice = self._list_scenario_statuses()
        if not view.public.under_way:
            return advice[:_MAX_ADVICE_LINES]
        if state.may_see_sheet(ENGINEER, GUIDED) and not view.boat.has_pending_marks:
            warning = get_damage_warning(view)
            if warning:
                advice.insert(0, warning)
        exposure = describe_exposure(state.snapshot.exposure_count)
        if exposure and state.snapshot.exposure_count <= EXPOSED:
            advice.append(exposure)
        if advice:
            return advice[:_MAX_ADVICE_LINES]
        if view.setup.has_expansion and self._has_more_orders():
            return [Item("more_orders", msg("SCENARIO: more orders"), keys.SCENARIO)]
        return [exposure] if exposure else []

    def _list_scenario_statuses(self) -> list[Item]:
        view = self.state.view
        statuses: list[Item] = []
        if view.setup.has_expansion and view.boat.route:
            for display in reversed(self.state.display_cache.get_displays(view.setup)):
                status = display.status(view)
                if status and display.scenario.is_mission:
                    statuses.insert(0, Item("mission_status", status))
                elif status:
                    statuses.append(Item("scenario_status", status))
        return statuses

    def _has_more_orders(self) -> bool:
        state, view = self.state, self.state.view
        for scenario in view.setup.scenarios:
            for verb in scenario.declaration.verbs:
                is_open = verb.offer and not get_moment_refusal(view, verb.name)
                if is_open and state.stations & get_allowed_stations(
                    verb.name, view, state.snapshot.detector
                ):
                    return True
        return False

    def describe_status(self) -> "tuple[Line, Line]":
        """Say what is expected of the Captain now, and offer the keys for it."""
        view, standstill = self.state.view, self.describe_standstill()
        boat = view.boat
        if not self.state.holds_station(CAPTAIN):
            return standstill or Item("under_way", msg("Under way")), self.get_idle_hint()
        if not get_moment_refusal(view, "dive"):
            return Item("may_dive", msg("Ready to dive!")), Item("dive", msg("OK: Dive!"), keys.OK)
        if view.public.stopping_team == view.team and view.public.answering_team is None:
            return standstill or BLANK, Item("resume", msg("A system key, or BACK"), keys.BACK)
        if standstill:
            return standstill, self.get_idle_hint()
        if boat.has_pending_marks:
            names = [SHORT_STATION_NAMES[MATE]] if boat.pending_boxes else []
            if boat.symbol_choices:
                names.append(SHORT_STATION_NAMES[ENGINEER])
            text = msg("Wait: {stations}", stations=join_texts(", ", names))
            return Item("await_marks", text), self.get_idle_hint()
        if view.public.moved:
            hint = Item("end_turn", msg("OK: end turn"), keys.OK)
            if self._may_use_system():
                return Item("may_use_system", msg("A system, or end turn")), hint
            return Item("move_made", msg("Our move is made")), hint
        headings, hint = list_open_headings(view), Item("surface", msg("SURFACE"), keys.SURFACE)
        if headings:
            return Item("our_move", msg("Your move, Captain")), (offer_steering(headings), hint)
        if boat.mines:
            hint = Item("surface", msg("SURFACE, or MINE"), keys.SURFACE, keys.MINE)
        return Item("must_surface", msg("BLACKOUT! No way on")), hint

    def _may_use_system(self) -> bool:
        """Return whether a system would work now, as far as the level of help lets us know."""
        state, view = self.state, self.state.view
        if not state.may_see_sheet(MATE, PLOT):
            return True
        sees_breakdowns = state.may_see_sheet(ENGINEER, GUIDED)
        for verb in view.setup.verbs:
            system, owner = _find_system(view, verb), view.setup.verb_owners.get(verb)
            if system is None:
                is_usable = owner is not None and owner.get_gauge(view, verb) is not None
            else:
                is_usable = not (sees_breakdowns and view.is_broken(system))
            if is_usable and not get_moment_refusal(view, verb):
                return True
        return False

    def _describe_systems(self) -> "Line":
        """List those that are ready, or else name the one that is nearest to being so."""
        state, view = self.state, self.state.view
        if not state.may_see_sheet(MATE, PLOT):
            return BLANK
        sees_breakdowns = state.may_see_sheet(ENGINEER, GUIDED)
        full = [system for system in range(len(SYSTEMS)) if view.is_full(system)]
        ready = [system for system in full if not (sees_breakdowns and view.is_broken(system))]
        if ready:
            return _describe_ready_systems(view, ready)
        return _describe_broken_system(view, full[0]) if full else self._describe_charging()

    def _describe_charging(self) -> "Line":
        view, system = self.state.view, self.state.snapshot.requested_system
        gauges, template = view.boat.gauges, msg_template("Asked for {system}")
        if system == NO_REQUEST:
            started = [
                (view.boxes[index] - level, index) for index, level in enumerate(gauges) if level
            ]
            if not started:
                return Item("charging", msg("No system is charged"))
            (_, system), template = min(started), msg_template("Charging {system}")
        name = view.get_system_name(system)
        item = Item("charging", fill_template(template, system=name))
        item.with_shorter_texts(msg("Next: {system}", system=name))
        return item, Item("charge_level", f"{gauges[system]}/{view.boxes[system]}")

    def _confirm_surfacing(self) -> None:
        state, view = self.state, self.state.view
        reason = get_moment_refusal(view, "surface")
        if not state.holds_station(CAPTAIN):
            reason = format_station_refusal(1 << CAPTAIN)
        if reason:
            state.notifications.show_error(reason)
            return
        text = load("console.harm").describe_surfacing(state)
        state.navigation.dialog = Question(
            state,
            "confirm_surface",
            msg("SURFACE?"),
            text,
            lambda: state.commands.send_order("surface", closes_dialog=True),
            lambda: get_moment_refusal(state.view, "surface"),
        )


def _find_system(view: View, verb: str) -> int | None:
    """Return the system that must be working for `verb`, if any."""
    if verb in SYSTEMS:
        return SYSTEMS.index(verb)
    if view.system and verb == view.system.verb:
        return SCENARIO
    if verb in view.setup.verb_owners:
        return get_verb(verb).system
    return MINE if verb == "detonate" else None


def _get_short_name(view: View, system: int) -> Text:
    return (
        capitalize(view.get_system_name(system))
        if system == SCENARIO
        else _SHORT_SYSTEM_NAMES[system]
    )


def _describe_ready_systems(view: View, ready: list[int]) -> Item:
    names = join_texts(" ", [capitalize(view.get_system_name(system)) for system in ready])
    item = Item("ready_systems", msg("Ready: {systems}", systems=names)).with_value(ready)
    short_names = join_texts(" ", [_get_short_name(view, system) for system in ready])
    shortest_names = join_texts(" ", [_SHORT_SYSTEM_NAMES[system] for system in ready])
    others = [system for system, boxes in enumerate(view.boxes) if boxes and system not in ready]
    summary = msg("Ready: all systems")
    if others:
        summary = msg("Ready: all but {system}", system=_SHORT_SYSTEM_NAMES[others[0]])
    return item.with_shorter_texts(
        msg("Ready: {systems}", systems=short_names), short_names, shortest_names, summary
    )


def _describe_broken_system(view: View, system: int) -> Item:
    template = msg_template("{system} broken: {repair}")
    headings = find_repair_headings(view, get_colour(system))
    name, repairs = capitalize(view.get_system_name(system)), list_repair_texts(headings)
    choices = [(name, repair) for repair in repairs[:2]]
    choices += [(_SHORT_SYSTEM_NAMES[system], repair) for repair in repairs]
    texts = [fill_template(template, system=label, repair=repair) for label, repair in choices]
    return Item("broken_system", texts[0]).with_shorter_texts(*texts[1:]).with_value(headings)
