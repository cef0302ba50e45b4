"""Pages back through the calls of a game. The hub has them, and sends one screen at a time."""

from ... import keys
from ...i18n import mark_verbatim, msg
from ...link.messages import NEWEST_CALLS
from ...link.reader import Reader
from ...link.unpacking import read_event
from ...rules.descriptions import describe_event
from ...table.snapshot import GAME
from ..state import ConsoleState
from ..ui.canvas import Canvas
from ..ui.content import BLANK, Item, ScreenContent
from ..ui.drawing import draw_known_chart
from ..ui.hints import offer_close
from ..ui.page import Page, get_key_heading
from ..ui.pagination import BODY_LINES


class HistoryPage(Page):
    screen_id = "history"
    explanation = msg(
        "These are the calls that both crews have heard, with the newest last.\n"
        "N shows older ones and S newer ones. BACK closes. The game goes on meanwhile."
    )

    def __init__(self, state: ConsoleState) -> None:
        super().__init__(state)
        self._game_key = state.game_key
        self._ends = [NEWEST_CALLS]  # of each screen from the newest to this one, as call indexes
        self._loaded: tuple[int, int] | None = None  # the request that `_calls` answers
        self._calls: list[list[str]] = []  # the lines of each
        self._start = self._first_index = self._count = 0

    @property
    def _has_game(self) -> bool:
        snapshot = self.state.link.snapshot
        has_game = snapshot is not None and snapshot.phase == GAME
        return has_game and self.state.game_key == self._game_key

    @property
    def _request(self) -> tuple[int, int]:
        """The end of the screen to show. The newest screen is outdated by each new event."""
        end = self._ends[-1]
        return end, self.state.snapshot.events_heard if end == NEWEST_CALLS else 0

    def advance_animation(self) -> bool:
        state = self.state
        if not self._has_game:
            state.navigation.menu = None
            return True
        if self._loaded == self._request or state.link.command:
            return False
        end, reader = self._ends[-1], Reader(state.snapshot.calls_page)
        if reader.data and reader.read_int(2) == end:
            self._read_page(reader)
            return True
        state.commands.send("recall", end & 0xFF, end >> 8)
        return False

    def _read_page(self, reader: Reader) -> None:
        """Keep the last of its calls that fit the screen whole."""
        state, calls = self.state, []
        end, self._first_index, self._count = [reader.read_int(2) for _ in range(3)]
        while reader.offset < len(reader.data):
            text = describe_event(read_event(reader), state.setup, state.snapshot.team)
            calls.append(state.layout.wrap_phrases(state.layout.format(text)))
        while len(calls) > 1 and sum(len(lines) for lines in calls) > BODY_LINES:
            del calls[0]
        self._calls, self._start, self._loaded = calls, end - len(calls), self._request

    def handle_key(self, key: int) -> bool:
        heading = get_key_heading(key)
        if key == keys.BACK:
            self.state.navigation.menu = None
        elif heading == keys.SOUTH and len(self._ends) > 1:
            self._ends.pop()
        elif heading == keys.NORTH and self._first_index < self._start < self._ends[-1]:
            self._ends.append(self._start)
        return key == keys.BACK or heading is not None

    def draw(self, canvas: Canvas) -> None:
        if self._has_game:
            draw_known_chart(canvas, self.state)

    def describe_screen(self) -> ScreenContent:
        body = [Item("call", mark_verbatim("\n".join(lines))) for lines in self._calls]
        has_older, has_newer = self._start > self._first_index, len(self._ends) > 1
        paging, badge = BLANK, ""
        if has_older and has_newer:
            paging = Item("page", msg("NS: page"), keys.NORTH, keys.SOUTH)
        elif has_older:
            paging = Item("page", msg("N: older"), keys.NORTH)
        elif has_newer:
            paging = Item("page", msg("S: newer"), keys.SOUTH)
        if body:
            badge = f"{self._start + len(body)}/{self._count}"
        elif self._loaded:
            body = [Item("no_calls", msg("No call yet."))]
        return ScreenContent(self.screen_id, msg("CALLS"), body, [(paging, offer_close())], badge)
