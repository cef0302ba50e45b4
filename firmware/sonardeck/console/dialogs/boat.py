"""The gauges and the breakdowns, for a Captain whose crew are bots and cannot be asked."""

from ... import keys
from ...i18n import Text, msg
from ...rules.cells import format_cell
from ...rules.legality import get_moment_refusal
from ...rules.sheets import SYSTEMS, get_colour
from ...table.options import GUIDED, PLOT
from ...table.seats import ENGINEER, MATE, list_stations
from ..stations.breakdowns import find_repair_headings, get_damage_warning, list_repair_texts
from ..stations.captain import CaptainPage, describe_exposure
from ..stations.mate import describe_gauges
from ..ui.content import BLANK, Item, ScreenContent
from ..ui.oled import LINES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line

_BODY_LINES = LINES - 2  # between the title and the keys
_SYSTEMS_BY_COLOUR = (msg("Mine+torpedo"), msg("Drone+sonar"), msg("Silence"))


class BoatPage(CaptainPage):
    """The Captain's chart stays lit and its keys go on working. Only the OLED changes."""

    screen_id = "boat"
    explanation = msg(
        "Each gauge shows its boxes charged, out of those it needs.\n"
        "A broken system mends when its circuit is full. Go 2N 1E means that this "
        "takes two moves north and one east, in any order.\n"
        "A part outside the circuits mends only by surfacing.\n"
        "You can steer and fire from here. STATION goes back to the news."
    )

    def handle_key(self, key: int) -> bool:
        state = self.state
        if key == keys.STATION:
            state.navigation.dialog = None
            if len(list_stations(state.stations)) > 1:
                state.navigation.show_next_station(state.stations)
        elif key == keys.BACK and state.view.public.stopping_team != state.view.team:
            state.navigation.dialog = None
        else:
            return super().handle_key(key)
        return True

    def get_title(self) -> Text:
        return msg("OUR BOAT {cell}", cell=format_cell(self.state.view.boat.at))

    def describe_screen(self) -> ScreenContent:
        state = self.state
        body: list[Line] = [Item("hidden_gauges", msg("Gauges: ask the Mate"))]
        if state.may_see_sheet(MATE, PLOT):
            body = describe_gauges(state.view)
        body += self._describe_breakdowns()
        if len(body) > _BODY_LINES:
            return self.describe_without_news(body, [])
        status, hint = self.describe_status()
        extra_lines = [status, describe_exposure(state.snapshot.exposure_count) or BLANK]
        body += extra_lines[: _BODY_LINES - len(body)]
        return self.describe_without_news(body, [self._add_exit_hint(hint)])

    def _add_exit_hint(self, hint: "Line") -> "Line":
        """Offer the Captain's keys, if the game awaits one, and the key that leaves this page."""
        view = self.state.view
        is_awaited = not get_moment_refusal(view, "end" if view.public.moved else "dive")
        if is_awaited or not get_moment_refusal(view, "move"):
            action = hint if isinstance(hint, Item) else hint[0]
            return action, Item("close", msg("STATION"), keys.STATION)
        return Item("close", msg("STATION: go back"), keys.STATION)

    def _describe_breakdowns(self) -> "list[Line]":
        view = self.state.view
        if not self.state.may_see_sheet(ENGINEER, GUIDED):
            return [Item("hidden_breakdowns", msg("Broken: ask Engineer"))]
        broken = {get_colour(system) for system in range(len(SYSTEMS)) if view.is_broken(system)}
        if not broken:
            return [get_damage_warning(view) or Item("breakdowns", msg("Nothing is broken"))]
        lines: list[Line] = [
            (Item("breakdowns", msg("Broken")).as_alert(), Item("repairs", msg("To mend it")))
        ]
        for colour in sorted(broken):
            repairs = list_repair_texts(find_repair_headings(view, colour))
            repair = Item("repair", repairs[0]).with_shorter_texts(*repairs[1:])
            lines.append((Item("broken_systems", _SYSTEMS_BY_COLOUR[colour]), repair))
        return lines
