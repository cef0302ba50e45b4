"""Aiming the base game's systems."""

from ... import keys
from ...i18n import msg
from ...rules.cells import (
    around,
    format_cell,
    get_neighbour,
    has_bit,
    make_cell_set,
    members,
    reverse_heading,
)
from ...rules.chart import SECTOR, SECTOR_SIZE
from ...rules.descriptions import format_fact
from ...rules.legality import (
    find_obstacle,
    get_moment_refusal,
    get_refusal,
    get_torpedo_targets,
    list_legal_orders,
)
from ...rules.names import HEADING_NAMES
from ...rules.orders import Order
from ...rules.sheets import MINE, SYSTEMS, TORPEDO
from .. import harm
from ..state import ConsoleState
from ..ui import palette
from ..ui.canvas import Canvas
from ..ui.content import Item
from ..ui.drawing import (
    draw_captains_chart,
    draw_current_chart,
    draw_cursor,
    draw_emblem,
    draw_selection,
    draw_status,
)
from ..ui.hints import DIRECTION_KEYS, list_headings
from .aim import Aim, describe_non_target, offer_cursor_keys, offer_sector_keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line


class AimWeapon(Aim):
    """A cursor on the chart. For mines, OK drops one on a free cell and detonates a laid one."""

    explanation = msg(
        "N, S, E and W move the blinking cursor to one of the lit cells. OK goes ahead.\n"
        "A blast does 2 damage on its cell and 1 on the cells around it, to our boat too.\n"
        "A mine is dropped beside the boat. Later, MINE and OK on that mine set it off.\n"
        "The system's own key jumps to the next target. BACK cancels, and keeps the charge."
    )

    def __init__(self, state: ConsoleState, system: int) -> None:
        super().__init__(state, system)
        view = state.view
        if system == TORPEDO:
            self._targets = get_torpedo_targets(view)
        else:
            verbs = ("mine", "detonate") if system == MINE else (SYSTEMS[system],)
            self._targets = make_cell_set(
                [order.args[0] for order in list_legal_orders(view, verbs)]
            )
        pin = state.snapshot.pin
        self.cursor = pin if has_bit(self._targets, pin) else view.boat.at

    def get_aimed_order(self) -> tuple[str, tuple[int, ...]]:
        view, verb = self.state.view, SYSTEMS[self.system]
        if self.system == MINE and (
            self.cursor in view.boat.mines or get_moment_refusal(view, verb)
        ):
            verb = "detonate"
        return verb, (self.cursor,)

    def predict_effect(self) -> harm.Effect:
        view, (verb, _) = self.state.view, self.get_aimed_order()
        if verb == "mine":
            return harm.predict_obstruction(1 << self.cursor)
        if verb == "torpedo":
            return harm.predict_torpedo(view, self.cursor)
        return harm.predict_explosion(view, self.cursor, verb == "detonate")

    def accepts_repeated_key(self, key: int) -> bool:
        return key == keys.MINE + self.system

    def handle_key(self, key: int) -> bool:
        if key != keys.MINE + self.system:
            return super().handle_key(key)
        cells = members(self._targets & self._get_preferred_cells() or self._targets)
        later_cells = [cell for cell in cells if cell > self.cursor]
        if cells:
            self.cursor = (later_cells or cells)[0]
        return True

    def _get_preferred_cells(self) -> int:
        """Return the cells that the system's own key jumps to, if any of them is a target."""
        snapshot = self.state.snapshot
        if self.system == MINE:
            return make_cell_set(self.state.view.boat.mines)
        harmless = ~around(1 << self.state.view.boat.at)
        return (snapshot.suspects | 1 << snapshot.pin) & harmless if self.system == TORPEDO else 0

    def draw(self, canvas: Canvas) -> None:
        draw_captains_chart(canvas, self.state, self._targets)
        draw_cursor(canvas, self.cursor)

    def describe_choice(self) -> "list[Line]":
        view, (verb, (cell,)) = self.state.view, self.get_aimed_order()
        if cell == view.boat.at and not has_bit(self._targets, cell):
            target = Item("no_target", msg("Pick a lit target"))
        elif not has_bit(self._targets, cell):
            target = describe_non_target(cell)
        elif verb == "mine":
            target = Item("target", msg("Drop at {cell}", cell=format_cell(cell)))
        elif verb == "detonate":
            target = Item("target", msg("Blow {cell}", cell=format_cell(cell)))
        else:
            target = Item("target", msg("Fire at {cell}", cell=format_cell(cell)))
        return [target.with_value(cell), offer_cursor_keys(keys.MINE + self.system)]


