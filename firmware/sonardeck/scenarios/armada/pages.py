"""Placing, moving and firing from the helicopter and the cruiser."""

from ... import keys
from ...console import harm
from ...console.scenario.choice import Choice
from ...console.scenario.places import PickCell
from ...console.ui.canvas import Canvas
from ...console.ui.content import BLANK, Item
from ...console.ui.drawing import draw_captains_chart, draw_cursor
from ...console.ui.hints import list_headings
from ...i18n import Text, capitalize, msg, msg_template
from ...rules.cells import OFF_CHART, around, format_cell
from ...rules.legality import list_legal_orders
from . import UNIT_NAMES
from .rules import get_unit_cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...console.ui.content import Line


class PlaceHelicopter(PickCell):
    title = msg("helicopter")
    about = msg("Place the helicopter on any open water. It fires torpedoes.")
    action = msg_template("Helicopter at {cell}")
    lights_targets = False


class PlaceCruiser(PickCell):
    title = msg("cruiser")
    about = msg("Place the cruiser on any open water. It lays mines.")
    action = msg_template("Cruiser at {cell}")
    lights_targets = False


class _EscortOrder(PickCell):
    def get_targets(self) -> int:
        """There are no targets if the escort is lost while the page is open."""
        view = self.state.view
        refusal = view.setup.verb_owners[self.verb].moment_refusal(view, self.verb)
        return 0 if refusal else super().get_targets()


class Launch(_EscortOrder):
    about = msg("The helicopter fires our torpedo, from where it is.")

    def get_title(self) -> Text:
        return msg("HELICOPTER")

    def predict_effect(self) -> harm.Effect:
        return harm.predict_torpedo(self.state.view, self.cursor)

    def get_skipped_cells(self) -> int:
        escorts = self.state.setup.verb_owners[self.verb].get_closed_cells(self.state.view)
        return around(super().get_skipped_cells() | escorts)


class Sow(_EscortOrder):
    about = msg("The cruiser lays our mine beside itself. The enemy is told where.")
    action = msg_template("Drop at {cell}")

    def get_title(self) -> Text:
        return msg("CRUISER")

    def predict_effect(self) -> harm.Effect:
        return harm.predict_obstruction(1 << self.cursor)


class Steer(Choice):
    screen_id = "escorts"
    explanation = msg(
        "Each direction key moves the blinking escort a cell, for a box of the scenario gauge. "
        "The enemy hears which one moved, but not which way."
    )
    _selected_index = 0

    def _get_escort_cells(self) -> list[int]:
        return get_unit_cells(self.state.view)

    def _get_selected_unit(self) -> int:
        """Return the selected escort, or the other if that one is lost."""
        is_lost = self._get_escort_cells()[self._selected_index] == OFF_CHART
        return 1 - self._selected_index if is_lost else self._selected_index

    def handle_tap(self, pixel: int) -> None:
        if pixel in self._get_escort_cells():
            self._selected_index = self._get_escort_cells().index(pixel)

    def handle_key(self, key: int) -> bool:
        if key <= keys.WEST:  # a held key spends no box
            self.state.commands.send_order("steer", self._get_selected_unit(), key)
        elif key == keys.SCENARIO:
            self._selected_index = 1 - self._get_selected_unit()
        else:
            return super().handle_key(keys.BACK if key == keys.OK else key)
        return True

    def draw(self, canvas: Canvas) -> None:
        draw_captains_chart(canvas, self.state)
        cell = self._get_escort_cells()[self._get_selected_unit()]
        if cell != OFF_CHART:
            draw_cursor(canvas, cell)

    def get_title(self) -> Text:
        return msg("ESCORTS: {boxes} LEFT", boxes=self.state.view.boat.gauges[self.system])

    def describe_choice(self) -> "list[Line]":
        cell, name = (
            self._get_escort_cells()[self._get_selected_unit()],
            capitalize(UNIT_NAMES[self._get_selected_unit()]),
        )
        position = msg("{escort} is lost", escort=name)
        if cell != OFF_CHART:
            position = msg("{escort} at {cell}", escort=name, cell=format_cell(cell))
        switch = Item("switch_escort", msg("SCENARIO: the other"), keys.SCENARIO)
        return [
            Item("escort", position),
            BLANK if OFF_CHART in self._get_escort_cells() else switch,
        ]

    def get_hint(self) -> "Line":
        orders = [order.args for order in list_legal_orders(self.state.view, ("steer",))]
        headings = [heading for unit, heading in orders if unit == self._get_selected_unit()]
        steer = Item("steer", msg("{headings}: go", headings=list_headings(headings)), *headings)
        return steer if headings else BLANK, Item("done", msg("BACK: done"), keys.BACK)
