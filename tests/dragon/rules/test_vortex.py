"""Mission 5."""

import pytest

from sonardeck.rules import BLUE, YELLOW, Game, Refused, Setup
from sonardeck.scenarios.vortex.rules import get_access_point
from tests.support.scenes import Scene, build_chart, filter_heard_events, format_cells, parse_cell


def create_scene(goal="C3", islands="J4", before=(), **setup):
    """The whirlpools are H7, just north of blue, and C12."""
    notes = [f"blue note column {goal[0]}", f"yellow note row {goal[1:]}"]
    chart = build_chart("dragon-5", {"w": "H7 C12", "#": islands})
    return Scene(chart=chart, before=[*notes, *before], **setup)


def create_hacked_scene(goal, blue, **setup):
    scene = create_scene(goal, blue=blue, yellow=blue, **setup)
    scene.public.damage[YELLOW] = 1
    scene.fire("blue hack")
    return scene


def test_blue_notes_a_column_and_yellow_a_row_in_secret():
    game = Game(Setup(build_chart("dragon-5", {"w": "A1 C3"}, 10)))
    for illegal in (
        "blue start B2",
        "blue note row 3",
        "yellow note column C",
        "yellow note row 11",
    ):
        with pytest.raises(Refused):
            game.play(illegal)
    assert game.play("blue note column C") == game.play("yellow note row 10") == []
    with pytest.raises(Refused):
        game.play("blue start A1")


def test_only_a_damaged_boat_can_be_hacked():
    scene = create_scene(yellow="F6").fill_gauges("scenario")
    scene.public.damage[BLUE] = 1
    assert scene.get_refusal("blue hack") == "Only a damaged boat can be hacked"


@pytest.mark.parametrize(("yellow", "outcome"), [("F6", (1, 2)), ("E6", (0, 0))])
def test_a_hack_names_the_hackers_own_sector_and_works_if_the_enemy_shares_it(yellow, outcome):
    scene = create_scene("N3", yellow=yellow)
    scene.public.damage[YELLOW] = 1
    assert filter_heard_events(scene.fire("blue hack"), YELLOW) == [("hack", 4, *outcome)]
    known = [get_access_point(scene.game.view(team)) == parse_cell("N3") for team in (BLUE, YELLOW)]
    assert known == [bool(outcome[0]), False]


def test_yellow_hacks_for_the_column():
    scene = create_scene("N3", yellow="F6")
    scene.public.damage[BLUE] = 1
    assert filter_heard_events(scene.fire("yellow hack"), BLUE) == [("hack", 4, 1, 13)]


def test_the_access_point_wins_only_after_a_hack():
    assert create_scene("H9").sail("S").game.winner is None
    scene = create_hacked_scene("H10", "H8").sail("S")
    assert scene.game.winner is None
    scene.play("blue move S")
    assert scene.game.winner == BLUE


def test_a_silence_must_end_on_it():
    for distance, winner in ((2, BLUE), (3, None)):
        scene = create_hacked_scene("H10", "H8")
        scene.fire(f"blue silence S {distance}", "silence")
        assert scene.game.winner == winner


def test_on_an_island_it_is_enough_to_come_beside_it():
    scene = create_hacked_scene("J4", "H3")
    assert scene.game.winner is None
    scene.play("blue move E")
    assert scene.game.winner == BLUE


@pytest.mark.parametrize("goal", ["H7", "C12"])
def test_on_a_whirlpool_either_whirlpool_will_do(goal):
    scene = create_hacked_scene(goal, "H8")
    scene.play("blue move N")
    assert scene.game.winner == BLUE


def test_sinking_the_enemy_wins_too():
    scene = create_scene(yellow="H11", goal="C3")
    scene.public.damage[YELLOW] = 2
    scene.fire("blue torpedo H11", "torpedo")
    assert scene.game.winner == BLUE


def test_a_whirlpool_carries_the_boat_to_the_other_at_once_and_aloud():
    scene = create_scene()
    assert filter_heard_events(scene.play("blue move N"), YELLOW) == [
        ("heading", 0),
        ("whirlpool",),
    ]
    assert (format_cells(scene.blue.route), scene.blue.pending_boxes) == (["H8", "H7", "C12"], 1)


