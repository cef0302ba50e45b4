"""What the game's pages share."""

from ...i18n import msg
from ...uboat import tables
from ...uboat.boat import Boat
from ...uboat.narration import format_tonnage
from ..ui.canvas import Canvas
from ..ui.content import Item, ScreenContent
from ..ui.oled import format_gauge
from ..ui.page import Page
from .sea import draw_sea

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line
    from .solitaire import Solitaire


class SeaPage(Page):
    """Its OLED has the turn and the boat's stores, then five lines, then a line of keys."""

    def __init__(self, game: "Solitaire", boat: Boat) -> None:
        super().__init__(game.state)
        self.game = game
        self.boat = boat

    def draw(self, canvas: Canvas) -> None:
        draw_sea(canvas, self.boat)

    def describe_at_sea(self, body: "list[Line]", hint: "Line") -> ScreenContent:
        boat = self.boat
        title = msg("TURN {turn}/{total}", turn=boat.turn, total=tables.TURNS)
        power = f"{boat.battery}+{boat.auxiliary}"
        stores = msg("Torp {torpedoes} Batt {power}", torpedoes=boat.torpedoes, power=power)
        body.insert(0, (Item("stores", stores), Item("hull", format_gauge(boat.hull, tables.HULL))))
        return ScreenContent(self.screen_id, title, body, [hint], format_tonnage(boat.tonnage))


def format_percent(probability: float) -> str:
    return f"{int(probability * 100 + 0.5)}%"
