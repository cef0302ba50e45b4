"""Choosing our half of the access point, and hacking for the other."""

from ... import keys
from ...console.scenario.choice import Choice
from ...console.ui.canvas import Canvas
from ...console.ui.content import Item
from ...console.ui.drawing import draw_captains_chart, draw_selection
from ...console.ui.hints import DIRECTION_KEYS
from ...i18n import Text, msg
from ...rules.chart import SECTOR
from ...rules.descriptions import format_fact
from .rules import NOTE_KINDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...console.ui.content import Line


class Note(Choice):
    explanation = msg(
        "The access point lies where blue's column meets yellow's row. Choose our half in secret. "
        "The enemy can only learn it by hacking us."
    )
    _value = 7

    def get_arguments(self) -> tuple[int, ...]:
        return NOTE_KINDS[self.state.snapshot.team], self._value % self.state.setup.chart.size

    def handle_direction(self, heading: int) -> None:
        self._value += 1 if heading in (keys.EAST, keys.SOUTH) else -1

    def handle_tap(self, pixel: int) -> None:
        chart = self.state.setup.chart
        if chart.contains(pixel):
            self._value = chart.get_fact(NOTE_KINDS[self.state.snapshot.team], pixel)

    def draw(self, canvas: Canvas) -> None:
        draw_captains_chart(canvas, self.state)
        cells = self.state.setup.chart.get_fact_cells(*self.get_arguments())
        draw_selection(canvas, cells, msg("our half of the access point"))

    def get_title(self) -> Text:
        return msg("OUR SECRET")

    def describe_choice(self) -> "list[Line]":
        line = format_fact(self.state.setup, *self.get_arguments())
        text = msg("The access point lies in {row_or_column}", row_or_column=line)
        return [Item("question", text), Item("change", msg("NSEW: change"), *DIRECTION_KEYS)]


class Hack(Choice):
    title = msg("hack")
    explanation = msg(
        "Hacking names our own sector aloud. It works if the enemy is in that sector too."
    )

    def draw(self, canvas: Canvas) -> None:
        chart = self.state.setup.chart
        draw_captains_chart(canvas, self.state)
        sector = chart.get_fact_cells(SECTOR, chart.get_fact(SECTOR, self.state.view.boat.at))
        draw_selection(canvas, sector, msg("our sector"))

    def describe_choice(self) -> "list[Line]":
        setup = self.state.setup
        sector = format_fact(setup, SECTOR, setup.chart.get_fact(SECTOR, self.state.view.boat.at))
        return [Item("question", msg("Hack in {sector}?\nThe enemy will hear", sector=sector))]
