"""Mission 4."""

import pytest

from sonardeck.rules import BLUE, DRAW, YELLOW, Setup
from sonardeck.rules.chart import SECTOR
from sonardeck.rules.sheets import SCENARIO
from tests.support.scenes import Scene, build_chart, filter_heard_events

CHART = build_chart("dragon-4", {"?": "G7 H7 O15"})
ALL_SYSTEMS = ("mine", "torpedo", "drone", "sonar", "silence", "scenario")


def test_the_built_in_area_touches_every_sector():
    chart = Setup("dragon-4").chart
    assert all(chart.get_area("?") & chart.get_fact_cells(SECTOR, sector) for sector in range(9))


def test_the_trigger_needs_its_four_boxes():
    scene = Scene(chart=CHART)
    scene.blue.gauges[SCENARIO] = 3
    assert "3 of 4" in scene.get_refusal("blue emp 5")


@pytest.mark.parametrize(("yellow", "hit"), [("G7", 1), ("G8", 0), ("O15", 0)])
def test_it_hits_a_boat_that_is_both_in_the_sector_and_on_the_area(yellow, hit):
    scene = Scene(yellow=yellow, chart=CHART)
    assert filter_heard_events(scene.fire("blue emp 5"), YELLOW) == [("emp", 4, 0, hit)]
    assert scene.public.damage == [0, hit]
    assert ("drain" in scene.get_legal_verbs(YELLOW)) == bool(hit)


@pytest.mark.parametrize(
    ("colour", "expected"), [("red", [0, 0, 4, 3, 6, 4]), ("green", [3, 3, 0, 0, 6, 4])]
)
def test_all_play_waits_while_it_empties_both_red_or_both_green_gauges(colour, expected):
    scene = Scene(yellow="G7", chart=CHART).fill_gauges(*ALL_SYSTEMS, team=YELLOW)
    scene.fire("blue emp 5")
    assert (scene.get_legal_verbs(BLUE), scene.get_legal_verbs(YELLOW)) == (set(), {"drain"})
    scene.get_refusal("yellow drain yellow")
    assert filter_heard_events(scene.play("yellow drain " + colour), BLUE) == [("drained",)]
    assert scene.yellow.gauges == expected
    scene.play("blue move S")


def test_it_hits_its_sender_too_and_each_boat_chooses():
    scene = Scene("H8", "G7", chart=CHART, pace="turns").sail("N")
    scene.fire("blue emp 5")
    scene.play("blue drain red", "yellow drain green", "blue end")
    assert scene.public.damage == [1, 1]


def test_it_empties_both_banks_of_a_zerberus():
    scene = Scene(yellow="G7", chart=CHART, yellow_class="zerberus")
    scene.yellow.gauges, scene.yellow.reserves = [1] * 6, [1] * 6
    scene.fire("blue emp 5")
    scene.play("yellow drain red")
    assert scene.yellow.gauges == scene.yellow.reserves == [0, 0, 1, 1, 1, 1]


def test_a_surfaced_boat_and_one_that_owes_marks_must_choose_too():
    scene = Scene("H7", "G8", chart=CHART)
    scene.play("yellow move N")
    scene.fire("blue emp 5")
    scene.play("blue drain red", "yellow drain red", "blue surface")
    scene.play("yellow charge mine", "yellow mark N6")
    scene.fire("yellow emp 5")
    assert scene.get_legal_verbs(BLUE) == {"drain"}


def test_one_pulse_that_sinks_both_is_a_draw():
    scene = Scene("H7", "G7", chart=CHART, goal="sudden-death")
    scene.fire("blue emp 5")
    assert scene.game.winner == DRAW


def test_a_small_chart_has_four_sectors_to_name():
    scene = Scene(yellow="A1", chart=build_chart("dragon-4", {"?": "A1"}, 10)).fill_gauges(
        "scenario"
    )
    assert scene.get_refusal("blue emp 5") == "This chart has 4 sectors"
