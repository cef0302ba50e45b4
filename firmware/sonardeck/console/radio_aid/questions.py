"""The two kinds of question that the aid asks about a call: a choice, and a place."""

from ... import keys
from ...i18n import Text, capitalize, join_texts, msg
from ...rules.cells import format_cell, get_cell, get_neighbour
from ...rules.chart import COLUMN, ROW, SECTOR, SECTOR_SIZE
from ...rules.descriptions import format_fact
from ...rules.events import Event
from ..ui.canvas import Canvas
from ..ui.content import BLANK, Item, ScreenContent
from ..ui.drawing import draw_cursor, draw_selection
from ..ui.hints import DIRECTION_KEYS, offer_select
from ..ui.layout import wrap_text
from ..ui.oled import LINES, MORE_ABOVE, MORE_BELOW
from ..ui.page import Page, get_key_heading
from .aid import Aid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from ..ui.content import Line

    # It yields questions, and is sent each answer. The last thing that it yields is the call,
    # another page to go on with, or None.
    Script = Generator[Page | Event | None, int, None]

FACT_QUESTIONS = (msg("Which row?"), msg("Which column?"), msg("Which sector?"))
_BODY_LINES = LINES - 3  # between the title and the two hints


class Interview:
    """Asks a script's questions in turn, and then returns to the page that it began on."""

    def __init__(
        self,
        aid: Aid,
        title: Text,
        script: "Script",
        home: Page,
        on_call: "Callable[[Event], None]",
    ) -> None:
        self._on_call = on_call
        self.aid = aid
        self.title = title
        self._script = script
        self._home = home

    def ask_next(self, answer: int | None) -> None:
        self.close()
        step = next(self._script) if answer is None else self._script.send(answer)
        if isinstance(step, Event):
            self._on_call(step)
        elif step:
            if isinstance(step, AidQuestion):
                step.interview = self
            self.aid.state.navigation.menu = step

    def close(self) -> None:
        self.aid.state.navigation.menu = self._home


class AidQuestion(Page):
    screen_id = "aid_question"
    interview: Interview

    def __init__(self, aid: Aid, text: Text) -> None:
        super().__init__(aid.state)
        self.aid = aid
        self._text = text

    def handle_direction(self, heading: int) -> None:
        raise NotImplementedError

    def confirm(self) -> None:
        raise NotImplementedError

    def describe_choices(self) -> "list[Line]":
        """Return the lines between the question and the keys."""
        raise NotImplementedError

    def get_hint(self) -> tuple[Item, Item]:
        return offer_select(), Item("confirm", msg("OK: enter"), keys.OK)

    def handle_key(self, key: int) -> bool:
        heading = get_key_heading(key)
        if heading is not None:
            self.handle_direction(heading)
        elif key == keys.OK:
            self.confirm()
        elif key in (keys.BACK, keys.MENU):
            self.interview.close()
        return True

    def advance_animation(self) -> bool:
        return self.aid.advance_search()

    def draw(self, canvas: Canvas) -> None:
        self.aid.draw(canvas)

    def describe_screen(self) -> ScreenContent:
        body: list[Line] = [Item("question", self._text)]
        prompt: list[Line] = [self.get_hint(), Item("cancel", msg("BACK: cancel"), keys.BACK)]
        return ScreenContent(
            self.screen_id, self.interview.title, body + self.describe_choices(), prompt
        )


class ChoiceQuestion(AidQuestion):
    """The answer is the number of a label, from 0."""

    explanation = msg("N and S pick what was called, and OK takes it. BACK enters nothing.")

    def __init__(self, aid: Aid, text: Text, *labels: Text) -> None:
        super().__init__(aid, text)
        self._labels = labels
        self._selected_index = 0

    def handle_direction(self, heading: int) -> None:
        if heading in (keys.NORTH, keys.SOUTH):
            direction = 1 if heading == keys.SOUTH else -1
            self._selected_index = (self._selected_index + direction) % len(self._labels)

    def confirm(self) -> None:
        self.interview.ask_next(self._selected_index)

    def describe_choices(self) -> "list[Line]":
        count, height = (
            len(self._labels),
            _BODY_LINES - len(wrap_text(self.state.layout.format(self._text))[:2]),
        )
        top = max(0, min(self._selected_index - height // 2, count - height))
        marks = {top: MORE_ABOVE if top else " "}
        marks[top + height - 1] = MORE_BELOW if top + height < count else " "
        marks[self._selected_index] = ">"
        labels = enumerate(self._labels[top : top + height], top)
        return [
            Item("choice", join_texts("", (marks.get(index, " "), label)))
            for index, label in labels
        ]


class LocationQuestion(AidQuestion):
    """The answer is a row, a column or a sector, or a cell if no kind of fact is given."""

    explanation = msg(
        "N, S, E and W move what blinks to the place that was called, and OK takes it. "
        "BACK enters nothing."
    )

    def __init__(
        self,
        aid: Aid,
        text: Text,
        fact: int | None = None,
        refusal: "Callable[[int], Text | None]" = lambda _answer: None,
    ) -> None:
        super().__init__(aid, text)
        self._chart = aid.log.setup.chart
        self._fact = fact
        self._refusal = refusal
        self._cursor = get_cell(self._chart.size // 2, self._chart.size // 2)

    @property
    def _answer(self) -> int:
        return (
            self._cursor if self._fact is None else self._chart.get_fact(self._fact, self._cursor)
        )

    def handle_direction(self, heading: int) -> None:
        for _ in range(SECTOR_SIZE if self._fact == SECTOR else 1):
            self.handle_tap(get_neighbour(self._cursor, heading))

    def handle_tap(self, pixel: int) -> None:
        if self._chart.contains(pixel):
            self._cursor = pixel

    def confirm(self) -> None:
        reason = self._refusal(self._answer)
        if reason:
            self.state.notifications.show_error(reason)
        else:
            self.interview.ask_next(self._answer)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._fact is None:
            draw_cursor(canvas, self._cursor)
        else:
            cells = self._chart.get_fact_cells(self._fact, self._answer)
            draw_selection(canvas, cells, msg("what you have picked"))

    def describe_choices(self) -> "list[Line]":
        text = self._refusal(self._answer) or format_cell(self._cursor)
        if self._fact is not None:
            text = capitalize(format_fact(self.aid.log.setup, self._fact, self._answer))
        return [BLANK, Item("choice", join_texts("", (">", text))).with_value(self._answer)]

    def get_hint(self) -> tuple[Item, Item]:
        select = Item("select", msg("NSEW: pick"), *DIRECTION_KEYS)
        if self._fact == ROW:
            select = offer_select()
        elif self._fact == COLUMN:
            select = Item("select", msg("EW: pick"), keys.EAST, keys.WEST)
        return select, BLANK if self._refusal(self._answer) else super().get_hint()[1]


def offer_heading_keys() -> Item:
    return Item("heading", msg("NSEW: their heading"), *DIRECTION_KEYS)
