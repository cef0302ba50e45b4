"""How a scenario declares the calls that it adds to a game on paper.

Its `Clues` class sets `has_calls = True`, and its calls.py lists CallForms as `CALLS`. The radio
aid derives its questions and storage from them, and a heard record its notation.
"""

from ..i18n import Text
from ..rules.events import Event
from ..scenarios.registry import CLUES, Entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..rules.chart import Chart
    from ..rules.setup import Setup

# A call's shape gives its event's arguments.
PLAIN = 0  # none
SHOT = 1  # blue's damage, yellow's damage, cell
CELL = 2  # cell
SECTOR_ANSWER = 3  # sector, 1 for yes
SECTOR_DAMAGE = 4  # sector, blue's damage, yellow's damage
FACT = 5  # kind of fact, value
CHOICE = 6  # an index into `choices`
_ARGUMENT_COUNTS = (0, 3, 1, 2, 3, 2, 1)


class CallForm:
    def __init__(
        self,
        verb: str,
        shape: int,
        entries: "Sequence[tuple[int, bool, Text]]",
        kind: str = "",
        question: Text = "",
        choices: "Sequence[tuple[str, Text]]" = (),
        symbol: str = "",
        padding: int = 0,
        needs_system: bool = False,
        drops_mine: bool = False,
    ) -> None:
        """`verb` is its word in a heard record, and `kind` its event's, if that differs.

        Each of `entries` is a row of the aid's list: a permanent code from 16 to 255 that no
        other call has, whether the tracked boat's team makes the call, and a label.
        `question` is asked for a CHOICE, a SECTOR_ANSWER, a SECTOR_DAMAGE or a `symbol`.
        Each of `choices` is a record's word and a label. One with no label is not offered.
        A CELL must bear `symbol`, if that is given. `padding` counts further arguments, all 0.
        If it `needs_system`, only a team that has the scenario's system makes it.
        """
        self.verb = verb
        self.shape = shape
        self.entries = entries
        self.kind = kind or verb
        self.question = question
        self.choices = choices
        self.symbol = symbol
        self.padding = padding
        self.needs_system = needs_system
        self.drops_mine = drops_mine

    @property
    def argument_count(self) -> int:
        return _ARGUMENT_COUNTS[self.shape] + self.padding

    def get_allowed_cells(self, chart: "Chart") -> int:
        return chart.get_area(self.symbol) if self.symbol else chart.sea

    def expand_call(self, call: Event) -> list[Event]:
        """Return the events that a tracker hears for `call`."""
        return [call]


def load_call_forms(entry: Entry) -> "Sequence[CallForm]":
    if not getattr(entry.load_part(CLUES), "has_calls", False):
        return ()
    forms: Sequence[CallForm] = entry.load_calls()
    return forms


def list_call_forms(setup: "Setup") -> list[CallForm]:
    return [form for scenario in setup.scenarios for form in load_call_forms(scenario.entry)]


def find_call_form(setup: "Setup", kind: str) -> CallForm | None:
    for form in list_call_forms(setup):
        if form.kind == kind:
            return form
    return None
