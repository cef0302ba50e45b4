"""What the MENU key opens."""

from ... import keys
from ...i18n import Text, msg
from ...loading import import_temporarily, load
from ...rules.verbs import CAPTAIN, get_verb
from ...table.snapshot import GAME, NO_CLOCK
from ..lobby.crew import get_station_rows
from ..state import ConsoleState
from ..ui import palette
from ..ui.canvas import Canvas
from ..ui.content import BLANK, Item, Row, ScreenContent
from ..ui.drawing import draw_emblem
from ..ui.hints import offer_choose, offer_close, offer_select
from ..ui.page import RADIO_AID_PAGE, TRAINING_PAGE, ListPage, load_page, open_large_page
from ..ui.question import confirm_command, confirm_ending_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..ui.content import Line

_BRIEFING_PAGE = "console.scenario.briefing.Briefing"
_HISTORY_PAGE = "console.dialogs.history.HistoryPage"
_SETTINGS_PAGE = "console.settings.page.SettingsPage"
_SELF_TEST_PAGE = "console.settings.selftest.SelfTest"


class Menu(ListPage):
    screen_id = "menu"
    explanation = msg(
        "N and S pick a row, OK chooses it, and BACK closes. A game goes on unless you pause it.\n"
        "In a game, a station's row takes that station, or gives yours to a bot.\n"
        "Concede gives the other crew the win. Against bots, in turns, you can take back a turn.\n"
        "Hold MENU on any screen to have it explained, as now."
    )

    def __init__(self, state: ConsoleState, explain: "Callable[[], None]") -> None:
        super().__init__(state)
        self._explain_page = explain

    def get_title(self) -> Text:
        snapshot = self.state.link.snapshot
        return msg("MENU: practice") if snapshot and snapshot.is_practice else msg("MENU")

    def describe_screen(self) -> ScreenContent:
        content, snapshot = super().describe_screen(), self.state.link.snapshot
        if snapshot and snapshot.game_left_s != NO_CLOCK:
            clocks = load("console.ui.clocks")
            content.badge = clocks.format_minutes_and_seconds(snapshot.game_left_s)
        return content

    def get_rows(self) -> list[Row]:
        state, snapshot = self.state, self.state.link.snapshot
        rows = []
        if snapshot and snapshot.phase == GAME and not state.seat.needs_admission:
            if state.notifications.has_admission_request:
                rows.append(Row("admit", msg("Admit a console"), self._confirm_admission))
            if state.view.public.winner is None:
                label = msg("Play on") if snapshot.paused else msg("Pause")
                rows += [Row("pause", label, self._toggle_pause)] + self._get_scenario_rows()
            if snapshot.can_take_back and state.seat.stations:
                rows.append(Row("take_back", msg("Take back our turn"), self._confirm_taking_back))
            rows.append(self._make_page_row("history", msg("All calls"), _HISTORY_PAGE))
            rows += get_station_rows(state)
            if state.view.public.winner is None and state.holds_station(CAPTAIN):
                rows.append(Row("concede", msg("Concede"), self._confirm_conceding))
            rows.append(Row("end_game", msg("End the game"), self._confirm_ending))
        if not state.is_playing:
            rows += [
                Row("training", msg("Training"), lambda _: open_large_page(state, TRAINING_PAGE)),
                Row(
                    "radio_aid", msg("Radio aid"), lambda _: open_large_page(state, RADIO_AID_PAGE)
                ),
                Row("uboat", msg("U-Boat Solitaire"), lambda _: state.navigation.open_uboat()),
            ]
        # It comes second, so that MENU and OK pause the game.
        rows.insert(1, Row("explain", msg("Explain"), self._open_explanation, msg("hold MENU")))
        rows.append(self._make_page_row("settings", msg("Settings"), _SETTINGS_PAGE))
        if not state.browser:
            rows.append(self._make_page_row("self_test", msg("Self-test"), _SELF_TEST_PAGE))
        return rows + [Row("close", msg("Close"), lambda _: self.close())]

    def _get_scenario_rows(self) -> list[Row]:
        state = self.state
        rows = []
        if state.setup.has_briefing:
            rows.append(self._make_page_row("briefing", msg("Briefing"), _BRIEFING_PAGE))
        if state.view.public.under_way:
            for display in state.display_cache.get_displays(state.setup):
                rows += [self._make_order_row(verb) for verb in display.list_menu_verbs(state.view)]
        return rows

    def get_prompt(self, row: Row) -> "list[Line]":
        close = offer_close()
        if self.state.link.snapshot and self.state.navigation.awaited_station is not None:
            close = Item("close", msg("BACK: your crew waits"), keys.BACK)
        return [(offer_select(), BLANK if row.is_fixed else offer_choose()), close]

    def get_note(self, row: Row) -> Text:
        snapshot = self.state.link.snapshot
        return self.state.notifications.announcement or (snapshot.notice if snapshot else "")

    def draw(self, canvas: Canvas) -> None:
        draw_emblem(canvas, palette.DIM)

    def _make_page_row(self, row_id: str, label: Text, path: str) -> Row:
        def open_page(_direction: int) -> None:
            self.state.navigation.menu = load_page(path, self.state)

        return Row(row_id, label, open_page)

    def _make_order_row(self, verb: str) -> Row:
        def open_page(_direction: int) -> None:
            self.state.navigation.menu = None
            self.state.navigation.dialog = load_page(
                self.state.setup.get_page_path(verb), self.state, verb
            )

        return Row(verb, get_verb(verb).offer, open_page)

    def _open_explanation(self, _direction: int) -> None:
        self.close()
        self._explain_page()

    def _toggle_pause(self, _direction: int) -> None:
        self.close()
        self.state.commands.send("pause", int(not self.state.snapshot.paused))

    def _confirm_ending(self, _direction: int) -> None:
        confirm_ending_game(self.state, "quit")

    def _confirm_conceding(self, _direction: int) -> None:
        import_temporarily("console.dialogs.game_control").confirm_conceding(self.state)

    def _confirm_taking_back(self, _direction: int) -> None:
        import_temporarily("console.dialogs.game_control").confirm_taking_back(self.state)

    def _confirm_admission(self, _direction: int) -> None:
        text = msg("A console from the other team asks to join. It will see our secrets.")
        confirm_command(self.state, "confirm_admit", msg("LET THEM IN?"), text, "admit")
