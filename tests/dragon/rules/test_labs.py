"""Mission 3. Blue attacks."""

import pytest

from sonardeck.rules import BLUE, YELLOW, Game, Refused, Setup
from sonardeck.rules.sheets import DRONE, MINE, SCENARIO, TORPEDO
from sonardeck.scenarios.labs.rules import Sites
from tests.support.scenes import Scene, build_chart, filter_heard_events, parse_cell

CHART = build_chart("dragon-3", {"b": "H4 F6 L8 H12 A1 D8", "#": "H5 H6 H7 G6 I6"})
LABS = ["H4", "F6", "L8", "H12"]


def create_scene(**setup):
    before = [f"yellow base {cell_name}" for cell_name in LABS]
    return Scene(chart=CHART, defender="yellow", before=before, **setup)


def test_the_defender_chooses_four_different_sites_in_secret():
    game = Game(Setup(CHART))
    assert game.play("blue base H4") == []
    for illegal in ("blue base H4", "blue base H5", "blue base B2", "yellow base A1"):
        with pytest.raises(Refused):
            game.play(illegal)
    for cell_name in LABS[1:]:
        with pytest.raises(Refused, match="Hide the labs first"):
            game.play("blue start B2")
        game.play(f"blue base {cell_name}")
    assert {order.verb for order in game.legal_orders(BLUE)} == {"start"}


def test_the_built_in_chart_has_six_sites():
    assert len(Setup("dragon-3").chart.find_marked_cells("b")) == 6


def test_the_attacker_has_a_goliath_of_four_boxes_and_no_mine_or_torpedo():
    scene = create_scene()
    attacker, defender = (scene.game.view(team).boxes for team in (BLUE, YELLOW))
    assert [attacker[system] for system in (MINE, TORPEDO, SCENARIO)] == [0, 0, 4]
    assert [defender[system] for system in (MINE, TORPEDO, SCENARIO)] == [3, 3, 0]
    assert scene.get_refusal("blue torpedo H9") == "This boat has no torpedo"
    assert scene.get_refusal("yellow goliath O14") == "This boat has no Goliath"
    scene.play("blue move S")
    assert scene.get_refusal("blue charge mine") == "This boat has no mine"


def test_a_goliath_flies_over_islands_and_its_hit_is_confirmed():
    scene = create_scene()
    assert filter_heard_events(scene.fire("blue goliath H4"), BLUE) == [
        ("goliath", parse_cell("H4"), 1)
    ]
    assert (scene.public.state(Sites).destroyed, scene.blue.gauges[SCENARIO]) == (
        [parse_cell("H4")],
        0,
    )


def test_it_goes_four_steps_and_none_diagonally():
    targets = create_scene().fill_gauges("scenario").get_legal_targets("goliath")
    assert {"H4", "F6", "D8", "I11"} <= targets
    assert not {"H3", "E6", "K5", "H8"} & targets
    assert len(targets) == 40


@pytest.mark.parametrize("target", ["H5", "D8", "K8"])
def test_it_needs_a_direct_hit_on_a_chosen_site_and_hurts_no_boat(target):
    scene = create_scene(yellow="K8")
    assert filter_heard_events(scene.fire("blue goliath " + target), BLUE) == [
        ("goliath", parse_cell(target), 0)
    ]
    assert (scene.public.state(Sites).destroyed, scene.public.damage) == ([], [0, 0])


def test_the_fourth_lab_wins_and_no_lab_counts_twice():
    scene = create_scene()
    for cell_name in [*LABS[:3], LABS[0]]:
        scene.fire("blue goliath " + cell_name)
    assert scene.game.winner is None
    scene.fire("blue goliath " + LABS[3])
    assert scene.game.winner == BLUE


def test_the_attackers_drone_asks_for_the_boat_or_for_a_standing_lab():
    scene = create_scene()
    assert filter_heard_events(scene.fire("blue drone 9", "drone"), BLUE) == [("drone", 8, 1)]
    assert filter_heard_events(scene.fire("blue survey 2", "drone"), YELLOW) == [("survey", 1, 1)]
    assert scene.blue.gauges[DRONE] == 0
    assert filter_heard_events(scene.fire("blue survey 1", "drone"), BLUE) == [("survey", 0, 0)]
    scene.fire("blue goliath H4")
    assert filter_heard_events(scene.fire("blue survey 2", "drone"), BLUE) == [("survey", 1, 0)]
    assert (
        scene.fill_gauges("drone", team=YELLOW).get_refusal("yellow survey 1")
        == "The enemy has no labs"
    )


def test_the_goliath_is_yellow_and_the_survey_green():
    assert filter_heard_events(
        create_scene().cross_symbols("W2").fire("blue goliath H4"), BLUE
    ) == [("failed", SCENARIO)]
    assert filter_heard_events(
        create_scene().cross_symbols("W3").fire("blue survey 1", "drone"), BLUE
    ) == [("failed", DRONE)]


@pytest.mark.parametrize(("target", "winner"), [("H8", YELLOW), ("H10", BLUE)])
def test_whoever_sinks_loses_even_by_its_own_doing(target, winner):
    scene = create_scene(yellow="H11", goal="sudden-death")
    scene.fire("yellow torpedo " + target, "torpedo")
    assert scene.game.winner == winner


def test_a_damaged_defender_starts_with_a_lab_of_its_choice_lost_instead():
    scene = create_scene(yellow_advantage="damaged")
    assert (scene.public.damage, scene.public.state(Sites).destroyed) == (
        [0, 0],
        [parse_cell(LABS[3])],
    )
    for cell_name in LABS[:3]:
        scene.fire("blue goliath " + cell_name)
    assert scene.game.winner == BLUE


def test_a_damaged_attacker_starts_damaged():
    scene = create_scene(blue_advantage="damaged")
    assert (scene.public.damage, scene.public.state(Sites).destroyed) == ([1, 0], [])


@pytest.mark.parametrize(
    ("advantage", "gauges"), [("armed", [0] * 6), ("primed", [0, 0, 1, 1, 1, 1])]
)
def test_an_advantage_skips_the_gauges_that_the_attacker_lacks(advantage, gauges):
    assert create_scene(blue_advantage=advantage).blue.gauges == gauges
