"""The Captain's choice of a starting cell."""

from ... import keys
from ...i18n import Text, msg
from ...rules.cells import format_cell, get_cell, pack_members
from ...rules.legality import get_refusal
from ...rules.orders import Order
from ..state import ConsoleState
from ..ui.canvas import Canvas
from ..ui.content import Item
from ..ui.drawing import draw_current_chart, draw_cursor
from ..ui.hints import DIRECTION_KEYS
from ..ui.page import GamePage, get_key_heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line


class StartPage(GamePage):
    screen_id = "start"
    explanation = msg(
        "Choose where our boat starts, in secret.\n"
        "N, S, E and W move the cursor, and OK dives there. Open water leaves the most ways to go."
    )

    def __init__(self, state: ConsoleState) -> None:
        super().__init__(state)
        chart = state.setup.chart
        middle = get_cell(chart.size // 2, chart.size // 2)
        sea_after_middle = chart.sea >> middle << middle
        self._cursor = pack_members(sea_after_middle or chart.sea)[0]

    def handle_key(self, key: int) -> bool:
        heading = get_key_heading(key)
        if heading is not None:
            self._cursor = self.move_cursor(self._cursor, heading)
        elif key == keys.OK:
            self.state.commands.send_order("start", self._cursor)
        else:
            return False
        return True

    def handle_tap(self, pixel: int) -> None:
        if self.state.setup.chart.contains(pixel):
            self._cursor = pixel

    def draw(self, canvas: Canvas) -> None:
        draw_current_chart(canvas, self.state)
        draw_cursor(canvas, self._cursor)

    def get_title(self) -> Text:
        return msg("CAPTAIN")

    def get_prompt(self) -> "list[Line]":
        view, cell = self.state.view, format_cell(self._cursor)
        text, hint = msg("Start at {cell}", cell=cell), Item("dive", msg("OK: Dive!"), keys.OK)
        if get_refusal(view, Order(view.team, "start", self._cursor)):
            text = msg("Start at {cell} (no room)", cell=cell)
            if view.setup.chart.is_island(self._cursor):
                text = msg("Start at {cell} (island)", cell=cell)
            hint = Item("illegal", msg("Find open water"))
        return [
            Item("question", msg("Where do we start?")),
            Item("cursor", text).with_value(self._cursor),
            Item("move_cursor", msg("NSEW: move cursor"), *DIRECTION_KEYS),
            hint,
        ]
