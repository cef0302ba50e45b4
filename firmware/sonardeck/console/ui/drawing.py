"""Pictures that several pages share."""

from ...i18n import Text, msg
from ...rules.cells import OFF_CHART, WIDTH, make_cell_set
from ...rules.setup import Setup
from ...rules.sheets import SYSTEMS, get_colour
from ...rules.state import Boat, View
from ...table.options import GUIDED, PLOT
from ...table.seats import CAPTAIN, ENGINEER, MATE, RADIO
from . import palette
from .canvas import BOTTOM_ROW, RIGHT_EDGE, RIGHT_EDGE_ROW_14, Canvas
from .display_cache import DisplayCache
from .palette import BLINKING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..state import ConsoleState

SPARE = WIDTH - 1  # the row and the column that no chart reaches
_STATUS_ROW = SPARE * WIDTH
_MATE_LIGHT, _ENGINEER_LIGHT = _STATUS_ROW + 6, _STATUS_ROW + 8
_EXPOSURE_LIGHT = 13 * WIDTH + SPARE
_SPARE_ROW = ((1 << SPARE) - 1) << _STATUS_ROW
_SYSTEM_LIGHTS = [
    (system, (1 + 2 * system) * WIDTH + SPARE, get_colour(system)) for system in range(len(SYSTEMS))
]

_CHART_LEGEND = ((palette.SEA, msg("open water")), (palette.ISLAND, msg("land")))
_SUSPECTS_LEGEND = ((palette.SUSPECT, msg("the enemy may be here")),)
_MINEFIELD_LEGEND = ((BLINKING | palette.MINEFIELD, msg("an enemy mine may be here")),)
_BOAT_LEGEND = (
    (palette.WHITE, msg("our boat")),
    (palette.ROUTE, msg("our route, which fades with age")),
    (palette.MINE, msg("our mine")),
)
_PIN_LEGEND = ((BLINKING | palette.PIN, msg("the Radio Operator's guess")),)
_TARGETS_LEGEND = (
    (palette.TARGET, msg("can be chosen")),
    (BLINKING | palette.TARGET, msg("can be chosen, on our route")),
    (BLINKING | palette.SUSPECT, msg("the enemy may be here too")),
)
_HULL_LEGENDS = (
    ((palette.BLUE, msg("our hull")), (palette.YELLOW, msg("the enemy's hull"))),
    ((palette.YELLOW, msg("our hull")), (palette.BLUE, msg("the enemy's hull"))),
)
_STATUS_LEGEND = (
    (palette.FAINT_RED, msg("damage")),
    (palette.FAINT_GREEN, msg("Mate (left) or Engineer is done")),
    (BLINKING | palette.WHITE, msg("Mate (left) or Engineer must mark")),
    (BLINKING | palette.RED, msg("a Stop! or a question holds both boats")),
)
_SYSTEMS_LEGEND = (
    (palette.RED, msg("mine (upper) or torpedo is charged")),
    (palette.GREEN, msg("drone (upper) or sonar is charged")),
    (palette.YELLOW, msg("silence (upper) or scenario is charged")),
    (palette.FAINT_RED, msg("mine (upper) or torpedo is not full")),
    (palette.FAINT_GREEN, msg("drone (upper) or sonar is not full")),
    (palette.FAINT_YELLOW, msg("silence (upper) or scenario is not full")),
    (
        (BLINKING | palette.RED, BLINKING | palette.GREEN, BLINKING | palette.YELLOW),
        msg("charged, but broken"),
    ),
)
_EXPOSURE_LEGEND = (
    (palette.FAINT_GREEN, msg("the enemy cannot place us")),
    (palette.YELLOW, msg("the enemy has 20 cells or fewer to guess from")),
    (palette.RED, msg("the enemy has 5 cells or fewer to guess from")),
)
EXPOSED, _HALF_EXPOSED = 5, 20  # cells

_EMBLEM = (
    ".....######..... ...##......##... ..#..........#.. .#....####....#. "
    ".#...#....#...#. #...#......#...# #..#...##...#..# #..#..####..#..# "
)


def draw_emblem(canvas: Canvas, colour: int) -> None:
    canvas.explain_colour(colour, msg("sonar rings, which are only a picture"))
    canvas.draw_sprite(0, 0, _EMBLEM, colour)
    canvas.draw_sprite(0, 8, " ".join(reversed(_EMBLEM.split())), colour)


def draw_chart(canvas: Canvas, cache: DisplayCache, setup: Setup, suspects: int = 0) -> None:
    """Draw the chart as it is before the game."""
    chart, canvas.setup = setup.chart, setup
    canvas.add_legend(_CHART_LEGEND)
    canvas.fill_pixels(chart.cells, palette.ISLAND)
    canvas.fill_pixels(chart.sea, palette.SEA)
    if suspects:
        canvas.add_legend(_SUSPECTS_LEGEND)
        canvas.fill_pixels(suspects & chart.sea, palette.SUSPECT)
    for display in cache.get_displays(setup):
        display.draw_marks(canvas, suspects)


def draw_scenario_changes(
    canvas: Canvas, cache: DisplayCache, view: View, suspects: int = 0
) -> None:
    """Draw what the scenarios have changed on the chart, as far as the team knows."""
    for display in cache.get_displays(view.setup):
        display.draw(canvas, view, suspects)
        display.draw_over_route(canvas, view)


def draw_current_chart(canvas: Canvas, state: "ConsoleState", suspects: int = 0) -> None:
    """Draw the chart as it is now."""
    draw_chart(canvas, state.display_cache, state.setup, suspects)
    draw_scenario_changes(canvas, state.display_cache, state.view, suspects)


