"""The front half of a console: the key plate and the OLED's clamp."""

from manifold3d import CrossSection

from enclosure.model import box
from enclosure.model.assembly import Part
from enclosure.model.bought import OLED_CORNER, OLED_PARTS, get_oled_corners
from enclosure.model.chart import build_half
from enclosure.model.plan import BOARD_TOP, OLED_BORDER, Plan
from enclosure.shapes import (
    FACE_DOWN,
    make_bar,
    make_centred_rectangle,
    make_corner_guides,
    make_disc,
    make_prism,
    make_rectangle,
    translate_to,
    union_shapes,
    union_solids,
)
from sonardeck_sim.face import Rect

RIB_BOTTOM = BOARD_TOP + 0.3
OLED_FENCE = 1.2  # a thicker one would not fit the notch in the board
CLAMP = 2.0
CLAMP_RAIL, CLAMP_BAR = 3.4, 5.0


def make_openings(plan: Plan) -> CrossSection:
    """Return the holes for the switches, the OLED's pixels and the buzzer."""
    hole = make_centred_rectangle(plan.dimensions.switch_hole, plan.dimensions.switch_hole)
    buzzer = (
        max(plan.dimensions.buzzer, plan.board.get_body("BZ1").width)
        + 2 * plan.dimensions.fit
        + 0.5
    )
    return union_shapes(
        [
            *(translate_to(hole, point) for point in plan.all_switches),
            make_rectangle(plan.face.oled.with_margin(OLED_BORDER), radius=1),
            make_disc(buzzer, plan.face.buzzer.centre),
        ]
    )


def build_key_plate(plan: Plan) -> Part:
    dimensions, back = plan.dimensions, -plan.dimensions.key_plate
    fence = make_corner_guides(plan.oled_board.with_margin(dimensions.fit), OLED_FENCE, reach=6)
    body = (
        build_half(plan, dimensions.key_plate, rear=False)
        + make_prism(_make_ribs(plan), back, RIB_BOTTOM)
        + make_prism(fence, back, back - dimensions.oled_thickness)
        + box.build_bosses(dimensions, plan.board.screws, back, plan.board.top)
        + box.build_bosses(dimensions, plan.oled_screws, back, _get_clamp_top(plan))
        + box.build_bosses(dimensions, plan.seam_screws, back, plan.carrier_top)
        - make_prism(make_openings(plan), 1, back - 0.1)
        - union_solids(
            box.build_notch(dimensions, port) for port in plan.board.get_ports(plan.box).values()
        )
    )
    texts = plan.get_key_texts() + plan.get_sector_maps() + plan.get_link_texts()
    return Part("key_plate", body, FACE_DOWN, texts, text_depth=dimensions.engraving)


def _make_ribs(plan: Plan) -> CrossSection:
    """Return ribs between the rows of keys, which stiffen the plate for a hard press of STOP."""
    wall, width = plan.dimensions.wall, plan.face.width
    return union_shapes(make_rectangle(Rect(0, y - wall / 2, width, wall)) for y in plan.row_gap_ys)


def _get_clamp_top(plan: Plan) -> float:
    dimensions = plan.dimensions
    return -dimensions.key_plate - dimensions.oled_thickness - OLED_PARTS - dimensions.fit


def build_oled_clamp(plan: Plan) -> Part:
    """Return a clamp for the module's four corners, since its mounting holes vary between
    makers.
    """
    dimensions, board, top = plan.dimensions, plan.oled_board, _get_clamp_top(plan)
    left, right = plan.oled_screws
    rails = [
        Rect(x, board.y, CLAMP_RAIL, board.height) for x in (board.x, board.right - CLAMP_RAIL)
    ]
    outline = (
        union_shapes([*map(make_rectangle, rails), make_bar(left, right, CLAMP_BAR)])
        + union_shapes(make_disc(box.POST, screw) for screw in plan.oled_screws)
        - union_shapes(make_disc(box.SCREW_HOLE, screw) for screw in plan.oled_screws)
    )
    pads = union_shapes(
        map(make_rectangle, get_oled_corners(board.with_margin(-0.4), OLED_CORNER - 1))
    )
    body = make_prism(outline, top, top - CLAMP) + make_prism(
        pads, top, -dimensions.key_plate - dimensions.oled_thickness
    )
    return Part("oled_clamp", body)
