import math
from dataclasses import replace
from itertools import product

import pytest
import trimesh

from enclosure.model import bought, export, inspection, privacy
from enclosure.model.hub import HubPlan, build_hub
from enclosure.model.lettering import GLYPHS, Text
from enclosure.model.plan import Plan
from enclosure.shapes import make_disc, make_prism
from sonardeck.keys import LEGENDS, STOP


def test_design_passes_inspection(design):
    assert design.find_faults() == []


@pytest.mark.parametrize("suffix", [".stl", ".3mf"])
def test_each_exported_mesh_is_one_watertight_solid_on_the_bed(design, suffix, tmp_path):
    for part in (part for model in design.printed.values() for part in model.parts):
        export.write_parts([part], tmp_path / part.name)
        mesh = trimesh.load_mesh(tmp_path / (part.name + suffix))
        assert mesh.is_volume, part.name  # watertight, and wound outwards throughout
        assert len(trimesh.graph.connected_components(mesh.edges_unique)) == 1, part.name
        assert mesh.volume == pytest.approx(part.solid.volume(), rel=1e-3), part.name
        assert mesh.bounds[0] == pytest.approx([0, 0, 0], abs=1e-3), part.name
        assert max(mesh.bounds[1]) <= 220, part.name
        on_the_bed = mesh.triangles[:, :, 2].max(axis=1) < 1e-3
        assert mesh.area_faces[on_the_bed].sum() > 100, part.name


def test_every_led_has_a_cell_and_sector_walls_are_thicker(design):
    plan, baffle = Plan(design.dimensions), design.printed["console"].get_part("baffle").body
    z = plan.baffle_top - 1
    assert baffle.slice(z).num_contour() == 1 + 256
    (_, y), panel = plan.get_cell_centre(0, 7), plan.face.panel
    hits = baffle.ray_cast((panel.x + 2, -y, z), (panel.right - 2, -y, z))
    walls = [math.dist(a.position, b.position) for a, b in zip(hits[::2], hits[1::2])]
    assert walls == pytest.approx([0.8, 0.8, 0.8, 0.8, 1.6] * 3)


def test_nothing_printed_hides_an_led_or_a_pixel(design):
    plan = Plan(design.dimensions)
    oled = plan.face.oled
    points = [plan.get_cell_centre(*cell) for cell in product(range(16), repeat=2)]
    depths = [plan.panel_top] * len(points) + [-design.dimensions.key_plate] * 4
    points += product((oled.x, oled.right), (oled.y, oled.bottom))
    for part in design.printed["console"].parts:
        for (x, y), z in zip(points, depths):
            above = 0 if part.name == "hood" else 100  # it leans over: see the player's view below
            assert not part.body.ray_cast((x, -y, above), (x, -y, z)), part.name


def test_bezel_names_each_column_and_row_in_line_with_its_leds(design):
    plan, texts = Plan(design.dimensions), design.printed["console"].get_part("case").texts
    centres = {text.content: text.centre for text in texts}
    assert len(centres) == 30 + 3
    for n, letter in enumerate("ABCDEFGHIJKLMNO"):
        x, y = plan.get_cell_centre(n, n)
        assert (centres[letter][0], centres[str(n + 1)][1]) == (x, -y)


def test_bezel_numbers_the_sectors_as_the_rules_do(default):
    plan, model = Plan(default.dimensions), default.printed["console"]
    beside = {
        text.centre[1]: text.content for text in model.get_part("case").texts if "-" in text.content
    }
    assert [beside[-plan.get_cell_centre(0, row)[1]] for row in (2, 7, 12)] == ["1-3", "4-6", "7-9"]
    maps = [text for text in model.get_part("key_plate").texts if text.content.isdigit()]
    for texts, numbers in ((maps[:9], "123456789"), (maps[9:], "1234")):
        as_read = sorted(texts, key=lambda text: (-text.centre[1], text.centre[0]))
        assert "".join(text.content for text in as_read) == numbers
    flat_face = default.flat["console"].plates[0]
    assert {"1-3", "SECTORS", "9"} <= {text.content for text in flat_face.texts}


