"""Mission 7."""

import pytest

from sonardeck.rules import BLUE, DRAW, YELLOW
from sonardeck.rules.sheets import SCENARIO
from tests.support.scenes import Scene, build_chart, filter_heard_events, format_cells, parse_cell


def create_scene(islands="", boxes=4, size=15, **setup):
    scene = Scene(chart=build_chart("dragon-7", {"#": islands}, size), **setup)
    scene.blue.gauges[SCENARIO] = boxes
    return scene


def format_wall(column):
    """Return the cells of `column` on a small chart, except for a gap in row 1."""
    return " ".join(f"{column}{row}" for row in range(2, 11))


def test_one_box_is_enough_and_four_are_the_most():
    assert "0 of 4" in create_scene(boxes=0).get_refusal("blue island A1")
    scene = create_scene(boxes=1)
    assert filter_heard_events(scene.play("blue stop", "blue island A1"), YELLOW)[0] == (
        "scenario",
        0,
        0,
        0,
    )
    scene = create_scene()
    scene.play("blue move N")
    assert "already full" in scene.get_refusal("blue charge scenario")


def test_one_activation_raises_an_island_for_each_box():
    scene = create_scene(boxes=3)
    scene.play("blue island A1", "blue island O1", "blue island A15")
    scene.get_refusal("blue island B2")
    assert scene.blue.gauges[SCENARIO] == 0


def test_boxes_may_be_kept_for_after_the_next_move():
    scene = create_scene().fill_gauges("drone")
    scene.play("blue stop", "blue island A1", "blue island A2", "blue resume")
    assert scene.get_refusal("blue island A3") == "Move before the next system"
    assert scene.get_refusal("blue drone 1") == "Move before the next system"
    scene.sail("N").play("blue island A3")
    assert scene.blue.gauges[SCENARIO] == 1


def test_a_hold_that_ends_with_the_last_box_sounds_like_any_other_end():
    spent, kept = create_scene(boxes=1), create_scene(boxes=2)
    heard = filter_heard_events(kept.play("blue stop", "blue island A1"), YELLOW)
    assert kept.get_refusal("yellow move N") == "The enemy called Stop!"
    heard += filter_heard_events(kept.play("blue resume"), YELLOW)
    assert filter_heard_events(spent.play("blue stop", "blue island A1"), YELLOW) == heard


def test_it_is_a_yellow_system():
    scene = create_scene().cross_symbols("W2")
    assert filter_heard_events(scene.play("blue island A1"), BLUE) == [("failed", SCENARIO)]
    assert scene.blue.gauges[SCENARIO] == 4


def test_it_rises_on_any_sea_and_is_then_an_island_like_the_others():
    scene = create_scene("A1", yellow="H6").fill_gauges("torpedo", "mine")
    assert len(scene.get_legal_targets("island")) == 224
    scene.play("blue island H7")
    scene.get_refusal("blue island H7")
    assert scene.get_refusal("yellow move S") == "South is an island"
    scene.blue.moved_since_system = True
    assert "H7" not in scene.get_legal_targets("mine")
    assert not {"H7", "H5"} & scene.get_legal_targets("torpedo")
    assert scene.public.damage == [0, 0]


def test_a_boat_under_it_takes_one_damage_and_evades_in_secret():
    scene = create_scene("B3", yellow="C4").sail("N", YELLOW).lay_mines("C2", YELLOW)
    scene.play("blue island C3")
    assert (scene.public.damage, scene.get_legal_verbs(BLUE)) == ([0, 1], set())
    assert list(map(str, scene.game.legal_orders(YELLOW))) == ["yellow evade E", "yellow evade S"]
    assert filter_heard_events(scene.play("yellow evade S"), BLUE) == [("evaded",)]
    assert (format_cells(scene.yellow.route), scene.yellow.has_pending_marks) == (["C4"], False)
    scene.play("blue island C4")
    assert scene.public.damage == [0, 2]


def test_two_boats_on_the_cell_both_evade():
    scene = create_scene(yellow="H8")
    scene.play("blue island H8", "blue evade N", "yellow evade S")
    assert (scene.public.damage, scene.game.winner) == ([1, 1], None)


