"""A small print that tests each tight fit before the large parts are printed."""

from enclosure.dimensions import Dimensions
from enclosure.model import box
from enclosure.model.assembly import Assembly, Part
from enclosure.model.lettering import make_face_text
from enclosure.shapes import (
    FACE_DOWN,
    make_centred_rectangle,
    make_disc,
    make_prism,
    make_rectangle,
    translate_to,
    union_shapes,
)

STEP = 0.1
PITCH = 19.0
LENGTH = 42.0


def build_coupon(dimensions: Dimensions) -> Assembly:
    """Return three switch holes and three screw posts, whose sizes differ by STEP.

    Each is marked in tenths of a millimetre; the middle one is the size now set.
    """
    block = box.Box(3 * PITCH + 4, LENGTH, front_depth=20)
    columns = [(block.width / 2 + n * PITCH, n * STEP) for n in (-1, 0, 1)]
    holes = union_shapes(
        translate_to(
            make_centred_rectangle(
                dimensions.switch_hole + offset, dimensions.switch_hole + offset
            ),
            (x, 25),
        )
        for x, offset in columns
    )
    posts = union_shapes(
        make_disc(box.POST, (x, 11)) - make_disc(dimensions.pilot_hole + 2 * offset, (x, 11))
        for x, offset in columns
    )
    body = make_prism(make_rectangle(block.plan) - holes, 0, -dimensions.key_plate) + make_prism(
        posts, -dimensions.key_plate, -7
    )
    texts = [
        make_face_text(f"{10 * size:.0f}", (x, y), 4)
        for x, offset in columns
        for size, y in (
            (dimensions.switch_hole + offset, 37),
            (dimensions.pilot_hole + 2 * offset, 11),
        )
    ]
    return Assembly(
        "coupon", [Part("coupon", body, FACE_DOWN, texts, text_depth=dimensions.engraving)]
    )