def test_each_key_is_named_on_the_plate_and_on_its_cap(default):
    model = default.printed["console"]
    assert [text.content for text in model.get_part("key_plate").texts[:16]] == list(LEGENDS)
    for legend in LEGENDS:
        cap = model.get_part(f"cap_{legend.lower()}")
        assert "".join(text.content for text in cap.texts) == legend
        assert cap.solid.volume() < cap.body.volume()


def test_stop_key_has_two_switches(default):
    assert len(Plan(default.dimensions).get_switches(STOP)) == 2


def test_pressed_cap_stops_short_of_its_switch(default):
    model = default.printed["console"]
    cap = model.get_part("cap_ok").body.translate((0, 0, -bought.KEY_TRAVEL))
    over_the_housing = cap.slice(bought.SWITCH_TOP + 0.2)
    assert over_the_housing.area() < 7.2 * 5.6  # only the stem, which enters the housing


def test_hood_is_held_by_its_barbs(design):
    solids = design.printed["console"].solids
    assert (solids["hood"].translate((0, 0, 1.5)) ^ solids["case"]).volume() > 1


def test_hood_hides_the_chart_from_a_seated_and_a_standing_opponent(design):
    plan, hood = Plan(design.dimensions), design.printed["console"].solids["hood"]
    max_lateral = 600 if design.dimensions.panel == 160 else 300
    for lateral in (-max_lateral, -max_lateral / 2, 0, max_lateral / 2, max_lateral):
        for eye in (privacy.SEATED_OPPONENT, privacy.STANDING_OPPONENT):
            assert privacy.count_visible_cells(plan, hood, replace(eye, lateral=lateral)) == 0
    assert privacy.count_visible_cells(plan, hood, privacy.Eye(750, 1200)) > 0


def test_player_sees_every_led_letter_and_pixel(design):
    plan, model = Plan(design.dimensions), design.printed["console"]
    oled = plan.face.oled
    letters = [(x, -y) for x, y in (text.centre for text in model.get_part("case").texts)]
    corners = list(product((oled.x, oled.right), (oled.y, oled.bottom)))
    obstacles = [model.solids[name] for name in ("hood", "cap_n", "cap_back", "cap_torpedo")]
    for eye, solid in product((privacy.PLAYER, privacy.LEANING_PLAYER), obstacles):
        assert privacy.count_visible_cells(plan, solid, eye, side=16) == 256
        assert all(privacy.is_visible(plan, solid, point, eye) for point in letters + corners)


def test_carrier_screws_go_through_a_hole_into_a_post(design):
    plan, solids = Plan(design.dimensions), design.printed["console"].solids
    for name, screws in (("case", plan.case_screws), ("key_plate", plan.seam_screws)):
        for point in screws:
            core, thread = (
                make_prism(make_disc(diameter, point), plan.carrier_bottom, plan.carrier_bottom + 6)
                for diameter in (2.3, 3.0)
            )
            assert (thread ^ solids["carrier"]).is_empty()
            assert (core ^ solids[name]).is_empty()
            assert (thread ^ solids[name]).volume() > 6  # 3 mm of bite


def test_hub_marks_eight_sockets_by_team(default):
    model, circuit = default.printed["hub"], HubPlan(default.dimensions).board.layout.circuit
    marks = {text.content: text.centre for text in model.get_part("hub_case").texts}
    for team, number in product(("blue", "yellow"), range(1, 5)):
        (ref,) = [d.ref for d in circuit.devices if d.note == f"{team} {number}"]
        left, front, _, right, rear, _ = model.solids[f"link plug {ref}"].bounding_box()
        x, y = marks[f"{team.upper()} {number}"]
        assert front < y < rear
        assert abs(x - (left + right) / 2) < 40


def test_sockets_too_close_for_their_plugs_are_a_fault(default, monkeypatch):
    monkeypatch.setattr("enclosure.boards.hub.SOCKET_PITCH", 15)
    clashes = inspection.check_overlaps(build_hub(default.dimensions))
    assert any("link plug J1 and link plug J2 overlap" in clash for clash in clashes)


def test_glyphs_are_distinct_and_text_fits_max_width():
    assert len(set(GLYPHS.values())) == len(GLYPHS)
    left, _, right, _ = Text("SCENARIO", (0, 0), 4.5, max_width=18).make_outline().bounds()
    assert right - left == pytest.approx(18, abs=0.05)
