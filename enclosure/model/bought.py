"""The envelopes of bought components. Sizes are typical, and vary between sellers."""

from manifold3d import Manifold

from enclosure.dimensions import CELLS
from enclosure.model.assembly import Component
from enclosure.model.board import THICKNESS
from enclosure.model.plan import OLED_HEADER, Plan
from enclosure.shapes import (
    Point,
    make_centred_rectangle,
    make_prism,
    make_rectangle,
    translate_to,
    union_shapes,
    union_solids,
)
from sonardeck_sim.face import Rect

LED = (5.4, 1.7)  # width over its pads, and height
CAPACITOR = 3.0  # it lies between two LEDs, either way round
PANEL_LEADS = (26.0, 3.0)  # the width and depth of each patch where leads leave its back

# A Cherry MX switch, measured from the top of its plate.
SWITCH_FLANGE = 15.6
SWITCH_TOP, STEM_TOP, SWITCH_BOTTOM = 6.6, 10.2, -8.3
STEM_CROSS = 4.0
KEY_TRAVEL = 4.0

OLED_GLASS = 1.6
OLED_PARTS = 2.0  # on the module's back
OLED_CORNER = 4.0  # free of parts, around each mounting hole


def build_switch(centre: Point, hole: float) -> Manifold:
    """Return a key switch whose waist is `hole` wide, since its clips flex to fit."""
    cross = make_centred_rectangle(STEM_CROSS, 0.95) + make_centred_rectangle(0.95, STEM_CROSS)
    housing = make_prism(make_centred_rectangle(14, 14), 1, 1.1) + make_prism(
        make_centred_rectangle(11, 11), SWITCH_TOP - 0.1, SWITCH_TOP
    )
    solids = [
        make_prism(cross, SWITCH_TOP, STEM_TOP),
        housing.hull(),
        make_prism(make_centred_rectangle(SWITCH_FLANGE, SWITCH_FLANGE), 0, 1),
        make_prism(make_centred_rectangle(hole, hole), 0, -5),
        # Its pins, through the board.
        make_prism(make_centred_rectangle(11, 11), -5 - THICKNESS, SWITCH_BOTTOM),
    ]
    return union_solids(solids).translate((centre[0], -centre[1], 0))


def build_panel(plan: Plan) -> list[Component]:
    dimensions, area, top = plan.dimensions, plan.face.panel, plan.panel_top
    cells = [(column, row) for column in range(CELLS) for row in range(CELLS)]
    leds = union_shapes(
        translate_to(make_centred_rectangle(LED[0], LED[0]), plan.get_cell_centre(*cell))
        for cell in cells
    )
    tracks = union_shapes(
        translate_to(make_centred_rectangle(*size), centre)
        for n in range(CELLS)
        for size, centre in (
            (
                (dimensions.panel - dimensions.led_pitch, CAPACITOR),
                (area.centre[0], plan.get_cell_centre(0, n)[1]),
            ),
            (
                (CAPACITOR, dimensions.panel - dimensions.led_pitch),
                (plan.get_cell_centre(n, 0)[0], area.centre[1]),
            ),
        )
    )
    sheet = [
        make_prism(make_rectangle(area), top, plan.carrier_top),
        make_prism(leds, top, top + LED[1]),
        make_prism(tracks, top, top + dimensions.panel_capacitor),
    ]
    # Three patches lie along a centre line, which may end up running across or down.
    (size, depth), (x, y), step = PANEL_LEADS, area.centre, dimensions.panel * 0.35
    patches = [(x, y), (x - step, y), (x + step, y), (x, y - step), (x, y + step)]
    leads = union_shapes(
        translate_to(make_centred_rectangle(size, size), patch) for patch in patches
    )
    return [
        Component(
            "diffuser", make_prism(make_rectangle(plan.baffle), -dimensions.bezel, plan.baffle_top)
        ),
        Component("LED panel", union_solids(sheet)),
        Component("panel leads", make_prism(leads, plan.carrier_top, plan.carrier_top - depth)),
    ]


def get_oled_corners(board: Rect, size: float) -> list[Rect]:
    return [
        Rect(x, y, size, size)
        for x in (board.x, board.right - size)
        for y in (board.y, board.bottom - size)
    ]


def build_oled(plan: Plan) -> Component:
    dimensions, board = plan.dimensions, plan.oled_board
    top, back = -dimensions.key_plate, -dimensions.key_plate - dimensions.oled_thickness
    glass = Rect.from_centre(
        *board.centre, dimensions.oled_glass_width, dimensions.oled_glass_height
    )
    populated = make_rectangle(board) - union_shapes(
        map(make_rectangle, get_oled_corners(board, OLED_CORNER))
    )
    width, height, depth = OLED_HEADER
    header = Rect(board.centre[0] - width / 2, board.y, width, height)
    solids = [
        make_prism(make_rectangle(glass), top, top - OLED_GLASS),
        make_prism(make_rectangle(board), top - OLED_GLASS, back),
        make_prism(populated, back, back - OLED_PARTS),
        make_prism(make_rectangle(header), back, back - depth),
    ]
    return Component("OLED", union_solids(solids))


def build_console_components(plan: Plan) -> list[Component]:
    """Return the components that the printed and the flat-pack console share."""
    dimensions, board = plan.dimensions, plan.board
    return [
        *build_panel(plan),
        build_oled(plan),
        Component(
            "switches",
            union_solids(
                build_switch(point, dimensions.switch_hole) for point in plan.all_switches
            ),
        ),
        *board.build_components(),
        *board.build_plugs(plan.box),
        board.build_pencil(plan.box),
    ]