def draw_suspects_chart(canvas: Canvas, state: "ConsoleState") -> None:
    """Draw the chart with where the enemy may be. Where its mines may lie blinks."""
    draw_current_chart(canvas, state, state.snapshot.suspects)
    if state.snapshot.minefield:
        canvas.add_legend(_MINEFIELD_LEGEND)
        canvas.fill_pixels(state.snapshot.minefield, palette.MINEFIELD, blinking=True)


def draw_boat(canvas: Canvas, boat: Boat) -> None:
    canvas.add_legend(_BOAT_LEGEND)
    if boat.route:
        canvas.draw_trail(boat.route, palette.ROUTE_SHADES)
        canvas.dots(boat.mines, palette.MINE)
        canvas.draw_dot(boat.at, palette.WHITE)


def draw_pin(canvas: Canvas, pin: int) -> None:
    if pin != OFF_CHART:
        canvas.add_legend(_PIN_LEGEND)
        canvas.draw_blinking_dot(pin, palette.PIN)


def draw_blast(canvas: Canvas, cells: int) -> None:
    if cells:
        canvas.explain_colour(BLINKING | palette.BLAST, msg("the reach of a blast"))
        canvas.fill_pixels(cells, palette.BLAST, blinking=True)


def draw_captains_chart(canvas: Canvas, state: "ConsoleState", targets: int = 0) -> None:
    """Draw the chart with all that the Captain knows, and any cells that can be aimed at."""
    snapshot, view = state.snapshot, state.view
    draw_suspects_chart(canvas, state)
    canvas.fill_pixels(targets, palette.TARGET)
    draw_boat(canvas, view.boat)
    for display in state.display_cache.get_displays(view.setup):
        display.draw_over_route(canvas, view)
    if targets:  # what the targets and the route hide of each other shows in the other phase
        canvas.add_legend(_TARGETS_LEGEND)
        canvas.fill_pixels(
            targets & make_cell_set(view.boat.route[:-1]), palette.TARGET, blinking=True
        )
        canvas.fill_pixels(targets & snapshot.suspects, palette.SUSPECT, blinking=True)
    if state.may_see_sheet(RADIO, PLOT):
        draw_pin(canvas, snapshot.pin)
    draw_blast(canvas, state.notifications.news.blast)
    draw_status(canvas, state)
    if state.may_see_sheet(MATE, PLOT):
        _draw_system_lights(canvas, state)
    if snapshot.exposure_count:
        _draw_exposure(canvas, snapshot.exposure_count)


def draw_known_chart(canvas: Canvas, state: "ConsoleState") -> None:
    """Draw the Captain's chart, unless the help level keeps that from this console."""
    if state.may_see_sheet(CAPTAIN, PLOT):
        draw_captains_chart(canvas, state)
    else:
        draw_suspects_chart(canvas, state)
        draw_status(canvas, state)


def draw_cursor(canvas: Canvas, cell: int) -> None:
    draw_selection(canvas, 1 << cell, msg("the cursor"))


def draw_selection(canvas: Canvas, cells: int, meaning: Text) -> None:
    """Whatever is being chosen on a chart blinks in one colour, on every page."""
    canvas.explain_colour(BLINKING | palette.CURSOR, meaning)
    canvas.fill_pixels(cells, palette.CURSOR, blinking=True)


def draw_status(canvas: Canvas, state: "ConsoleState") -> None:
    """Draw the spare row: both hulls, and who has yet to say OK. Stop! flashes it."""
    view = state.view
    public, hull = view.public, view.setup.hull
    canvas.add_legend(_HULL_LEGENDS[view.team], BOTTOM_ROW)
    canvas.add_legend(_STATUS_LEGEND, BOTTOM_ROW)
    for team, column in ((view.team, 0), (1 - view.team, SPARE - hull)):
        if public.damage[team]:
            canvas.draw_box(column, SPARE, hull, 1, palette.FAINT_RED)
        canvas.draw_box(column, SPARE, hull - public.damage[team], 1, palette.TEAMS[team])
    for pixel, owes in (
        (_MATE_LIGHT, view.boat.pending_boxes),
        (_ENGINEER_LIGHT, view.boat.symbol_choices),
    ):
        if owes:
            canvas.draw_blinking_dot(pixel, palette.WHITE)
        else:
            canvas.draw_dot(pixel, palette.FAINT_GREEN)
    if public.stopping_team is not None or public.answering_team is not None:
        canvas.fill_pixels(_SPARE_ROW, palette.RED, blinking=True)


def _draw_exposure(canvas: Canvas, candidate_count: int) -> None:
    colour = palette.FAINT_GREEN
    if candidate_count <= _HALF_EXPOSED:
        colour = palette.RED if candidate_count <= EXPOSED else palette.YELLOW
    canvas.add_legend(_EXPOSURE_LEGEND, RIGHT_EDGE_ROW_14)
    canvas.draw_dot(_EXPOSURE_LIGHT, colour)


def _draw_system_lights(canvas: Canvas, state: "ConsoleState") -> None:
    """Draw the spare column: a system is faint, lit when charged, and blinks if also broken."""
    view, lit, unlit = state.view, canvas.lit, canvas.unlit
    gauges = view.boat.gauges
    canvas.add_legend(_SYSTEMS_LEGEND, RIGHT_EDGE)
    for system, pixel, colour in _SYSTEM_LIGHTS:
        if view.boxes[system]:
            lit[pixel] = unlit[pixel] = palette.FAINT_KINDS[colour]
            if gauges[system] >= view.boxes[system]:
                lit[pixel] = palette.KINDS[colour]
                if not (view.is_broken(system) and state.may_see_sheet(ENGINEER, GUIDED)):
                    unlit[pixel] = lit[pixel]
