"""What a scenario adds to the stations' pages. Its display.py has a subclass named `Display`."""

from ...i18n import Text, msg
from ...rules.cells import count_cells
from ...rules.setup import Setup
from ...rules.state import View
from . import palette
from .canvas import Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...rules.scenario import Scenario
    from .canvas import Legend

_SUSPECTS_LEGEND = ((palette.BLINKING | palette.SUSPECT, msg("the enemy may be here too")),)


class BaseDisplay:
    colours: "Sequence[tuple[str, int]]" = ()  # chart symbols, and the colour that they have
    legend: "Legend | str" = ()  # what its colours mean. A string has "colour: meaning" lines
    max_blinking_suspects = 60  # with more suspects than this, those on its marks are not shown
    ashore_page = ""  # its page for a player who has no station to work yet

    def __init__(self, setup: Setup, scenario: "Scenario") -> None:
        self.chart = setup.chart
        self.scenario = scenario
        self.layers = [(setup.chart.get_area(symbols), colour) for symbols, colour in self.colours]
        self.lights = parse_legend(self.legend) if isinstance(self.legend, str) else self.legend

    def draw_marks(self, canvas: Canvas, suspects: int) -> None:
        """Suspected cells on marked sea blink, so that both can be seen."""
        shown = (
            suspects if self.layers and count_cells(suspects) <= self.max_blinking_suspects else 0
        )
        canvas.add_legend(self.lights)
        if shown:
            canvas.add_legend(_SUSPECTS_LEGEND)
        for cells, colour in self.layers:
            canvas.fill_pixels(cells, colour)
            canvas.fill_pixels(cells & shown, palette.SUSPECT, blinking=True)

    def draw(self, canvas: Canvas, view: View, suspects: int) -> None:
        """What has changed on the chart, and what only this team knows of it."""

    def draw_over_route(self, canvas: Canvas, view: View) -> None:
        """What the boat's own route must not hide."""

    def status(self, view: View) -> Text:
        """A line for the Captain on how things stand, once the boat has started."""
        return ""

    def describe_losses(self, view: View, blast: int) -> "Sequence[Text]":
        """Return a warning of up to 21 characters for each asset of ours that a blast on `blast`
        destroys.
        """
        return ()

    def get_surfacing_repair(self, view: View) -> int:
        """Return the most damage that it would repair if the boat surfaced now."""
        return 0

    def list_menu_verbs(self, view: View) -> "Sequence[str]":
        """Return its verbs whose pages any of the crew may open now, if only to read them."""
        return ()


def parse_legend(text: str) -> "Legend":
    """Each line has colours by name, and their meaning: "blinking red, green: a buoy"."""
    entries = []
    for line in text.split("\n") if text else ():
        names, _, meaning = line.partition(": ")
        flag = palette.BLINKING if names.startswith("blinking ") else 0
        names = names.replace("blinking ", "")
        entries.append(([palette.find_colour(name) | flag for name in names.split(", ")], meaning))
    return entries
