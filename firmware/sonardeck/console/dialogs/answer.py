"""The Captain's answer to a sonar. Whatever is picked, one fact is true and one is false."""

from ... import keys
from ...i18n import Text, join_texts, msg
from ...rules.chart import FACTS
from ...rules.descriptions import format_fact
from ..state import ConsoleState
from ..ui import palette
from ..ui.canvas import Canvas
from ..ui.content import Item
from ..ui.drawing import draw_boat, draw_current_chart, draw_status
from ..ui.hints import offer_change, offer_select
from ..ui.page import GamePage, get_key_heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line

_LEGEND = (
    (palette.TARGET, msg("the true fact")),
    (palette.BLINKING | palette.RED, msg("the false fact")),
)


class Answer(GamePage):
    screen_id = "answer"
    explanation = msg(
        "The enemy's sonar wants two facts about where we are. One must be true and one false. "
        "They are not told which.\n"
        "N and S pick a line, E and W change it, OK answers. Every choice here is legal."
    )
    input_lockout_ms = 400

    def __init__(self, state: ConsoleState) -> None:
        super().__init__(state)
        # A fixed first offer would tell the enemy which fact is the lie.
        self._true_kind = state.chance.randrange(len(FACTS))
        self._lie_index = state.chance.randrange(len(self._list_lies()))
        self._is_lie_selected = False

    def _get_truth(self) -> tuple[int, int]:
        chart, cell = self.state.setup.chart, self.state.view.boat.at
        return self._true_kind, chart.get_fact(self._true_kind, cell)

    def _list_lies(self) -> list[tuple[int, int]]:
        chart, cell = self.state.setup.chart, self.state.view.boat.at
        lies: list[tuple[int, int]] = []
        for kind in range(len(FACTS)):
            if kind != self._true_kind:
                truth = chart.get_fact(kind, cell)
                lies += [
                    (kind, value)
                    for value in range(chart.count_fact_values(kind))
                    if value != truth
                ]
        return lies

    def _get_selected_lie(self) -> tuple[int, int]:
        lies = self._list_lies()
        return lies[self._lie_index % len(lies)]

    def handle_key(self, key: int) -> bool:
        heading = get_key_heading(key)
        if heading in (keys.NORTH, keys.SOUTH):
            self._is_lie_selected = heading == keys.SOUTH
        elif heading is not None:
            direction = 1 if heading == keys.EAST else -1
            if self._is_lie_selected:
                self._lie_index += direction
            else:
                self._true_kind = (self._true_kind + direction) % len(FACTS)
        elif key == keys.OK:
            self.state.commands.send_order(
                "answer", *(self._get_truth() + self._get_selected_lie())
            )
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        view, chart = self.state.view, self.state.setup.chart
        draw_current_chart(canvas, self.state)
        canvas.add_legend(_LEGEND)
        canvas.fill_pixels(chart.get_fact_cells(*self._get_truth()) & chart.sea, palette.TARGET)
        canvas.fill_pixels(
            chart.get_fact_cells(*self._get_selected_lie()) & chart.sea, palette.RED, blinking=True
        )
        draw_boat(canvas, view.boat)
        draw_status(canvas, self.state)

    def get_title(self) -> Text:
        return msg("ANSWER SONAR")

    def get_prompt(self) -> "list[Line]":
        setup = self.state.setup
        truth = msg("True:  {fact}", fact=format_fact(setup, *self._get_truth()))
        lie = msg("False: {fact}", fact=format_fact(setup, *self._get_selected_lie()))
        return [
            Item("truth", join_texts("", (" " if self._is_lie_selected else ">", truth))),
            Item("lie", join_texts("", (">" if self._is_lie_selected else " ", lie))),
            (offer_select(), offer_change()),
            Item("confirm", msg("OK: answer"), keys.OK),
        ]
