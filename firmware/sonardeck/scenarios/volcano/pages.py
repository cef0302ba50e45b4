"""Raising islands, and getting off one."""

from ...console import harm
from ...console.scenario.choice import Choice
from ...console.scenario.places import PickCell
from ...console.ui.canvas import Canvas
from ...console.ui.content import Item
from ...console.ui.drawing import draw_captains_chart, draw_cursor
from ...console.ui.hints import list_headings
from ...i18n import Text, msg, msg_template
from ...rules.cells import get_neighbour, make_cell_set
from ...rules.legality import get_refusal, list_legal_orders
from ...rules.names import HEADING_NAMES
from ...rules.orders import Order
from .rules import Activation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...console.ui.content import Line


class RaiseIsland(PickCell):
    about = msg("Each box raises an island. Go on to raise more, or leave with BACK.")
    action = msg_template("Raise {cell}")
    shows_footprint = True
    lights_targets = False

    def _count_islands_left(self) -> int:
        boat = self.state.view.boat
        return boat.state(Activation).boxes_left or boat.gauges[self.system]

    def predict_effect(self) -> harm.Effect:
        view = self.state.view
        effect = harm.Effect(int(self.cursor == view.boat.at), 1 << self.cursor)
        if self.cursor in view.boat.mines:
            mine = harm.predict_explosion(view, self.cursor, True)
            effect.damage, effect.blast = effect.damage + mine.damage, mine.blast
        effect.blocks, effect.raises_land = 1 << self.cursor, True
        return effect

    def give_order(self) -> None:
        view = self.state.view
        will_fail = view.is_broken(self.system) and not view.boat.state(Activation).boxes_left
        self.state.commands.send_order(
            "island", self.cursor, closes_dialog=will_fail or self._count_islands_left() == 1
        )

    def get_title(self) -> Text:
        return msg("ISLAND: {boxes} LEFT", boxes=self._count_islands_left())


class Evade(Choice):
    explanation = msg(
        "An island has risen under us. Pick a lit cell beside it. Our route begins anew."
    )
    _heading = -1

    def _list_open_headings(self) -> list[int]:
        return [
            heading
            for order in list_legal_orders(self.state.view, ("evade",))
            for heading in order.args
        ]

    def get_arguments(self) -> tuple[int, ...]:
        headings = self._list_open_headings()
        return (self._heading if self._heading in headings else headings[0],)

    def handle_direction(self, heading: int) -> None:
        if heading in self._list_open_headings():
            self._heading = heading
        else:
            view = self.state.view
            self.state.notifications.show_error(
                get_refusal(view, Order(view.team, "evade", heading)) or ""
            )

    def handle_tap(self, pixel: int) -> None:
        for heading in self._list_open_headings():
            if get_neighbour(self.state.view.boat.at, heading) == pixel:
                self._heading = heading

    def draw(self, canvas: Canvas) -> None:
        cell = self.state.view.boat.at
        draw_captains_chart(
            canvas,
            self.state,
            make_cell_set([get_neighbour(cell, heading) for heading in self._list_open_headings()]),
        )
        draw_cursor(canvas, get_neighbour(cell, *self.get_arguments()))

    def get_title(self) -> Text:
        return msg("AGROUND!")

    def describe_choice(self) -> "list[Line]":
        headings, (heading,) = self._list_open_headings(), self.get_arguments()
        hint = msg("{headings}: pick a way", headings=list_headings(headings))
        text = msg("Get off to the {heading}", heading=HEADING_NAMES[heading])
        return [Item("question", text), Item("change", hint, *headings)]
