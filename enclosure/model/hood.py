"""The hood: a rear wall that leans over the chart, and two sides that clip into the bezel.

Its upper edges lie in one plane, so it prints on them, with its tabs in the air. What it hides is
counted in privacy.py.
"""

import math

from manifold3d import CrossSection, Manifold

from enclosure.model.assembly import Part
from enclosure.model.plan import Plan
from enclosure.shapes import (
    Frame,
    invert_frame,
    make_frame,
    make_polygon,
    make_prism,
    make_rectangle,
    transform_solid,
    trim_below,
    union_shapes,
    union_solids,
)
from sonardeck_sim.face import Rect

FRONT_HEIGHT = 8.0
TAB_LENGTH, TAB_DEPTH = 14.0, 5.0
CHAMFER = 4.0  # of each edge that faces the player, which would otherwise overhang in printing
BARB = 0.5


def get_footprint(plan: Plan) -> Rect:
    """Return the hood's outline: just inside the case's walls, along four fifths of the chart."""
    inset = plan.dimensions.wall + plan.dimensions.fit + BARB
    return Rect(inset, inset, plan.face.width - 2 * inset, plan.face.panel.bottom * 0.8)


def get_sides(plan: Plan, wall: float) -> list[Rect]:
    area = get_footprint(plan)
    return [Rect(x, area.y, wall, area.height) for x in (area.x, area.right - wall)]


def get_tabs(side: Rect) -> list[Rect]:
    """Return a tab near the rear of `side`, and one near its front."""
    ys = (side.y + 14, side.bottom - TAB_LENGTH - 2)
    return [Rect(side.x, y, side.width, TAB_LENGTH) for y in ys]


def make_slots(plan: Plan) -> CrossSection:
    """Return the bezel's slots. A front slot is wider, so that the barb can pass through."""
    (left_rear, left), (right_rear, right) = map(
        get_tabs, get_sides(plan, plan.dimensions.hood_wall)
    )
    widened = [
        Rect(left.x - BARB, left.y, left.width + BARB, left.height),
        Rect(right.x, right.y, right.width + BARB, right.height),
    ]
    return union_shapes(
        make_rectangle(tab.with_margin(plan.dimensions.fit))
        for tab in (left_rear, right_rear, *widened)
    )


def get_rear_wall_frame(plan: Plan) -> Frame:
    """Return the rear wall's outer surface, with Y up the wall and Z towards the player."""
    lean = math.radians(plan.dimensions.hood_lean)
    return make_frame((0, -get_footprint(plan).y, 0), up=(0, -math.sin(lean), math.cos(lean)))


def get_rear_length(plan: Plan) -> float:
    return plan.dimensions.hood_height / math.cos(math.radians(plan.dimensions.hood_lean))


def _get_peak_y(plan: Plan) -> float:
    """Return the y of the hood's highest edge."""
    return get_footprint(plan).y + plan.dimensions.hood_height * math.tan(
        math.radians(plan.dimensions.hood_lean)
    )


def build_side_wall(plan: Plan, side: Rect) -> Manifold:
    peak, nose = (
        (-_get_peak_y(plan), plan.dimensions.hood_height),
        (-side.bottom - CHAMFER, FRONT_HEIGHT),
    )
    profile = make_polygon([(-side.y, 0), peak, nose, (-side.bottom, 0)])
    return transform_solid(
        make_prism(profile, 0, side.width), make_frame((side.x, 0, 0), (0, 1, 0), (0, 0, 1))
    )


def build_hood(plan: Plan) -> Part:
    dimensions, area = plan.dimensions, get_footprint(plan)
    length = get_rear_length(plan) + 2 * dimensions.hood_wall  # to be cut off flush with the sides
    sheet = make_rectangle(Rect(area.x, -length, area.width, length))
    rear = trim_below(
        transform_solid(make_prism(sheet, 0, dimensions.hood_wall), get_rear_wall_frame(plan)),
        make_frame((0, 0, 0)),
    )
    solids = [rear]
    for side, inwards in zip(get_sides(plan, dimensions.hood_wall), (1, -1)):
        plain, barbed = get_tabs(side)
        solids += [build_side_wall(plan, side), _build_tab(plan, plain), _build_tab(plan, barbed)]
        solids.append(_build_barb(plan, barbed, inwards))
    edges = _get_upper_plane(plan)
    return Part("hood", trim_below(union_solids(solids), edges), invert_frame(edges))


def _get_upper_plane(plan: Plan) -> Frame:
    """Return the plane of the hood's upper edges, with its Z pointing at the face."""
    # Just low enough to cut every edge.
    height, peak = plan.dimensions.hood_height - 0.01, _get_peak_y(plan)
    tilt = math.atan2(
        plan.dimensions.hood_height - FRONT_HEIGHT, get_footprint(plan).bottom + CHAMFER - peak
    )
    return make_frame((0, -peak, height), (-1, 0, 0), (0, math.cos(tilt), math.sin(tilt)))


def _make_tab_tip(tab: Rect) -> CrossSection:
    return make_rectangle(Rect(tab.x, tab.y, tab.width, tab.height - CHAMFER))


def _build_tab(plan: Plan, tab: Rect) -> Manifold:
    tip = make_prism(_make_tab_tip(tab), 0, -plan.dimensions.bezel - TAB_DEPTH)
    return (make_prism(make_rectangle(tab), 0, 1) + tip).hull()


def _build_barb(plan: Plan, tab: Rect, inwards: int) -> Manifold:
    """Return a ridge under the bezel, ramped on both sides so that the hood is removable."""
    top, bottom = -plan.dimensions.bezel, -plan.dimensions.bezel - TAB_DEPTH
    short = Rect(tab.x, tab.y, tab.width, tab.height - CHAMFER - 2)
    crest = make_prism(make_rectangle(short), top - 1.2, top - 1.6)
    crest = crest.translate((inwards * (BARB + plan.dimensions.fit), 0, 0))
    return (make_prism(_make_tab_tip(tab), top, bottom) + crest).hull()
