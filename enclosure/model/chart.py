"""The rear half of a console: the case with its bezel, the baffle and the carrier."""

from manifold3d import CrossSection, Manifold

from enclosure.dimensions import CELLS, MIN_WALL
from enclosure.model import box, hood
from enclosure.model.assembly import Part
from enclosure.model.bought import CAPACITOR
from enclosure.model.plan import LEG, Plan
from enclosure.shapes import (
    FACE_DOWN,
    make_bar,
    make_centred_rectangle,
    make_corner_guides,
    make_disc,
    make_frame,
    make_prism,
    make_rectangle,
    translate_to,
    trim_below,
    union_shapes,
)
from sonardeck_sim.face import Rect

SEAT_HEIGHT = 2.0
RIB = 3.0
SEAM_RIB = 1.2  # on each side of the seam: the OLED leaves no room for more


def build_half(plan: Plan, plate: float, rear: bool) -> Manifold:
    """Return the box on one side of the seam, with a rib along the seam for the carrier."""
    dimensions, face = plan.dimensions, plan.face
    shell = box.build_shell(dimensions, plan.box, plate, plan.floor_posts)
    rib = Rect(0, plan.seam - SEAM_RIB, face.width, 2 * SEAM_RIB)
    shell += make_prism(make_rectangle(rib), 0, plan.carrier_top)
    side = 1 if rear else -1
    return shell.trim_by_plane((0, side, 0), -side * plan.seam)


def build_case(plan: Plan) -> Part:
    dimensions = plan.dimensions
    seat = make_corner_guides(plan.baffle.with_margin(dimensions.fit), dimensions.wall, reach=20)
    body = (
        build_half(plan, dimensions.bezel, rear=True)
        + make_prism(seat, 0, plan.baffle_top - SEAT_HEIGHT)
        + box.build_bosses(dimensions, plan.case_screws, -dimensions.bezel, plan.carrier_top)
        - make_prism(
            make_rectangle(plan.window) + hood.make_slots(plan), 1, -dimensions.bezel - 0.1
        )
        - _build_rear_cut_out(plan)
        + _build_legs(plan)
    )
    texts = plan.get_chart_texts() + plan.get_sector_texts()
    return Part("case", body, FACE_DOWN, texts, text_depth=dimensions.engraving)


def _build_rear_cut_out(plan: Plan) -> Manifold:
    """Return the empty volume under the chart. Cutting the walls there saves hours of printing."""
    area = Rect(-1, -1, plan.face.width + 2, plan.floor_seam + 1)
    return make_prism(make_rectangle(area), plan.carrier_top, -plan.box.get_depth(0) - 1)


def _build_legs(plan: Plan) -> Manifold:
    """Return the rear legs, which end level with the underside of the floor."""
    legs = union_shapes(make_disc(LEG, leg) for leg in plan.legs)
    table = plan.box.floor_frame @ make_frame((0, 0, -plan.dimensions.floor))
    return trim_below(make_prism(legs, 0, -2 * plan.box.get_depth(0)), table)


def build_baffle(plan: Plan) -> Part:
    """Return the baffle, which touches the panel only where walls cross, clear of its
    capacitors.
    """
    dimensions, panel = plan.dimensions, plan.face.panel
    rim = make_rectangle(plan.baffle) - make_rectangle(plan.window)
    walls = union_shapes(
        _make_grid_lines(
            panel, offset, dimensions.sector_wall if bounds_sector else dimensions.cell_wall
        )
        for offset, bounds_sector in plan.get_grid_walls()
    )
    relief_top = plan.panel_top + dimensions.panel_capacitor + dimensions.fit
    fence = make_rectangle(plan.baffle) - make_rectangle(plan.baffle.with_margin(-MIN_WALL))
    body = (
        make_prism(walls + rim, plan.baffle_top, relief_top)
        + make_prism(walls - make_reliefs(plan) + rim, relief_top, plan.panel_top)
        + make_prism(fence, plan.panel_top, plan.carrier_top)
    )
    return Part("baffle", body, FACE_DOWN)


def make_reliefs(plan: Plan) -> CrossSection:
    """Return bands along every row and column of LEDs, where the capacitors lie."""
    dimensions = plan.dimensions
    width = CAPACITOR + 2 * dimensions.fit + 1
    return union_shapes(
        _make_grid_lines(plan.face.panel, (n + 0.5) * dimensions.led_pitch, width)
        for n in range(CELLS)
    )


def _make_grid_lines(square: Rect, offset: float, width: float) -> CrossSection:
    """Return a horizontal and a vertical line, each `offset` from the top left of `square`."""
    x, y = square.centre
    down = translate_to(make_centred_rectangle(width, square.height), (square.x + offset, y))
    return down + translate_to(make_centred_rectangle(square.width, width), (x, square.y + offset))


def build_carrier(plan: Plan) -> Part:
    """Return the frame that presses the light stack into the bezel and bridges the seam."""
    panel = plan.face.panel
    edge = make_rectangle(plan.baffle) - make_rectangle(plan.baffle.with_margin(-RIB))
    left_1, right_1, left_2, right_2 = plan.case_screws
    ribs = [make_bar(left_1, right_1, RIB), make_bar(left_2, right_2, RIB)]
    ribs += [
        make_bar((panel.x + x, panel.y + 1), (panel.x + x, panel.bottom - 1), RIB)
        for x in plan.carrier_ribs
    ]
    tongues = [make_bar((x, panel.bottom + 1), (x, y), box.POST) for x, y in plan.seam_screws]
    screws = plan.case_screws + plan.seam_screws
    outline = union_shapes(
        [edge, *ribs, *tongues, *(make_disc(box.POST + 1.5, screw) for screw in screws)]
    )
    outline -= union_shapes(make_disc(box.SCREW_HOLE, screw) for screw in screws)
    return Part("carrier", make_prism(outline, plan.carrier_top, plan.carrier_bottom), FACE_DOWN)
