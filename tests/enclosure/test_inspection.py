"""Each check is given an injected fault, since a check that never fires would pass every model."""

from manifold3d import Manifold

from enclosure.dimensions import Dimensions
from enclosure.model.assembly import Assembly, Clearance, Component, Part
from enclosure.model.inspection import find_faults
from enclosure.model.lettering import Text


def make_block(size=(10, 10, 10), position=(0, 0, 0)):
    return Manifold.cube(size).translate(position)


def inspect_part(body, components=(), clearances=(), **lettering):
    model = Assembly("test", [Part("part", body, **lettering)], components, clearances)
    return find_faults(model, Dimensions())


def test_overlap_is_a_fault_but_contact_is_not():
    assert inspect_part(make_block(), [Component("chip", make_block(position=(10, 0, 0)))]) == []
    assert inspect_part(make_block(), [Component("chip", make_block(position=(9.9, 0, 0)))]) == [
        "part and chip overlap by 10.00 mm3"
    ]


def test_clearance_is_measured():
    chip = [Component("chip", make_block(position=(10.6, 0, 0)))]
    assert inspect_part(make_block(), chip, [Clearance("part", "chip", 0.6)]) == []
    assert inspect_part(make_block(), chip, [Clearance("part", "chip", 1)]) == [
        "chip is 0.60 mm from part and needs 1"
    ]


def test_clearance_that_matches_no_solids_is_a_fault():
    assert inspect_part(make_block(), [], [Clearance("part", "chop", 1)]) == [
        "no pair of solids matches 'part' and 'chop'"
    ]


def test_disconnected_part_is_a_fault():
    assert inspect_part(make_block() + make_block(position=(20, 0, 0))) == ["part is in 2 pieces"]


def test_part_larger_than_bed_is_a_fault():
    assert inspect_part(make_block((220, 10, 1))) == []
    assert inspect_part(make_block((10, 221, 1))) == [
        "part is 10 x 221 mm, too large for a 220 mm bed"
    ]


def test_thin_wall_is_a_fault():
    assert inspect_part(make_block() - make_block((4, 4, 10), position=(0.8, 3, 0))) == []
    (fault,) = inspect_part(make_block() - make_block((4, 4, 10), position=(0.7, 3, 0)))
    assert fault.startswith("part is 0.70 mm thick at x=")


def test_lettering_needs_a_wall_under_it():
    letter = {"texts": [Text("A", (5, 5), 5)], "text_depth": 0.4}
    assert inspect_part(make_block((10, 10, 1.2), position=(0, 0, -1.2)), **letter) == []
    assert inspect_part(make_block((10, 10, 1.1), position=(0, 0, -1.1)), **letter) == [
        "part has less than 0.8 mm under its lettering"
    ]


def test_long_overhang_is_a_fault_but_short_one_is_not():
    assert inspect_part(make_block() + make_block((11, 10, 2), position=(0, 0, 8))) == []
    assert inspect_part(make_block() + make_block((13, 10, 2), position=(0, 0, 8))) == [
        "part would need support 8.0 mm above the bed"
    ]


def test_slope_beyond_45_degrees_is_a_fault():
    assert (
        inspect_part(
            Manifold.cylinder(10, 5, 14.5) + Manifold.cylinder(3, 14.5).translate((0, 0, 10))
        )
        == []
    )
    assert "support" in inspect_part(Manifold.cylinder(10, 5, 17))[-1]
