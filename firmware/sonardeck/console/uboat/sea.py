"""The panel at sea: a side view, with the turn above it and the boat's stores below."""

from ...i18n import msg
from ...uboat import tables
from ...uboat.boat import DETECTED, Boat, Ship
from ...uboat.tables import SURFACE
from ..ui import palette
from ..ui.canvas import BOTTOM_ROW, ROW_15, TOP_ROW, Canvas

SIZE = 16
WATERLINE = 6
SHIP_WIDTH = 2
BOAT_ROWS = (5, 8, 10, 12)  # of the conning tower, by depth
_STORES_ROW = 14
_LAST_TURNS = 3
_MAX_SHIP_LIGHTS = 8  # that a ship can show

_LEGEND = (
    (palette.WHITE, msg("your boat")),
    ((palette.SEA, palette.DARK_BLUE), msg("the sea and its surface")),
    ((palette.GREY, palette.DIM), msg("smoke of a contact, or your periscope")),
    (palette.ORANGE, msg("a ship, with a light for each 1,000 t")),
    (palette.GREEN, msg("a ship that takes two hits")),
    (palette.BLINKING | palette.RED, msg("a ship that has been hit once")),
    (palette.RED, msg("the destroyer")),
    (palette.BLINKING | palette.GREEN, msg("the destroyer's pings")),
    (palette.LIGHT_BLUE, msg("a plane")),
    (palette.BLINKING | palette.PIN, msg("the ship that is picked")),
)
_TURN_LEGEND = (
    (palette.YELLOW, msg("this turn")),
    (palette.BLINKING | palette.YELLOW, msg("this turn, one of the last three")),
    (palette.FAINT_YELLOW, msg("the turns left")),
)
_STORES_LEGEND = (
    (palette.GREEN, msg("battery left")),
    (palette.YELLOW, msg("auxiliary power left")),
    (palette.RED, msg("hull left")),
    ((palette.FAINT_GREEN, palette.FAINT_YELLOW, palette.FAINT_RED), msg("used up")),
)
_TORPEDO_LEGEND = ((palette.ORANGE, msg("a torpedo left")),)


def get_left_x(column: int) -> int:
    """Return the x of the left of a column's two LEDs.
    The first holds no ship, so it is narrower.
    """
    return max(0, 3 * column - 4)


def get_mast_x(boat: Boat) -> int:
    """Its mast stands between two ships: overhead if it can be, and else at a distance."""
    gaps = 0 if boat.hunt == DETECTED and boat.depth != SURFACE else 1
    return 3 * (boat.column + gaps if boat.column <= 3 else boat.column - 1 - gaps) - 2


def draw_bar(canvas: Canvas, left: int, row: int, width: int, colour: int) -> None:
    """Draw a run of LEDs, clipped at the panel's sides."""
    start = max(left, 0)
    canvas.draw_box(start, row, max(0, min(left + width, SIZE) - start), 1, colour)


def draw_sea(canvas: Canvas, boat: Boat) -> None:
    canvas.add_legend(_LEGEND)
    canvas.add_legend(_TURN_LEGEND, TOP_ROW)
    canvas.add_legend(_STORES_LEGEND, ROW_15)
    canvas.add_legend(_TORPEDO_LEGEND, BOTTOM_ROW)
    canvas.draw_box(0, WATERLINE, SIZE, _STORES_ROW - WATERLINE, palette.SEA)
    canvas.draw_box(0, WATERLINE, SIZE, 1, palette.DARK_BLUE)
    for ship in boat.ships:
        _draw_ship(canvas, ship)
    if boat.depth == tables.PERISCOPE:
        canvas.draw_box(get_left_x(boat.column) + 1, WATERLINE, 1, 2, palette.GREY)
    if boat.hunt:
        _draw_destroyer(canvas, boat)
    if boat.spotted:
        draw_plane(canvas, boat)
    draw_boat(canvas, boat, palette.WHITE)
    _draw_gauges(canvas, boat)


def draw_boat(canvas: Canvas, boat: Boat, colour: int) -> None:
    left, row = get_left_x(boat.column), BOAT_ROWS[boat.depth]
    draw_bar(canvas, left, row, 2, colour)
    draw_bar(canvas, left - 1, row + 1, 4, colour)


def draw_plane(canvas: Canvas, boat: Boat, distance: int = 0) -> None:
    """Draw it over the boat, or `distance` LEDs short of it."""
    tail = min(max(get_left_x(boat.column) - 2, 0), SIZE - 5) - distance
    for row, left, width in ((1, 0, 1), (1, 2, 1), (2, 0, 5), (3, 2, 1)):
        draw_bar(canvas, tail + left, row, width, palette.LIGHT_BLUE)


def draw_sight(canvas: Canvas, column: int) -> None:
    """A blinking mark over the ship that is meant."""
    for offset in range(SHIP_WIDTH):
        canvas.draw_blinking_dot(2 * SIZE + get_left_x(column) + offset, palette.PIN)


def _draw_ship(canvas: Canvas, ship: Ship) -> None:
    """A contact is a smudge of smoke. A ship has an LED for each thousand tons."""
    left, keel = get_left_x(ship.column), WATERLINE - 1
    if not ship.tonnage:
        canvas.draw_dot(keel * SIZE + left, palette.GREY)
        canvas.draw_dot((keel - 1) * SIZE + left + 1, palette.DIM)
        return
    lights = min(ship.tonnage, _MAX_SHIP_LIGHTS)
    colour = palette.ORANGE if ship.hits_to_sink == 1 else palette.GREEN
    canvas.draw_box(left, WATERLINE - (lights + 1) // 2, 1, (lights + 1) // 2, colour)
    canvas.draw_box(left + 1, WATERLINE - lights // 2, 1, lights // 2, colour)
    if ship.crippled:
        canvas.draw_blinking_dot((WATERLINE - _MAX_SHIP_LIGHTS // 2) * SIZE + left, palette.RED)


def _draw_destroyer(canvas: Canvas, boat: Boat) -> None:
    mast = get_mast_x(boat)
    draw_bar(canvas, mast - 2, WATERLINE, 5, palette.RED)
    canvas.draw_box(mast, WATERLINE - 2, 1, 2, palette.RED)
    if boat.hunt != DETECTED:
        for down, aside in ((2, -1), (3, 0), (2, 1)):
            canvas.draw_blinking_dot((WATERLINE + down) * SIZE + mast + aside, palette.GREEN)


def _draw_gauges(canvas: Canvas, boat: Boat) -> None:
    this_turn = (boat.turn - 1) * (SIZE - 1) // (tables.TURNS - 1)  # its x in the top row
    canvas.draw_box(this_turn, 0, SIZE - this_turn, 1, palette.FAINT_YELLOW)
    if boat.turn > tables.TURNS - _LAST_TURNS:
        canvas.draw_blinking_dot(this_turn, palette.YELLOW)
    else:
        canvas.draw_dot(this_turn, palette.YELLOW)
    for left, full, kept, faint, colour in (
        (0, tables.BATTERY, boat.battery, palette.FAINT_GREEN, palette.GREEN),
        (7, tables.AUXILIARY, boat.auxiliary, palette.FAINT_YELLOW, palette.YELLOW),
        (13, tables.HULL, boat.hull, palette.FAINT_RED, palette.RED),
    ):
        canvas.draw_box(left, _STORES_ROW, full, 1, faint)
        canvas.draw_box(left, _STORES_ROW, kept, 1, colour)
    canvas.draw_box(0, _STORES_ROW + 1, boat.torpedoes, 1, palette.ORANGE)
