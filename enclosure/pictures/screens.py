"""What the panel and the OLED show in the renders: the real firmware, some way into a game."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from manifold3d import Manifold

from enclosure.dimensions import CELLS, SECTOR
from enclosure.model.plan import OLED_BORDER, Plan
from enclosure.pictures.render import SceneObject
from enclosure.shapes import make_prism, make_rectangle, union_shapes
from sonardeck_sim.face import Rect
from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.table import Board, Table

# One player holds each boat, so a move is a heading, a gauge, and a symbol to cross.
BLUE, YELLOW = 0, 1
PRESSES = (
    (BLUE, "OK"),
    (YELLOW, "OK OK"),
    (BLUE, "START  N N N W W W W OK"),
    (YELLOW, "S S S S S E E OK  N MINE OK  N MINE OK  W MINE OK  N DRONE S OK  E DRONE OK"),
    (YELLOW, "E DRONE S OK  N DRONE S S OK  N SONAR S S OK  W SONAR S OK"),
    (BLUE, "E MINE OK  E MINE OK  S MINE OK  MINE E OK"),
    (BLUE, "S TORPEDO OK  S TORPEDO N OK  S TORPEDO N OK"),
)
OLED_COLUMNS, OLED_ROWS = 128, 64
GLASS, GLOW, CELL_WALLS = "#05070a", "#cfeaff", "#11161d"
UNLIT_DIFFUSER = (30, 36, 46)


def build_displays(plan: Plan) -> list[SceneObject]:
    board = play_sample_game().board
    return [*_build_panel(plan, board), *_build_oled(plan, board)]


def play_sample_game() -> Player:
    """Play PRESSES, and return blue's Captain in the lit phase of a blink."""
    table = Table((0, 0))
    players = [Player(table, table.add_board()) for _ in (BLUE, YELLOW)]
    for team, player in enumerate(players):
        table.plug(player.board, team, 0)
    table.run(1000)
    for team, legends in PRESSES:
        players[team].press(legends)
    console = players[BLUE].board.console
    assert console
    table.wait_until(lambda: console.blink_ms in range(100, 200))
    table.settle()
    return players[BLUE]


def get_oled_pixels(plan: Plan, pages: list[bytes]) -> list[Rect]:
    """Return each lit pixel's rectangle on the face."""
    area = plan.face.oled
    width, height = area.width / OLED_COLUMNS, area.height / OLED_ROWS
    return [
        Rect(area.x + column * width, area.y + row * height, width, height)
        for row, column in product(range(OLED_ROWS), range(OLED_COLUMNS))
        if pages[row // 8][column] >> row % 8 & 1
    ]


def _build_oled(plan: Plan, board: Board) -> Iterator[SceneObject]:
    z = -plan.dimensions.key_plate
    yield SceneObject(
        _build_thin_layer([plan.face.oled.with_margin(2 * OLED_BORDER)], z + 0.05),
        GLASS,
        is_emissive=True,
    )
    yield SceneObject(
        _build_thin_layer(get_oled_pixels(plan, board.screen.pages), z + 0.1),
        GLOW,
        is_emissive=True,
    )


def _build_panel(plan: Plan, board: Board) -> Iterator[SceneObject]:
    rgb, z = board.panel.to_rgb(), -plan.dimensions.bezel
    by_colour = defaultdict(list)
    for index in range(CELLS * CELLS):
        light = bytes(map(max, rgb[3 * index : 3 * index + 3], UNLIT_DIFFUSER))
        by_colour[f"#{light.hex()}"].append(_get_cell_area(plan, index % CELLS, index // CELLS))
    yield SceneObject(_build_thin_layer([plan.window], z + 0.05), CELL_WALLS, is_emissive=True)
    for colour, cells in by_colour.items():
        yield SceneObject(_build_thin_layer(cells, z + 0.1), colour, is_emissive=True)


def _get_cell_area(plan: Plan, column: int, row: int) -> Rect:
    """Return the square between the baffle's walls."""
    dimensions, panel = plan.dimensions, plan.face.panel
    left, right, top, bottom = (
        (dimensions.sector_wall if line % SECTOR == 0 else dimensions.cell_wall) / 2
        for line in (column, column + 1, row, row + 1)
    )
    x, y = panel.x + column * dimensions.led_pitch, panel.y + row * dimensions.led_pitch
    return Rect(
        x + left, y + top, dimensions.led_pitch - left - right, dimensions.led_pitch - top - bottom
    )


def _build_thin_layer(areas: list[Rect], z: float) -> Manifold:
    return make_prism(union_shapes(map(make_rectangle, areas)), z - 0.04, z)
