"""Key caps: flat, light and printed legend down. The four headings are arrows."""

from manifold3d import CrossSection

from enclosure.model.assembly import Part
from enclosure.model.bought import STEM_CROSS, STEM_TOP, SWITCH_TOP
from enclosure.model.lettering import Text, make_face_text
from enclosure.model.plan import Plan
from enclosure.shapes import (
    FACE_DOWN,
    make_centred_rectangle,
    make_polygon,
    make_prism,
    translate_to,
    union_shapes,
)
from sonardeck.keys import EAST, LEGENDS, NORTH, SOUTH, STOP, WEST

UNDERSIDE = STEM_TOP + 0.8  # so that a pressed cap stops short of the switch's housing
TOP = UNDERSIDE + 1.4
STEM = (6.6, 5.2)
ARROW_ANGLES = {EAST: 0, NORTH: 90, WEST: 180, SOUTH: 270}
CORNER = 1.5


def make_outline(plan: Plan, code: int) -> CrossSection:
    rect = plan.face.keys[code]
    shape = make_centred_rectangle(rect.width, rect.height)
    if code in ARROW_ANGLES:
        along, across = (
            (rect.width, rect.height) if code in (EAST, WEST) else (rect.height, rect.width)
        )
        x, y, shoulder = along / 2, across / 2, along / 2 - across * 0.36
        shape = make_polygon([(-x, -y), (shoulder, -y), (x, 0), (shoulder, y), (-x, y)])
        shape = shape.rotate(ARROW_ANGLES[code])
    return translate_to(shape.offset(-CORNER).offset(CORNER, quality=16), rect.centre)


def get_legend(plan: Plan, code: int) -> list[Text]:
    rect, label = plan.face.keys[code], plan.get_key_legend(code)
    x, y = rect.centre
    if code == STOP and rect.height > 1.5 * rect.width:
        step = (rect.height - 4) / len(label)
        first = y - step * (len(label) - 1) / 2
        return [make_face_text(c, (x, first + n * step), step * 0.68) for n, c in enumerate(label)]
    return [make_face_text(label, (x, y), 6.5 if len(label) <= 2 else 4.5, rect.width - 1.6)]


def build_cap(plan: Plan, code: int) -> Part:
    slot, points = plan.dimensions.stem_slot, plan.get_switches(code)
    # The upright slot runs right through the stem, whose two halves then act as a spring.
    cross = make_centred_rectangle(STEM_CROSS + 0.15, slot) + make_centred_rectangle(
        slot, STEM[1] + 1
    )
    stems = union_shapes(
        translate_to(make_centred_rectangle(*STEM, radius=0.8), point) for point in points
    )
    body = (
        make_prism(make_outline(plan, code), UNDERSIDE, TOP)
        + make_prism(stems, SWITCH_TOP, UNDERSIDE)
        - make_prism(
            union_shapes(translate_to(cross, point) for point in points), SWITCH_TOP - 1, STEM_TOP
        )
    )
    name = f"cap_{LEGENDS[code].lower()}"
    return Part(name, body, FACE_DOWN, get_legend(plan, code), TOP, plan.dimensions.engraving)
