"""Choosing the system to give up."""

from ... import keys
from ...console.scenario.gauges import GaugeChoice
from ...console.ui.canvas import Canvas
from ...console.ui.content import Item
from ...i18n import msg
from ...rules.names import SYSTEM_NAMES
from ...rules.sheets import SYSTEMS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...console.ui.content import Line

_GAUGE_STEPS = (-2, 1, 2, -1)  # by heading. The gauges lie two to a row


class Mend(GaugeChoice):
    explanation = msg(
        "ULYSSES mends 1 damage. Press the key of the system that we give up for good."
    )
    _selected_index = 0

    def get_arguments(self) -> tuple[int, ...]:
        return (self._selected_index,)

    def handle_direction(self, heading: int) -> None:
        self._selected_index = (self._selected_index + _GAUGE_STEPS[heading]) % len(SYSTEMS)

    def handle_key(self, key: int) -> bool:
        if not keys.MINE <= key <= keys.SCENARIO:
            return super().handle_key(key)
        self._selected_index = key - keys.MINE
        return True

    def draw(self, canvas: Canvas) -> None:
        self.draw_gauges(canvas, [self._selected_index])

    def describe_choice(self) -> "list[Line]":
        text = msg("Give up the {system}", system=SYSTEM_NAMES[self._selected_index])
        return [Item("question", text), Item("change", msg("A system key: another"))]
