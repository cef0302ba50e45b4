"""The aid's main page: each key enters a call."""

from ... import keys
from ...i18n import Text, join_texts, msg
from ...rules.cells import WIDTH
from ...rules.names import COMPASS_LETTERS
from ..ui import palette
from ..ui.canvas import BOTTOM_ROW, Canvas
from ..ui.content import BLANK, Item, ScreenContent, describe_text_screen
from ..ui.drawing import SPARE
from ..ui.news import News, NewsItem
from ..ui.page import Page, load_page
from .aid import Aid
from .call_keys import begin_call
from .call_list import CallList
from .questions import offer_heading_keys
from .scenario_calls import list_scenario_entries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line

_HEARD = 7  # headings, which fill a line
_MISFIT_LEGEND = ((palette.BLINKING | palette.RED, msg("nothing fits the calls")),)
_BOTTOM_ROW_PIXELS = ((1 << SPARE) - 1) << SPARE * WIDTH


class Listening(Page):
    screen_id = "aid"
    explanation = msg(
        "Enter each call of the game on paper, and the chart shows where the enemy may be.\n"
        "N, S, E and W are the enemy's headings. SILENCE and SURFACE are the enemy's too.\n"
        "MINE and TORPEDO are for either crew's. SCENARIO is for a chart's own calls.\n"
        "DRONE and SONAR are for the enemy's answers to ours.\n"
        "STATION hides or shows where its mines may be.\n"
        "BACK undoes the last call, and OK puts it back. Each call is saved at once.\n"
        "STOP lists the calls, so that you can correct any of them.\n"
        "If nothing fits, correct the wrong call. If you cannot find it, OK searches afresh."
    )

    def __init__(self, aid: Aid) -> None:
        super().__init__(aid.state)
        self.aid = aid
        self._shows_mines = True
        self._has_scenario_calls = bool(list_scenario_entries(aid))

    def accepts_repeated_key(self, key: int) -> bool:
        """Undo and redo repeat. A second tap of the BACK that closed a question undoes nothing."""
        return key in (keys.BACK, keys.OK) and bool(self.aid.undone)

    def handle_key(self, key: int) -> bool:
        aid, state = self.aid, self.state
        if key == keys.STOP and aid.last:
            state.navigation.menu = CallList(aid, self)
        elif key == keys.BACK and aid.last:
            aid.undo()
        elif key == keys.BACK:
            state.notifications.show_error(msg("No call to undo. MENU leaves"))
        elif key == keys.OK and aid.search.misfit_offset is not None:
            aid.restart_search(aid.search.misfit_offset)
        elif key == keys.OK and aid.undone:
            aid.redo()
        elif key == keys.STATION:
            self._shows_mines = not self._shows_mines
        elif key == keys.MENU:
            state.navigation.menu = load_page("console.radio_aid.start.AidMenu", state, self)
        else:
            begin_call(key, aid, self, aid.add)
        return True

    def advance_animation(self) -> bool:
        return self.aid.advance_search()

    def draw(self, canvas: Canvas) -> None:
        self.aid.draw(canvas, self._shows_mines)
        if self.aid.search.misfit_offset is not None:
            canvas.add_legend(_MISFIT_LEGEND, BOTTOM_ROW)
            canvas.fill_pixels(_BOTTOM_ROW_PIXELS, palette.RED, blinking=True)

    def describe_screen(self) -> ScreenContent:
        aid = self.aid
        undo = Item("undo", msg("BACK: undo"), keys.BACK)
        last_line = undo, Item("list", msg("STOP: list"), keys.STOP)
        if aid.search.misfit_offset is not None:
            text = self._describe_misfit(aid.search.misfit_offset)
            restart = Item("search_afresh", msg("OK: search afresh"), keys.OK)
            return describe_text_screen("aid_misfit", msg("NOTHING FITS"), text, last_line, restart)
        menu = Item("menu", msg("MENU"), keys.MENU)
        if aid.undone:
            last_line = undo if aid.last else menu, Item("redo", msg("OK: redo"), keys.OK)
        elif not aid.last:
            last_line = BLANK, menu
        prompt: list[Line] = [
            offer_heading_keys(),
            Item("calls", msg("SILENCE SURFACE MINE"), keys.SILENCE, keys.SURFACE, keys.MINE),
            Item("calls", msg("TORPEDO DRONE SONAR"), keys.TORPEDO, keys.DRONE, keys.SONAR),
            last_line,
        ]
        hint = self._get_extra_hint()
        if hint:
            prompt.insert(0, hint)
        content = ScreenContent(self.screen_id, msg("RADIO AID"), (), prompt, aid.get_status_text())
        content.news = News()
        content.news.brief_item = self._describe_last_call()
        return content

    def _describe_misfit(self, misfit: int) -> Text:
        call = self.aid.describe_call(self.aid.log.get_call(misfit))
        text = msg("{call}. Was this call misheard, or one before it?", call=call)
        later_count = sum(1 for offset in self.aid.log.iterate_offsets() if offset > misfit)
        if not later_count:
            return text
        return join_texts(" ", (text, msg("Calls since: {number}.", number=later_count)))

    def _describe_last_call(self) -> NewsItem:
        aid, now_ms = self.aid, self.state.now_ms
        if aid.undone:
            return NewsItem(
                "undo", msg("Undid {call}", call=aid.describe_call(aid.undone[-1])), now_ms
            )
        if not aid.last:
            return NewsItem("start", msg("Enter what the enemy calls."), now_ms)
        item = NewsItem(aid.last.kind, aid.describe_call(aid.last), now_ms)
        if aid.last.kind == "heading":  # so that a repeat shows
            letters = [COMPASS_LETTERS[heading] for heading in aid.search.leg_headings[-_HEARD:]]
            item.add_sequel(msg("Heard: {headings}", headings=join_texts(" ", letters)))
        return item

    def _get_extra_hint(self) -> Item | None:
        if self.aid.search.mines:
            text = msg("STATION: hide mines") if self._shows_mines else msg("STATION: show mines")
            return Item("toggle_mines", text, keys.STATION)
        if self._has_scenario_calls:
            return Item("calls", msg("SCENARIO: other calls"), keys.SCENARIO)
        return None
