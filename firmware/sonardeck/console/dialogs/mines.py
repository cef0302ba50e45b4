"""What MINE opens when a mine is laid and the gauge is not full, as it could mean either."""

from ... import keys
from ...i18n import Text, msg
from ...rules.legality import get_moment_refusal
from ...rules.sheets import MINE
from ..stations.calls import request_charge, start_aiming
from ..ui.canvas import Canvas
from ..ui.content import Row
from ..ui.drawing import draw_captains_chart
from ..ui.hints import offer_choose, offer_close, offer_select
from ..ui.page import ListPage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line


class MineChoice(ListPage):
    screen_id = "mine_choice"
    explanation = msg(
        "A mine that is laid can be set off at any time, with no charge. "
        "Laying another needs a full gauge."
    )

    def get_title(self) -> Text:
        return msg("MINE")

    def get_rows(self) -> list[Row]:
        return [
            Row("detonate", msg("Set off a mine"), self._aim_detonation),
            Row("request", msg("Ask for another"), self._request_mine),
        ]

    def get_prompt(self, row: Row) -> "list[Line]":
        return [(offer_select(), offer_choose()), offer_close()]

    def handle_key(self, key: int) -> bool:
        if key in (keys.EAST, keys.WEST):
            return True
        return super().handle_key(keys.OK if key == keys.MINE else key)

    def close(self) -> None:
        self.state.navigation.dialog = None

    def draw(self, canvas: Canvas) -> None:
        draw_captains_chart(canvas, self.state)

    def _aim_detonation(self, _direction: int) -> None:
        self.close()
        reason = get_moment_refusal(self.state.view, "detonate")
        if reason:
            self.state.notifications.show_error(reason)
        else:
            start_aiming(self.state, MINE)

    def _request_mine(self, _direction: int) -> None:
        self.close()
        request_charge(self.state, MINE)