def test_a_silence_cannot_cross_one_and_is_drawn_in():
    scene = create_scene(blue="H9").fill_gauges("silence")
    assert scene.get_refusal("blue silence N 3") == "Silence stops at a whirlpool"
    assert filter_heard_events(scene.play("blue silence N 2"), YELLOW) == [
        ("silence",),
        ("whirlpool",),
    ]
    assert scene.blue.at == parse_cell("C12")


def test_there_is_no_second_passage_before_surfacing():
    scene = create_scene(blue_cards="dead-reckoning").sail("NN")
    scene.play("blue card dead-reckoning")
    assert scene.get_refusal("blue move S") == "South is a whirlpool, closed until you surface"
    scene.play("blue withdraw", "blue surface", *["blue secure"] * 4, "blue dive", "blue move S")
    assert scene.blue.at == parse_cell("H7")


def test_one_boats_passage_does_not_close_it_to_the_other():
    scene = create_scene(yellow="H6").sail("N").sail("S", YELLOW)
    assert scene.blue.at == scene.yellow.at == parse_cell("C12")


def test_on_a_whirlpool_there_is_no_system_no_card_and_no_surfacing():
    scene = create_scene(blue_cards="bypass")
    scene.play("blue card bypass")
    scene.sail("N").fill_gauges("mine", "torpedo", "drone", "sonar", "silence", "scenario")
    scene.public.damage[YELLOW] = 1
    assert scene.get_legal_verbs() == {"move", "stop", "expose"}
    assert [event.kind for event in scene.sail("N").play("blue drone 1")] == ["drone"]


def test_nothing_damages_a_boat_there_until_it_leaves():
    scene = create_scene().lay_mines("C11 B11", YELLOW).cross_symbols("N1 N2 N4 N5 N6")
    scene.play("blue move N", "blue mark N3", "blue charge mine", "yellow detonate C11")
    assert scene.public.damage == [0, 0]
    scene.sail("W").play("yellow detonate B11")
    assert scene.public.damage == [1, 0]


def test_a_stored_game_may_still_end_the_shelter_with_expose():
    scene = create_scene().lay_mines("C11", YELLOW)
    assert scene.get_refusal("blue expose") == "No shelter runs out"
    scene.play("blue move N", "blue expose", "yellow detonate C11")
    assert scene.public.damage == [1, 0]
    assert scene.get_refusal("blue expose") == "No shelter runs out"
    assert "expose" not in create_scene(pace="turns").sail("N").get_legal_verbs()


def test_putting_off_a_cards_choice_does_not_stretch_the_shelter():
    scene = create_scene(blue_cards="reroute")
    scene.play("blue card reroute", "blue move N", "blue expose")
    assert scene.get_legal_verbs() == {"shift"}


def test_no_torpedo_runs_through_or_into_one_and_no_mine_lies_on_one():
    scene = create_scene().fill_gauges("torpedo", "mine")
    assert "H6" in scene.get_legal_targets("torpedo")  # round it, in four steps
    assert not {"H7", "H5", "H4", "C11"} & scene.get_legal_targets("torpedo")
    assert "H7" not in scene.get_legal_targets("mine")


def test_a_blackout_on_a_whirlpool_wipes_the_route():
    scene = create_scene(islands="B12 D12 C13")
    scene.blue.route.insert(0, parse_cell("C11"))
    scene.sail("N")
    assert format_cells(scene.blue.route) == ["C12"]
    assert (
        scene.sail("N").get_refusal("blue move S")
        == "South is a whirlpool, closed until you surface"
    )


def test_a_boat_that_is_walled_in_even_then_may_surface_and_loses_its_shelter():
    escorts = [
        "blue helicopter C11",
        "blue cruiser A1",
        "yellow helicopter O1",
        "yellow cruiser O2",
    ]
    scene = create_scene(islands="B12 D12 C13", armada="on", before=escorts, pace="turns").sail("N")
    scene.play("blue end")
    scene.sail("N", YELLOW).lay_mines("B11", YELLOW).play("yellow end")
    scene.play("blue surface", "yellow detonate B11")
    assert scene.public.damage == [1, 0]
