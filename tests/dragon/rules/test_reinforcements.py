"""Mission 1."""

import pytest

from sonardeck.rules import BLUE, YELLOW
from sonardeck.rules.scenario import ASHORE
from tests.support.scenes import Scene, build_chart, filter_heard_events

CHART = build_chart("dragon-1", {"1": "H6", "2": "I6", "3": "A1"})
MATE, ENGINEER, RADIO = 1 << 1, 1 << 2, 1 << 3


def get_ashore(scene):
    return [scene.game.view(team).get_rule_value(ASHORE, 0) for team in (BLUE, YELLOW)]


def test_the_captain_sails_alone_and_a_base_is_an_island():
    scene = Scene("H7", chart=CHART)
    assert get_ashore(scene) == [MATE | ENGINEER | RADIO] * 2
    assert scene.get_refusal("blue move N") == "North is an island"


def test_a_base_beside_the_boat_gives_its_own_station_once_to_each_crew():
    scene = Scene(yellow="G5", chart=CHART)
    assert scene.get_refusal("blue reinforce mate") == "No crew waits beside you"
    scene.sail("N").get_refusal("blue reinforce radio")
    assert filter_heard_events(scene.play("blue reinforce mate"), YELLOW) == [("reinforced", 1)]
    scene.get_refusal("blue reinforce mate")
    scene.get_refusal("blue reinforce captain")
    scene.play("blue reinforce engineer", "yellow reinforce mate")  # both by a corner
    assert get_ashore(scene) == [RADIO, ENGINEER | RADIO]


def test_it_gives_the_right_to_stop_and_is_no_activation():
    scene = Scene(chart=CHART)
    scene.get_refusal("blue stop")
    scene.sail("N").cross_symbols("W1 W2 W3").play(
        "blue stop", "blue reinforce mate", "blue resume"
    )
    assert (scene.blue.has_pending_marks, scene.blue.moved_since_system) == (False, True)


@pytest.mark.parametrize("pace", ["real-time", "turns"])
def test_it_waits_for_the_marks(pace):
    scene = Scene(chart=CHART, pace=pace)
    scene.play("blue move N")
    assert scene.get_refusal("blue reinforce mate") == "Wait for the First Mate"
    scene.make_owed_marks().play("blue reinforce mate")


def test_in_turns_it_is_neither_the_move_nor_open_to_the_other_team():
    scene = Scene("H7", "G5", chart=CHART, pace="turns")
    scene.get_refusal("yellow reinforce mate")
    scene.play("blue reinforce mate", "blue move S")
