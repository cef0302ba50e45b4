"""Securing a surfaced boat: tracing one compartment's outline with the direction keys."""

from ... import keys
from ...i18n import Text, msg
from ...rules.cells import get_cell, get_neighbour
from ...rules.legality import get_moment_refusal
from ...rules.names import HEADING_NAMES, SHORT_STATION_NAMES
from ...rules.sheets import PANELS
from ...rules.state import COMPARTMENTS
from ...table.seats import get_securing_station
from ..ui import palette
from ..ui.canvas import Canvas
from ..ui.content import Item
from ..ui.drawing import draw_status
from ..ui.page import GamePage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line


class _Outline:
    def __init__(self, column: int, course: str) -> None:
        self.headings = [PANELS.index(letter) for letter in course]
        self.pixels = [get_cell(column, 6)]
        for heading in self.headings:
            self.pixels.append(get_neighbour(self.pixels[-1], heading))


# Stern to bow. Each takes about 5 seconds at three presses a second, as it does a bot.
_OUTLINES = (
    _Outline(1, "EESSSWWNWNEN"),
    _Outline(4, "EEESSSWWWNNN"),
    _Outline(8, "ENNESSESSSWWWNNN"),
    _Outline(12, "EESESWSWWNNN"),
)

_LEGEND = (
    (palette.WHITE, msg("where you are")),
    (palette.BLINKING | palette.YELLOW, msg("the next step")),
    (palette.TARGET, msg("still to trace")),
    (palette.GREEN, msg("traced")),
    (palette.DIM, msg("a compartment for later")),
)


class Securing(GamePage):
    screen_id = "securing"
    explanation = msg(
        "We are on the surface, and cannot dive until all four compartments are secured.\n"
        "Each player traces one outline, and the crew does the rest. Use N, S, E and W, from the "
        "white light to the blinking one.\n"
        "A slip starts that outline again. Be quick: the enemy sails on, and knows our sector."
    )
    is_resumable = True
    _traced_count = 0
    _traced_compartment = 0  # the compartment that those steps were traced in

    def _get_compartment(self) -> int:
        return COMPARTMENTS - self.state.view.boat.unsecured

    def _get_traced_count(self) -> int:
        """Return how many steps of the current outline are traced."""
        if self._traced_compartment != self._get_compartment():
            self._traced_count, self._traced_compartment = 0, self._get_compartment()
        return self._traced_count

    def handle_key(self, key: int) -> bool:
        if key > keys.WEST:
            return False
        state, headings = self.state, _OUTLINES[self._get_compartment()].headings
        reason = get_moment_refusal(state.view, "secure")
        if reason:
            state.notifications.show_error(reason)
        elif key != headings[self._get_traced_count()]:
            self._traced_count = 0
            state.notifications.show_error(msg("A slip! Trace it again from the start"))
        elif self._get_traced_count() + 1 < len(headings):
            self._traced_count += 1
        else:
            state.commands.send_order("secure")
        return True

    def draw(self, canvas: Canvas) -> None:
        current = self._get_compartment()
        canvas.add_legend(_LEGEND)
        for index, outline in enumerate(_OUTLINES):
            canvas.dots(outline.pixels, palette.GREEN if index < current else palette.DIM)
        pixels, traced_count = _OUTLINES[current].pixels, self._get_traced_count()
        canvas.dots(pixels, palette.TARGET)
        canvas.dots(pixels[:traced_count], palette.GREEN)
        canvas.draw_dot(pixels[traced_count], palette.WHITE)
        canvas.draw_blinking_dot(pixels[traced_count + 1], palette.YELLOW)
        draw_status(canvas, self.state)

    def get_title(self) -> Text:
        return msg(
            "SECURE {number} OF {total}", number=self._get_compartment() + 1, total=COMPARTMENTS
        )

    def get_prompt(self) -> "list[Line]":
        heading = _OUTLINES[self._get_compartment()].headings[self._get_traced_count()]
        station = SHORT_STATION_NAMES[get_securing_station(self.state.view)]
        return [
            Item("task", msg("{station}: trace the outline with NSEW", station=station)),
            Item("next_step", msg("Next: {heading}", heading=HEADING_NAMES[heading]), heading),
        ]
