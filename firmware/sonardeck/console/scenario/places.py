"""For a scenario's orders that name a cell or a sector."""

from ... import keys
from ...i18n import Text, fill_template, join_texts, msg, msg_template
from ...rules.cells import around, format_cell, get_cell, has_bit, pack_members
from ...rules.chart import SECTOR, SECTOR_SIZE
from ...rules.descriptions import format_fact
from .. import harm
from ..dialogs.aim import describe_non_target, offer_cursor_keys, offer_sector_keys
from ..state import ConsoleState
from ..ui.canvas import Canvas
from ..ui.content import Item
from ..ui.drawing import (
    draw_blast,
    draw_captains_chart,
    draw_cursor,
    draw_known_chart,
    draw_selection,
)
from .choice import Choice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line


class PickCell(Choice):
    """A cursor on the chart. The scenario's `targets` say which cells OK accepts."""

    about: Text = ""  # the start of its explanation
    action = msg_template("Fire at {cell}")  # what OK does at the cursor
    shows_footprint = False  # of the boat's scenario system
    lights_targets = True  # False where any sea will do, so that they would only hide the chart

    def __init__(self, state: ConsoleState, verb: str = "") -> None:
        super().__init__(state, verb)
        pin, route = state.snapshot.pin, state.view.boat.route
        middle = state.setup.chart.size // 2
        nearby_cell = (
            route[-1] if route else get_cell(middle, middle - 1)
        )  # the middle is left to the boat
        self.cursor = pin if has_bit(self.get_targets(), pin) else nearby_cell
        if not has_bit(self.get_targets(), self.cursor) or (route and self.cursor != pin):
            self._jump_to_target()

    @property
    def explanation(self) -> Text:
        return join_texts(
            " ", (self.about, msg("NSEW move the cursor, and SCENARIO jumps to a target."))
        )

    def get_targets(self) -> int:
        return self.state.setup.verb_owners[self.verb].targets(self.state.view, self.verb)

    def get_lit_targets(self) -> int:
        return self.get_targets() if self.lights_targets else 0

    def get_preferred_cells(self) -> int:
        """Return the cells that SCENARIO jumps to, if any of them is a target."""
        return self.state.snapshot.suspects | 1 << self.state.snapshot.pin

    def get_skipped_cells(self) -> int:
        """Return the cells that SCENARIO passes over, unless there is no other target."""
        return 1 << self.state.view.boat.at

    def get_remark(self) -> Text:
        """Return a few letters to show beside the cell's name."""
        return ""

    def predict_effect(self) -> harm.Effect | None:
        view = self.state.view
        if not self.shows_footprint or not view.system:
            return None
        grazed, hit = view.system.footprint(view.setup, self.cursor)
        damage = has_bit(grazed, view.boat.at) + 2 * has_bit(hit, view.boat.at)
        return harm.Effect(damage, grazed | hit | around(1 << self.cursor))

    def _jump_to_target(self) -> None:
        targets = self.get_targets()
        other_targets = targets & ~self.get_skipped_cells()
        cells = pack_members(other_targets & self.get_preferred_cells() or other_targets or targets)
        if cells:
            self.cursor = ([cell for cell in cells if cell > self.cursor] or cells)[0]

    def _get_footprint(self) -> int:
        """Return the cells that the shot would hurt."""
        view = self.state.view
        if not self.shows_footprint or not view.system:
            return 0
        grazed, hit = view.system.footprint(view.setup, self.cursor)
        return grazed | hit

    def get_arguments(self) -> tuple[int, ...]:
        return (self.cursor,)

    def accepts_repeated_key(self, key: int) -> bool:
        return key == keys.SCENARIO

    def handle_key(self, key: int) -> bool:
        if key != keys.SCENARIO:
            return super().handle_key(key)
        self._jump_to_target()
        return True

    def draw(self, canvas: Canvas) -> None:
        draw_captains_chart(canvas, self.state, self.get_lit_targets())
        if has_bit(self.get_targets(), self.cursor):
            draw_blast(canvas, self._get_footprint())
        draw_cursor(canvas, self.cursor)

    def describe_choice(self) -> "list[Line]":
        target: Line = describe_non_target(self.cursor)
        if has_bit(self.get_targets(), self.cursor):
            action = Item("target", fill_template(self.action, cell=format_cell(self.cursor)))
            target = action.with_value(self.cursor), Item("remark", self.get_remark())
        lines = [target, offer_cursor_keys(keys.SCENARIO)]
        if not self._verb:
            lines.insert(0, Item("question", msg("Place it, in secret")))
        return lines


class PickSector(Choice):
    question = msg_template("{sector}?")
    cursor_steps = SECTOR_SIZE

    def get_arguments(self) -> tuple[int, ...]:
        return (self.state.setup.chart.get_fact(SECTOR, self.cursor),)

    def get_affected_cells(self) -> int:
        """Return the cells that the order would reach."""
        return self.state.setup.chart.get_fact_cells(SECTOR, *self.get_arguments())

    def draw(self, canvas: Canvas) -> None:
        draw_known_chart(canvas, self.state)
        draw_selection(canvas, self.get_affected_cells(), msg("what the order reaches"))

    def describe_choice(self) -> "list[Line]":
        sector = format_fact(self.state.setup, SECTOR, *self.get_arguments())
        return [Item("question", fill_template(self.question, sector=sector)), offer_sector_keys()]
