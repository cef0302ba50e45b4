"""The classes and the Engineer's sheets."""

import pytest

from sonardeck.rules import BLUE, YELLOW, Setup
from sonardeck.rules.cells import count_cells
from sonardeck.rules.setup import PACES
from sonardeck.rules.sheets import (
    DRONE,
    GAUGES,
    MINE,
    RADIATION,
    SCENARIO,
    SONAR,
    TORPEDO,
    format_symbol,
    list_symbols,
)
from sonardeck.scenarios.boats import CLASSES, LAYOUTS
from sonardeck.scenarios.boats.rules import BOXES
from tests.support.scenes import Scene, filter_heard_events


def get_boxes(boat_class, pace="real-time"):
    return Setup(pace=pace, blue_class=boat_class).outfits[BLUE].boxes


def get_sheet(layout):
    return Setup(blue_sheet=layout).outfits[BLUE].sheet


def create_zerberus_scene(**setup):
    return Scene(blue_class="zerberus", blue_boxes="2 2 2 2 2 twice", **setup)


def earn_boxes(scene, *orders):
    for order in orders:
        scene.blue.pending_boxes = 1
        events = scene.play("blue " + order)
    return filter_heard_events(events, BLUE)


def get_banks(scene, system):
    return scene.blue.gauges[system], scene.blue.reserves[system]


@pytest.mark.parametrize("pace", PACES)
@pytest.mark.parametrize("boat_class", CLASSES[1:])
def test_each_crew_chooses_its_own_class(boat_class, pace):
    blue, yellow = Setup(pace=pace, yellow_class=boat_class).outfits
    assert blue.boxes == [*GAUGES[pace], 0]
    assert yellow.boxes == [*map(int, BOXES[boat_class][PACES.index(pace)].split()[:5]), 0]
    assert (blue.has_two_banks, yellow.has_two_banks) == (False, boat_class == "zerberus")


@pytest.mark.parametrize("pace", PACES)
def test_chateaubriand_trades_sensors_for_mines_and_kasparov_has_the_best_sensors(pace):
    def count_sensor_boxes(boat_class):
        return get_boxes(boat_class, pace)[DRONE] + get_boxes(boat_class, pace)[SONAR]

    assert get_boxes("chateaubriand", pace)[MINE] < get_boxes("standard", pace)[MINE]
    assert (
        count_sensor_boxes("chateaubriand")
        > count_sensor_boxes("standard")
        > count_sensor_boxes("kasparov")
    )


def test_a_gauge_is_full_at_its_own_class_size():
    scene = Scene(blue_boxes="1 7 3 3 3")
    assert earn_boxes(scene, "charge mine") == [("full", MINE)]
    assert earn_boxes(scene, *["charge torpedo"] * 6) == []
    assert scene.get_refusal("blue torpedo H5") == "The torpedo gauge is at 6 of 7"


def test_only_a_boat_with_two_banks_has_a_reserve():
    assert Scene().get_refusal("blue reserve mine") == "This game has no 'reserve'"
    scene = Scene(yellow_class="zerberus")
    scene.play("blue move N")
    assert scene.get_refusal("blue reserve mine") == "This boat has one bank for each system"


def test_a_zerberus_fills_its_banks_independently():
    scene = create_zerberus_scene()
    assert earn_boxes(scene, "charge torpedo", "reserve torpedo") == []
    assert get_banks(scene, TORPEDO) == (1, 1)
    assert "is at 1 of 2" in scene.get_refusal("blue torpedo H5")
    assert earn_boxes(scene, "reserve torpedo") == [("full", TORPEDO)]
    assert get_banks(scene, TORPEDO) == (2, 1)
    assert earn_boxes(scene, "charge torpedo") == [("full", TORPEDO)]
    scene.blue.pending_boxes = 1
    assert "already full" in scene.get_refusal("blue charge torpedo")
    assert "already full" in scene.get_refusal("blue reserve torpedo")


def test_an_activation_empties_one_bank():
    scene = create_zerberus_scene()
    earn_boxes(scene, *["charge torpedo"] * 3)
    scene.play("blue torpedo H5")
    assert get_banks(scene, TORPEDO) == (1, 0)


def test_two_full_banks_allow_no_consecutive_activations():
    scene = create_zerberus_scene()
    earn_boxes(scene, *["charge torpedo"] * 4)
    scene.play("blue torpedo H5")
    assert scene.get_refusal("blue torpedo H5") == "Move before the next system"
    scene.sail("N").play("blue torpedo H4")
    assert get_banks(scene, TORPEDO) == (0, 0)


def test_two_full_banks_allow_one_activation_a_turn():
    scene = create_zerberus_scene(pace="turns")
    earn_boxes(scene, *["charge torpedo"] * 4)
    scene.sail("N").play("blue torpedo H4")
    assert scene.get_refusal("blue torpedo H4") == "One system a turn"


def test_a_move_owes_a_box_until_both_banks_of_every_gauge_are_full():
    scene = create_zerberus_scene().fill_gauges("mine", "torpedo", "drone", "sonar", "silence")
    scene.blue.reserves = [2, 2, 2, 2, 1, 0]
    scene.play("blue move N", "blue charge silence", "blue mark N1", "blue move E")
    assert scene.blue.pending_boxes == 0


def test_the_scenario_gauge_has_two_banks_too():
    scene = create_zerberus_scene(chart="echo", blue="A1")
    earn_boxes(scene, *["charge scenario"] * 5)
    assert get_banks(scene, SCENARIO) == (4, 1)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_sheet_has_six_symbols_a_panel_and_a_kind_and_three_circuits_of_four(layout):
    sheet = get_sheet(layout)
    assert [count_cells(group) for group in sheet.panels + sheet.kinds] == [6] * 8
    assert [count_cells(circuit) for circuit in sheet.circuits] == [4] * 3
    assert not sum(sheet.circuits) & sheet.kinds[RADIATION]


def test_the_five_sheets_need_five_different_sets_of_headings_to_repair():
    def format_circuit_shapes(sheet):
        return str(
            sorted([count_cells(c & panel) for panel in sheet.panels] for c in sheet.circuits)
        )

    assert len({format_circuit_shapes(get_sheet(layout)) for layout in LAYOUTS}) == 5


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("circuit", range(3))
def test_each_circuit_of_each_sheet_repairs_itself(layout, circuit):
    scene = Scene(blue_sheet=layout)
    *others, last = map(format_symbol, list_symbols(get_sheet(layout).circuits[circuit]))
    scene.cross_symbols(" ".join(others)).play(f"blue move {last[0]}")
    assert filter_heard_events(scene.play(f"blue mark {last}"), BLUE) == [("repaired", circuit)]
    assert scene.get_crossed_symbols() == set()


def test_each_engineer_works_a_sheet_of_its_own():
    scene = Scene(yellow="C3", blue_panels="R X / G X / Y X / X X")
    scene.cross_symbols("N1").cross_symbols("N1", YELLOW)
    assert [scene.game.view(team).is_broken(SONAR) for team in (BLUE, YELLOW)] == [True, False]
    scene.play("blue move N", "blue mark N2", "yellow move N", "yellow mark N2")
    assert scene.public.damage == [1, 0]