def test_a_boat_with_nowhere_to_go_sinks():
    scene = create_scene("A2", yellow="A1").lay_mines("B1", YELLOW)
    assert ("crushed",) in filter_heard_events(scene.play("blue island A1"), BLUE)
    assert scene.game.winner == BLUE


@pytest.mark.parametrize("owner", [BLUE, YELLOW])
def test_a_mine_under_it_goes_off_as_usual(owner):
    scene = create_scene(yellow="C3").lay_mines("D4 E5", owner)
    scene.play("blue island D4")
    assert (scene.public.damage, format_cells(scene.game.boats[owner].mines)) == ([0, 1], ["E5"])


def test_under_a_boat_and_a_mine_it_does_three_damage():
    scene = create_scene(yellow="C3").lay_mines("C3")
    scene.play("blue island C3")
    assert (scene.public.damage, scene.get_legal_verbs(YELLOW)) == ([0, 3], {"evade"})


def test_it_takes_an_escort_on_its_cell_and_none_beside():
    escorts = ["blue helicopter A1", "blue cruiser A2", "yellow helicopter C3", "yellow cruiser C4"]
    scene = create_scene(armada="on", before=escorts)
    assert filter_heard_events(scene.play("blue island C3"), BLUE)[1:] == [("sunk", 0)]
    scene.fill_gauges("scenario", team=YELLOW).get_refusal("yellow steer cruiser N")


def close_gap(islands, gap, blue="A5", yellow="J5"):
    scene = create_scene(islands, size=10, blue=blue, yellow=yellow)
    return filter_heard_events(scene.play("blue island " + gap), YELLOW)[1:]


def test_a_split_ends_the_game_and_the_wall_counts_for_neither():
    assert close_gap(format_wall("D"), "D1") == [("split", 30, 60), ("over", YELLOW)]
    assert close_gap(format_wall("G"), "G1") == [("split", 60, 30), ("over", BLUE)]


def test_islands_inside_an_area_count_for_it():
    block = " ".join(f"{column}{row}" for column in "HI" for row in range(2, 10))
    assert close_gap(f"{format_wall('E')} {block}", "E1") == [("split", 40, 50), ("over", YELLOW)]


def test_an_island_that_touches_the_wall_even_by_a_corner_is_part_of_it():
    assert close_gap(format_wall("E") + " F5 G6", "E1")[0] == ("split", 40, 48)


def test_a_diagonal_wall_holds_and_equal_areas_draw():
    diagonal = "B2 C3 D4 E5 F6 G7 H8 I9 J10"
    assert close_gap(diagonal, "A1") == [("split", 45, 45), ("over", DRAW)]


def test_sea_that_holds_no_boat_is_cut_off_without_ending_the_game_or_counting():
    assert close_gap(format_wall("D"), "D1", blue="F5") == []
    # Column F is a shore of yellow's alone, and the sea behind it is nobody's.
    assert close_gap(f"{format_wall('D')} {format_wall('F')} F1", "D1", yellow="E5")[0] == (
        "split",
        30,
        20,
    )


@pytest.mark.parametrize(("heading", "winner"), [("W", None), ("E", YELLOW)])
def test_a_boat_in_the_gap_chooses_its_side_before_the_count(heading, winner):
    scene = create_scene(format_wall("D"), size=10, blue="A5", yellow="D1")
    scene.play("blue island D1", "yellow evade " + heading)
    assert scene.game.winner == winner


def test_in_turns_the_islands_are_the_turns_one_system():
    scene = create_scene(pace="turns")
    assert scene.get_refusal("blue island A1") == "Move first"
    scene.sail("N").play("blue island A1", "blue island O15", "yellow evade N", "blue end")
    assert scene.sail("N", YELLOW).yellow.at == parse_cell("O13")


def test_a_zerberus_raises_no_more_than_one_bank_at_a_time():
    scene = create_scene(blue_class="zerberus")
    scene.blue.reserves[SCENARIO] = 4
    scene.play(*[f"blue island A{row}" for row in range(1, 5)])
    assert scene.get_refusal("blue island A5") == "Move before the next system"
    assert (scene.blue.gauges[SCENARIO], scene.blue.reserves[SCENARIO]) == (4, 0)