class AimDrone(Aim):
    explanation = msg(
        "The drone asks if the enemy is in one sector. The yes or no is always true.\n"
        "N, S, E and W move the blinking sector, and OK asks. BACK cancels, and keeps the charge."
    )

    cursor_steps = SECTOR_SIZE

    def _get_sector(self) -> int:
        return self.state.setup.chart.get_fact(SECTOR, self.cursor)

    def get_aimed_order(self) -> tuple[str, tuple[int, ...]]:
        return "drone", (self._get_sector(),)

    def draw(self, canvas: Canvas) -> None:
        state, chart = self.state, self.state.setup.chart
        draw_current_chart(canvas, state, state.snapshot.suspects)
        draw_selection(
            canvas, chart.get_fact_cells(SECTOR, self._get_sector()), msg("the sector to ask about")
        )
        draw_status(canvas, state)

    def describe_choice(self) -> "list[Line]":
        sector = format_fact(self.state.setup, SECTOR, self._get_sector())
        return [Item("question", msg("Are they in {sector}?", sector=sector)), offer_sector_keys()]


class AimSonar(Aim):
    explanation = msg(
        "The enemy must name two of its row, column and sector. One is true and one is a lie.\n"
        "OK sends the sonar. BACK cancels, and keeps the charge."
    )

    def get_aimed_order(self) -> tuple[str, tuple[int, ...]]:
        return "sonar", ()

    def draw(self, canvas: Canvas) -> None:
        draw_emblem(canvas, palette.GREEN)

    def describe_choice(self) -> "list[Line]":
        return [Item("question", msg("They must give two facts, one true"))]


class AimSilence(Aim):
    """Each press of a direction goes a cell farther. Its opposite comes back, as far as 0."""

    explanation = msg(
        "Silence moves us up to 4 cells in a line. The enemy hears neither heading nor distance.\n"
        "Each press of a direction goes a cell farther, and its opposite comes back.\n"
        "Staying in place still counts as a move on the heading shown.\n"
        "OK runs it. BACK cancels, and keeps the charge."
    )

    def __init__(self, state: ConsoleState, system: int) -> None:
        super().__init__(state, system)
        self._heading = state.view.boat.heading
        self._distance = 0
        self._end_cells, self._end_cells_snapshot_count = 0, -1

    def get_aimed_order(self) -> tuple[str, tuple[int, ...]]:
        return "silence", (self._heading, self._distance)

    def predict_effect(self) -> harm.Effect:
        course = _trace_course(self.state.view.boat.at, self._heading, self._distance)
        effect = harm.predict_obstruction(make_cell_set(course[:-1]))
        effect.heading, effect.stops_at = self._heading, course[-1]
        return effect

    def handle_tap(self, pixel: int) -> None:
        view = self.state.view
        for order in list_legal_orders(view, ("silence",)):
            heading, distance = order.args
            is_end = _trace_course(view.boat.at, heading, distance)[-1] == pixel
            if is_end and (distance or heading == self._heading):
                self._heading, self._distance = heading, distance

    def handle_direction(self, heading: int) -> None:
        view = self.state.view
        if heading == self._heading:
            reason = get_refusal(view, Order(view.team, "silence", heading, self._distance + 1))
            if reason:
                self.state.notifications.show_error(reason)
            else:
                self._distance += 1
        elif heading == reverse_heading(self._heading) and self._distance:
            self._distance -= 1
        else:
            self._heading = heading
            self._distance = 0 if find_obstacle(view, get_neighbour(view.boat.at, heading)) else 1

    def draw(self, canvas: Canvas) -> None:
        view = self.state.view
        draw_captains_chart(canvas, self.state, self._get_end_cells())
        course = _trace_course(view.boat.at, self._heading, self._distance)
        draw_selection(canvas, make_cell_set(course[1:] or course), msg("the course"))

    def _get_end_cells(self) -> int:
        """Return the cells where a silence can end. They are slow to find, so they are cached."""
        view = self.state.view
        if self._end_cells_snapshot_count != self.state.snapshot_count:
            courses = [
                _trace_course(view.boat.at, *order.args)
                for order in list_legal_orders(view, ("silence",))
            ]
            self._end_cells = make_cell_set([course[-1] for course in courses if len(course) > 1])
            self._end_cells_snapshot_count = self.state.snapshot_count
        return self._end_cells

    def describe_choice(self) -> "list[Line]":
        view, heading = self.state.view, self._heading
        name, end = (
            HEADING_NAMES[heading],
            format_cell(_trace_course(view.boat.at, heading, self._distance)[-1]),
        )
        text = msg(
            "{heading} {distance}, to {cell}", heading=name, distance=self._distance, cell=end
        )
        if not self._distance:
            text = msg("{heading} 0: stay at {cell}", heading=name, cell=end)
        is_at_limit = get_refusal(view, Order(view.team, "silence", heading, self._distance + 1))
        headings = [key for key in DIRECTION_KEYS if key != heading or not is_at_limit]
        hint = msg("{headings}: set course", headings=list_headings(headings))
        return [Item("course", text), Item("move_cursor", hint, *headings)]


def _trace_course(cell: int, heading: int, distance: int) -> list[int]:
    cells = [cell]
    for _ in range(distance):
        cells.append(get_neighbour(cells[-1], heading))
    return cells
