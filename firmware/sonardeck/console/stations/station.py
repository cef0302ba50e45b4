"""What the four stations' pages have in common."""

from ... import keys
from ...i18n import msg, msg_plural
from ...rules.legality import list_open_headings
from ...rules.names import SHORT_STATION_NAMES
from ...rules.state import COMPARTMENTS
from ...table.seats import get_allowed_stations, get_securing_station, list_stations
from ..ui.content import Item
from ..ui.page import GamePage
from .calls import call_system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line


class StationPage(GamePage):
    """A system key works at any station's page, if this console holds the station that calls it."""

    def handle_key(self, key: int) -> bool:
        state = self.state
        if key == keys.STATION:
            state.navigation.show_next_station(state.stations)
        elif keys.MINE <= key <= keys.SCENARIO:
            call_system(state, key - keys.MINE)
        elif key == keys.BACK and state.view.public.stopping_team == state.view.team:
            state.commands.send_order("resume")
        else:
            return False
        return True

    def describe_standstill(self) -> "Line | None":
        """Say why the crew cannot sail on, if it cannot."""
        view = self.state.view
        public, team = view.public, view.team
        if not public.under_way:
            return Item("await_dive", msg("Waiting for the dive"))
        if view.boat.pending_verbs or (
            public.answering_team is not None and public.required_verb != "answer"
        ):
            return Item("await_choice", msg("Waiting for a choice"))
        if public.answering_team == team:
            return Item("await_answer", msg("Captain must answer"))
        if public.answering_team is not None:
            return Item("await_enemy_answer", msg("Sonar: listening..."))
        if public.stopping_team is not None:
            return self.describe_stop()
        if view.boat.unsecured and self.state.holds_station(get_securing_station(view)):
            number = COMPARTMENTS + 1 - view.boat.unsecured
            text = msg("Crew secures {number} of {total}", number=number, total=COMPARTMENTS)
            return Item("await_securing", text)
        if view.boat.unsecured:
            station = SHORT_STATION_NAMES[get_securing_station(view)]
            return Item("await_securing", msg("Securing: {station}", station=station))
        if public.to_play not in (None, team):
            text = msg_plural(
                "The enemy's turn", "The enemy has {count} turns", public.turns_left or 1
            )
            return Item("enemy_turn", text)
        return Item("await_dive", msg("Captain to dive")) if public.surfaced[team] else None

    def describe_idle_status(self) -> "Line":
        """Say what the boat is waiting for, to a station that has nothing to do."""
        view, standstill = self.state.view, self.describe_standstill()
        if standstill:
            return standstill
        if view.boat.pending_boxes:
            return Item("await_marks", msg("Wait for the Mate"))
        if view.boat.has_pending_marks:
            return Item("await_marks", msg("Wait for the Engineer"))
        if view.public.moved:
            return Item("await_captain", msg("Captain to end turn"))
        if list_open_headings(view):
            return Item("await_captain", msg("Wait for a heading"))
        return Item("await_captain", msg("Captain to surface"))

    def get_idle_hint(self) -> Item:
        """Return the key that is worth offering when the station has nothing to do."""
        state, public = self.state, self.state.view.public
        may_resume = state.stations & get_allowed_stations(
            "resume", state.view, state.snapshot.detector
        )
        if may_resume and public.stopping_team == state.view.team and public.answering_team is None:
            return Item("resume", msg("BACK: play on"), keys.BACK)
        if state.notifications.has_admission_request:
            return Item("admit", msg("MENU: admit a console"), keys.MENU)
        return self.get_default_hint()

    def get_default_hint(self) -> Item:
        if len(list_stations(self.state.stations)) == 1:
            return Item("pause", msg("MENU: pause"), keys.MENU)
        return Item("next_station", msg("STATION: next sheet"), keys.STATION)
