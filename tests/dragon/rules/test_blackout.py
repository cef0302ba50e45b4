"""Mission 6."""

import pytest

from sonardeck.rules import BLUE, YELLOW
from sonardeck.rules.sheets import format_symbol, list_symbols
from tests.support.scenes import Scene, build_chart, filter_heard_events

REACTOR = "N4 N5 N6 E4 E5 E6 S4 S5 S6 W4 W5 W6"


def create_zone_scene(colour, **setup):
    return Scene(chart=build_chart("dragon-6", {colour: "H8"}), **setup)


def format_owed_symbols(scene):
    return " ".join(map(format_symbol, list_symbols(scene.blue.symbol_choices)))


@pytest.mark.parametrize("colour", "rgy.")
@pytest.mark.parametrize(
    ("order", "system_colour"),
    [("torpedo H5", "r"), ("mine H7", "r"), ("drone 1", "g"), ("sonar", "g")],
)
def test_a_system_works_in_a_zone_of_its_colour_and_costs_a_reactor_symbol(
    colour, order, system_colour
):
    scene, system = create_zone_scene(colour), order.split()[0]
    assert [
        event[0] for event in filter_heard_events(scene.fire("blue " + order, system), YELLOW)
    ] == [system]
    assert format_owed_symbols(scene) == (REACTOR if colour == system_colour else "")


def test_the_symbol_lies_outside_the_circuits_and_comes_before_all_else():
    scene = create_zone_scene("r")
    scene.fire("blue torpedo H5", "torpedo")
    scene.get_refusal("blue mark W1")
    assert scene.get_refusal("blue move N") == "Wait for the Engineer"
    scene.play("blue mark S6", "blue move N")


def test_a_silence_counts_where_it_starts_and_owes_its_own_symbol_first():
    scene = create_zone_scene("y")
    scene.fire("blue silence N 2", "silence")
    scene.play("blue mark N5")
    assert format_owed_symbols(scene) == REACTOR.replace("N5 ", "")
    scene = create_zone_scene("y", blue="H10")
    scene.fire("blue silence N 2", "silence")
    scene.play("blue mark N5")
    assert format_owed_symbols(scene) == ""


def test_the_symbol_can_overload_the_sheet():
    scene = create_zone_scene("r").cross_symbols("W5 W6 N6 S5 E4")
    scene.fire("blue torpedo H5", "torpedo")
    assert filter_heard_events(scene.play("blue mark E6"), YELLOW) == [("breakdown",)]


def test_detonating_is_free_and_a_broken_system_costs_only_its_radiation():
    scene = create_zone_scene("r").lay_mines("A1")
    scene.play("blue detonate A1")
    assert format_owed_symbols(scene) == ""
    assert [
        event[0]
        for event in filter_heard_events(
            scene.cross_symbols("W1").fire("blue mine H7", "mine"), BLUE
        )
    ] == ["failed"]
    scene.play("blue mark W5")
    assert format_owed_symbols(scene) == ""
