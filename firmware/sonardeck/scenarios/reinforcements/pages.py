"""Taking crew aboard, and waiting to be fetched."""

from ...console.scenario.choice import Choice
from ...console.ui.canvas import Canvas
from ...console.ui.content import Item
from ...console.ui.drawing import draw_captains_chart, draw_selection
from ...console.ui.page import GamePage
from ...i18n import Text, msg
from ...rules.cells import format_cell
from ...rules.legality import list_legal_orders
from ...rules.names import SHORT_STATION_NAMES, STATION_NAMES
from ...table.seats import list_stations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...console.ui.content import Line


class Reinforce(Choice):
    title = msg("reinforce")
    explanation = msg(
        "The crew member at the base beside us comes aboard, and takes over that station."
    )
    calls_stop = False

    def get_arguments(self) -> tuple[int, ...]:
        orders = list_legal_orders(self.state.view, ("reinforce",))
        return orders[0].args if orders else (0,)

    def draw(self, canvas: Canvas) -> None:
        draw_captains_chart(canvas, self.state)
        base = self.state.setup.chart.get_area(str(*self.get_arguments()))
        draw_selection(canvas, base, msg("the base beside us"))

    def describe_choice(self) -> "list[Line]":
        (station,) = self.get_arguments()
        return [
            Item(
                "question",
                msg("{station} boards\nThe enemy will hear", station=STATION_NAMES[station]),
            )
        ]


class Ashore(GamePage):
    screen_id = "ashore"
    explanation = msg(
        "You wait at a base. Until the boat stops beside it and "
        "takes you aboard, the Captain works your station. You may give advice."
    )

    def draw(self, canvas: Canvas) -> None:
        draw_captains_chart(canvas, self.state)

    def get_title(self) -> Text:
        return msg("ASHORE")

    def get_prompt(self) -> "list[Line]":
        chart = self.state.setup.chart
        lines: list[Line] = [Item("await_boat", msg("Wait for the boat:"))]
        for station in list_stations(self.state.seat.stations):
            base = msg("at {cell}", cell=format_cell(chart.find_marked_cells(str(station))[0]))
            lines.append((Item("station", SHORT_STATION_NAMES[station]), Item("base", base)))
        return lines
