import pytest

from sonardeck.rules import BLUE, YELLOW, Chart, Setup
from sonardeck.rules.cells import count_cells, find_reachable, members
from sonardeck.rules.charts import NAMES
from sonardeck.scenarios.archer.rules import FiredMines
from tests.support.scenes import Scene


@pytest.mark.parametrize(("start", "damage"), [("M4", 0), ("L4", 1)])
def test_on_delta_surfacing_off_an_ice_hole_costs_one_damage(start, damage):
    scene = Scene(start, chart="delta")
    scene.play("blue surface")
    assert scene.public.damage[BLUE] == damage


def test_on_echo_an_archer_mine_fires_once_at_any_range():
    scene = (
        Scene("O15", "C5", chart="echo")
        .fill_gauges("scenario")
        .fill_gauges("scenario", team=YELLOW)
    )
    assert scene.get_refusal("blue scenario A1") == "A1 is not an Archer mine"
    scene.play("blue scenario C4")
    assert scene.public.damage == [0, 1]
    assert scene.get_refusal("yellow scenario C4") == "C4 is a spent Archer mine"


def test_boats_and_torpedoes_leave_archer_mines_alone():
    scene = Scene("F7", chart="echo").sail("NN").fill_gauges("torpedo")
    scene.play("blue torpedo G3")
    assert (scene.public.state(FiredMines).cells, scene.public.damage) == ([], [0, 0])


def test_without_a_scenario_system_there_is_no_scenario_gauge():
    scene = Scene(chart="delta")
    scene.play("blue move N")
    assert scene.get_refusal("blue charge scenario") == "This chart has no scenario system"


def test_a_chart_with_both_symbols_has_both_rules():
    scene = Scene("A2", "J10", Chart("both", ["oM........"] + ["." * 10] * 9)).fill_gauges(
        "scenario"
    )
    scene.play("blue scenario B1", "blue surface")
    assert scene.public.damage == [2, 0]


def test_by_the_crib_a_mine_goes_to_port_or_starboard_of_the_last_heading():
    scene = Scene(rules="crib").sail("N").fill_gauges("mine")
    assert scene.get_legal_targets("mine") == {"G7", "I7"}


@pytest.mark.parametrize(("mine", "damage"), [("H7", [1, 1]), ("J6", [1, 0]), ("H5", [0, 1])])
def test_by_the_crib_ones_own_mine_does_one_damage_up_to_two_cells_away(mine, damage):
    scene = Scene("H8", "H6", rules="crib").lay_mines(mine)
    scene.play(f"blue detonate {mine}")
    assert scene.public.damage == damage


def test_the_pace_picks_the_sheets_unless_the_set_up_names_others():
    assert Setup(pace="turns").outfits[0].boxes == [2, 3, 3, 2, 5, 0]
    mixed = Setup(pace="turns", gauges="real-time").outfits[0]
    assert (mixed.boxes[:5], count_cells(mixed.sheet.symbols)) == ([3, 3, 4, 3, 6], 20)
    assert count_cells(Setup(pace="turns", sheet="real-time").outfits[0].sheet.symbols) == 24


def test_a_wrong_set_up_names_its_choices():
    with pytest.raises(ValueError, match="pace is real-time or turns, not 'fast'"):
        Setup(pace="fast")


@pytest.mark.parametrize("name", NAMES)
def test_each_built_in_chart_is_one_sea(name):
    sea = Chart.load_built_in(name).sea
    assert find_reachable(1 << members(sea)[0], 225, sea) == sea
