"""Sharing out the stations and choosing the set-up."""

from ... import keys
from ...i18n import Text, join_texts, msg
from ...loading import has_free_heap
from ...rules.setup import has_own_system
from ...scenarios.registry import EXPANSION
from ...table import options
from ...table.options import SYSTEM_OPTIONS, get_option_value
from ..state import ConsoleState
from ..ui import palette
from ..ui.canvas import BOTTOM_ROW, Canvas
from ..ui.content import BLANK, Item, Row, ScreenContent
from ..ui.drawing import SPARE, draw_chart
from ..ui.page import ListPage, Page, load_page
from .crew import describe_absence, describe_readiness, get_seat_badge, get_station_rows
from .option_row import create_option_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line

_DRAGON_PAGE_OPTIONS = (options.CAMPAIGN,) + SYSTEM_OPTIONS
# The options that share a paragraph of the explanation. Any other has one of its own.
_HELP_GROUPS = (
    (options.PACE, options.BOTS),
    (options.GOAL, options.RULES),
    (options.CALLS, options.DETECTOR),
    (options.TURN_CLOCK, options.GAME_CLOCK),
)
_FREE_TO_PLAY_BYTES = 20_000  # the rules are loaded by now, but not the pages of the game
_LOCKED = msg("You are ready. Press BACK first to change anything")
_LEGEND = (
    (palette.DIM, msg("a player")),
    ((palette.BLUE, palette.YELLOW), msg("a player who is ready")),
)


class LobbyPage(ListPage):
    screen_id = "lobby"

    def __init__(self, state: ConsoleState) -> None:
        super().__init__(state)
        self._options = [
            option
            for option in options.iterate_base_options()
            if option.code not in _DRAGON_PAGE_OPTIONS
        ]

    @property
    def explanation(self) -> Text:
        help_by_code = {option.code: option.help_text for option in self._options}
        groups = [[help_by_code.pop(code) for code in group] for group in _HELP_GROUPS]
        groups[0].insert(0, msg("Dragon opens the expansion."))
        groups += [[text] for _, text in sorted(help_by_code.items()) if text]
        opening = msg(
            "The panel shows the chart: green is land. "
            "The bottom row has a light for each player.\n"
            "N and S pick a row, E and W change it. The first four rows say who holds each station."
        )
        closing = msg(
            "OK says you are ready. When all are, TORPEDO starts a countdown, "
            "which anyone can stop.\n"
            "Any change makes everyone unready again. BACK leaves the crew."
        )
        return join_texts(
            "\n", [opening] + [join_texts(" ", group) for group in groups] + [closing]
        )

    def handle_opening(self, previous_page: Page) -> None:
        """After a campaign's mission come its score, the new cards and any side mission."""
        if self.state.snapshot.campaign and previous_page.shows_result:
            self._open_expansion()

    def get_title(self) -> Text:
        if not self.state.seat.ready:
            return msg("LOBBY")
        return msg("READY") if self.state.snapshot.awaited_players else msg("ALL READY")

    def describe_screen(self) -> ScreenContent:
        content = super().describe_screen()
        content.badge = get_seat_badge(self.state)
        return content

    def get_rows(self) -> list[Row]:
        setup = self.state.setup
        hidden = [options.FIRST, options.TURN_CLOCK] if setup.real_time else []
        if setup.captain_detects:
            hidden.append(options.DETECTOR)
        shown = [option for option in self._options if option.code not in hidden]
        rows = [create_option_row(self.state, option) for option in shown]
        rows[0].is_fixed = bool(self.state.snapshot.campaign)  # a campaign sets the chart
        is_on = setup.mission or setup.extra_lines != options.get_user_data_lines(setup)
        value = msg("On >") if is_on else msg("Off >")
        rows.insert(1, Row("dragon", msg("Dragon"), self._open_expansion, value))
        return get_station_rows(self.state) + rows

    def _open_expansion(self, _direction: int = 1) -> None:
        self.state.navigation.menu = load_page(EXPANSION + ".pages.DragonPage", self.state)

    def get_note(self, row: Row) -> Text:
        state = self.state
        if state.notifications.announcement:
            return state.notifications.announcement
        if state.seat.ready and not state.seat.stations:
            return msg("You hold no station, and will only watch")
        if state.seat.ready:
            return describe_absence(state.snapshot)
        return state.snapshot.notice or self._unplayed_system()

    def _unplayed_system(self) -> Text:
        """The choice of a special system outlasts a chart that cannot take it."""
        chosen_options = self.state.snapshot.options
        names = [
            get_option_value(chosen_options, option)
            for option in SYSTEM_OPTIONS
            if chosen_options[option]
        ]
        if names and has_own_system(self.state.setup.chart):
            return msg(
                "No {system}: this chart has its own scenario system", system=names[0].upper()
            )
        return ""

    def get_prompt(self, row: Row) -> "list[Line]":
        state = self.state
        if not state.seat.ready:
            ready = Item("ready", msg("OK: ready"), keys.OK) if self._is_game_playable() else BLANK
            return [describe_readiness(state), (self.offer_setting_keys(row), ready)]
        cancel = Item("not_ready", msg("BACK: not ready"), keys.BACK)
        if state.snapshot.awaited_players:
            return [describe_readiness(state), cancel]
        return [Item("start", msg("TORPEDO: start game"), keys.TORPEDO), cancel]

    def _is_game_playable(self) -> bool:
        standing = self.state.snapshot.campaign
        return not standing or standing[options.PLAYABLE] != 0

    def change_selected_row(self, direction: int) -> None:
        if self.state.seat.ready:
            self.state.notifications.show_error(_LOCKED)
        else:
            super().change_selected_row(direction)

    def handle_key(self, key: int) -> bool:
        state, snapshot = self.state, self.state.snapshot
        if key == keys.OK and not self._is_game_playable():
            reason = snapshot.notice or msg("No mission is left in this slot: see Dragon")
            state.notifications.show_error(reason)
        elif key == keys.OK and not has_free_heap(_FREE_TO_PLAY_BYTES):
            state.notifications.show_error(
                msg("Too little memory here for this game. Choose a smaller one")
            )
        elif key == keys.OK:
            state.commands.send("ready", 1)
        elif key == keys.TORPEDO:
            state.commands.send("start")
        elif key == keys.SCENARIO and state.seat.ready:
            state.notifications.show_error(_LOCKED)
        elif key == keys.SCENARIO:
            self._open_expansion()
        elif key == keys.BACK and state.seat.ready:
            state.commands.send("ready", 0)
        elif key == keys.BACK:
            state.navigation.is_watching = False
            state.commands.send("leave")
        else:
            return super().handle_key(key)
        return True

    def draw(self, canvas: Canvas) -> None:
        snapshot = self.state.snapshot
        draw_chart(canvas, self.state.display_cache, self.state.setup)
        canvas.add_legend(_LEGEND, BOTTOM_ROW)
        for team, column in ((0, 0), (1, SPARE - snapshot.crews[1])):
            canvas.draw_box(column, SPARE, snapshot.crews[team], 1, palette.DIM)
            canvas.draw_box(column, SPARE, snapshot.ready[team], 1, palette.TEAMS[team])
