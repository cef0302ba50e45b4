"""Aiming a pulse, and choosing what one drains."""

from ...console import harm
from ...console.scenario.gauges import GaugeChoice
from ...console.scenario.places import PickSector
from ...console.ui.canvas import Canvas
from ...console.ui.content import Item
from ...console.ui.hints import DIRECTION_KEYS
from ...i18n import Text, msg, msg_template
from ...rules.cells import has_bit
from ...rules.sheets import GREEN, RED, SYSTEMS, get_colour
from . import AREA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...console.ui.content import Line


class Pulse(PickSector):
    explanation = msg("Any boat on the E.M.P. area in the sector takes 1 damage, and loses gauges.")
    question = msg_template("Pulse {sector}?")

    def get_affected_cells(self) -> int:
        return super().get_affected_cells() & self.state.setup.chart.get_area(AREA)

    def predict_effect(self) -> harm.Effect:
        return harm.Effect(int(has_bit(self.get_affected_cells(), self.state.view.boat.at)))


class Drain(GaugeChoice):
    explanation = msg(
        "The E.M.P. hit us. Choose which two gauges are emptied: the red or the green."
    )
    _colour = RED

    def get_arguments(self) -> tuple[int, ...]:
        return (self._colour,)

    def handle_direction(self, heading: int) -> None:
        self._colour = GREEN if self._colour == RED else RED

    def draw(self, canvas: Canvas) -> None:
        systems = [system for system in range(len(SYSTEMS)) if get_colour(system) == self._colour]
        self.draw_gauges(canvas, systems)

    def get_title(self) -> Text:
        return msg("E.M.P. HIT!")

    def describe_choice(self) -> "list[Line]":
        text = msg("Lose the green gauges\ndrone and sonar")
        if self._colour == RED:
            text = msg("Lose the red gauges\nmine and torpedo")
        return [Item("question", text), Item("change", msg("NSEW: the others"), *DIRECTION_KEYS)]
