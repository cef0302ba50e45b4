"""Hotel: a field's second box is worth a detour, though it reveals the boat."""

from ...crew.hooks import BaseClues, BaseTactics
from ...rules.cells import around, has_bit
from . import FIELD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...crew.guess import Guess
    from ...rules.events import Event

_BOX_VALUE = 25  # of the second box, to a boat that the enemy has already found
_HIDDEN_BOX_VALUE = 6  # and to one that is still hidden


class Clues(BaseClues):
    has_calls = True
    kinds = ("field",)
    _reached = 0  # where the last move may have ended

    def learn(self, event: "Event", own: bool) -> None:
        if self.tracker.is_on_paper:
            if own and event.kind == "field":
                self.narrow(around(self.chart.get_area(FIELD)))
        elif event.kind == "heading":
            self._reached = self.tracker.routes.cells
            self.assume_outside(self._reached, around(self.chart.get_area(FIELD)))
        elif own and event.kind == "field":
            self.tracker.routes.cells = self._reached & around(self.chart.get_area(FIELD))


class Tactics(BaseTactics):
    _fields = _box_value = 0

    def wish(self, priority: int, enemy: "Guess", own: "Guess") -> int:
        self._fields = around(self.chart.get_area(FIELD))
        self._box_value = (
            _BOX_VALUE if own.odds >= self.captain.level.hunted_odds else _HIDDEN_BOX_VALUE
        )
        return priority

    def get_step_cost(self, previous: int, cell: int) -> int:
        return -self._box_value if has_bit(self._fields, cell) else 0
