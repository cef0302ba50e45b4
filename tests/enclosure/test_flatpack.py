from itertools import combinations
from xml.etree import ElementTree

import ezdxf
import numpy as np
import pytest

from enclosure.flatpack import kits, laser, paper
from enclosure.flatpack.nesting import Pattern
from enclosure.model import privacy
from enclosure.model.plan import Plan
from enclosure.shapes import union_solids


def get_plate(kit, name):
    return next(plate for plate in kit.plates if plate.name == name)


def test_each_piece_is_nested_once_in_bounds_without_overlap(design):
    for kit in design.flat.values():
        sheets = laser.nest_kit(kit, design.dimensions).values()
        names = [pattern.name for sheet in sheets for pattern in sheet.patterns]
        assert sorted(names) == sorted(plate.name for plate in kit.plates)
        for sheet in sheets:
            for pattern in sheet.patterns:
                assert (pattern.low > 0).all()
                assert (pattern.high < (400, 300)).all()
            for a, b in combinations(sheet.patterns, 2):
                assert (a.high + 1 < b.low).any() or (b.high + 1 < a.low).any()


@pytest.mark.parametrize(
    ("name", "holder", "push"),
    [
        ("rear", "left", (0, 0, 1)),
        ("front", "right", (0, 0, 1)),
        ("shelf", "left", (0, 0, -1)),
        ("floor", "right", (0, 1, 0)),
        ("face", "left", (0, 1, 0)),
        ("face", "rear", (1, 0, 0)),
        ("brace 2", "left", (0, 1, 0)),
        ("brace 2", "right", (0, 0, -1)),
        ("hood left", "face", (1, 0, 0)),
        ("strip across 4", "strip down 4", (1, 0, 0)),
    ],
)
def test_joints_interlock(default, name, holder, push):
    kit = default.flat["console"]
    assert (get_plate(kit, name).solid.translate(push) ^ get_plate(kit, holder).solid).volume() > 1


def test_flat_hood_hides_the_chart_from_opponents_and_not_from_the_player(default):
    plan = Plan(kits.adapt_to_sheet(default.dimensions))
    hood = union_solids(
        plate.solid for plate in default.flat["console"].plates if plate.name.startswith("hood")
    )
    for eye in (privacy.SEATED_OPPONENT, privacy.STANDING_OPPONENT):
        assert privacy.count_visible_cells(plan, hood, eye) == 0
    for eye in (privacy.PLAYER, privacy.LEANING_PLAYER):
        assert privacy.count_visible_cells(plan, hood, eye, side=16) == 256


@pytest.mark.parametrize("name", ["top", "floor"])
def test_slots_leave_no_sliver_at_a_corner_of_the_hub(default, name):
    outline = get_plate(default.flat["hub"], name).outline
    slivers = (outline - outline.offset(-1).offset(1.5)).decompose()
    assert [sliver.bounds() for sliver in slivers] == []


def test_no_opening_leaves_a_sliver_at_the_edge_of_a_wall(design):
    for kit in design.flat.values():
        for name in ("left", "right", "front", "rear"):
            outline = get_plate(kit, name).outline
            assert outline.offset(-0.9).num_contour() == outline.num_contour(), (kit.name, name)


def test_kerf_grows_a_piece_and_shrinks_its_holes(default):
    face = Pattern.from_plate(get_plate(default.flat["console"], "face"), kerf=0.2)
    assert face.high == pytest.approx([302.2, 188.2], abs=0.01)
    sizes = [np.ptp(cut, axis=0) for cut in face.cuts]
    assert sum(np.allclose(size, 13.8, atol=0.01) for size in sizes) == 17


def test_svg_and_dxf_have_equal_cuts_in_millimetres(default, tmp_path):
    sheet = laser.nest_kit(default.flat["console"], default.dimensions)["1.5mm-1"]
    laser.write_svg(sheet, default.dimensions, tmp_path / "sheet.svg")
    laser.write_dxf(sheet, tmp_path / "sheet.dxf")
    svg, dxf = (
        ElementTree.parse(tmp_path / "sheet.svg").getroot(),
        ezdxf.readfile(tmp_path / "sheet.dxf"),
    )
    assert (svg.get("width"), svg.get("viewBox")) == ("400mm", "0 0 400 300")
    assert dxf.units == ezdxf.units.MM
    polygons, cuts = svg.findall("{*}polygon"), dxf.query("LWPOLYLINE[layer=='CUT']")
    assert len(polygons) == len(cuts) > 17
    for polygon, cut in zip(polygons, cuts):
        points = np.array([point.split(",") for point in polygon.get("points").split()], float)
        assert cut.closed
        assert points * (1, -1) + (0, 300) == pytest.approx(
            np.array(cut.get_points("xy")), abs=0.002
        )


def test_every_corner_of_every_piece_is_on_some_page(design):
    pages = paper.paginate_kit(design.flat["console"])
    patterns = {p.name: (sheet, p) for sheet, _, _ in pages for p in sheet.patterns}
    assert len(patterns) == len(design.flat["console"].plates)
    for sheet, pattern in patterns.values():
        points = np.vstack(pattern.cuts)
        shown = [
            (
                (points >= (x - 0.01, y - 0.01)) & (points <= (x + paper.WIDTH, y + paper.HEIGHT))
            ).all(axis=1)
            for page, x, y in pages
            if page is sheet
        ]
        assert np.any(shown, axis=0).all(), pattern.name


def test_only_the_consoles_full_length_pieces_need_a_second_page(default):
    pages = [page for kit in default.flat.values() for page in paper.paginate_kit(kit)]
    assert {y for _, _, y in pages} == {0}
    long = sorted(p.name for s, x, _ in pages if x for p in s.patterns if p.high[0] > paper.WIDTH)
    assert long == ["face", "floor", "left", "right"]
