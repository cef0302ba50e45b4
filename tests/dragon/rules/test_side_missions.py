"""The four side missions, their six systems and the advantages that they give."""

import pytest

from sonardeck.rules import BLUE, YELLOW, Setup
from sonardeck.rules.sheets import SCENARIO
from tests.support.scenes import Scene, build_chart, filter_heard_events, format_cells, parse_cell


def create_scene(name, marks=(), **setup):
    return Scene(
        chart=build_chart(name, {"p": "A1"} | dict(marks) if name == "india" else marks), **setup
    )


@pytest.mark.parametrize(
    ("chart", "kind", "systems"),
    [
        ("india", "armstrong", [("KRAKEN", 6), ("ASGARD", 6)]),
        ("hotel", "zerberus", [("MINOS", 4), ("TRIDENT", 4)]),
        ("juliet", "chateaubriand", [("KRAKEN", 6), ("ULYSSES", 6)]),
        ("kilo", "kasparov", [("ASGARD", 6), ("KAOS", 4)]),
    ],
)
def test_the_boats_and_systems_are_fixed(chart, kind, systems):
    outfits, usual = Setup(chart, blue_class="standard").outfits, Setup(blue_class=kind).outfits[0]
    assert [(outfit.system.system_name, outfit.boxes[SCENARIO]) for outfit in outfits] == systems
    for outfit in outfits:
        assert (outfit.boxes[:5], outfit.has_two_banks) == (usual.boxes[:5], usual.has_two_banks)


def test_a_boat_cannot_use_the_enemys_system():
    assert (
        create_scene("india").fill_gauges("scenario").get_refusal("blue asgard H5")
        == "This boat has no ASGARD"
    )


def test_india_silence_keeps_out_of_the_shallows_but_a_move_does_not():
    scene = create_scene("india", {"?": "H6"}).fill_gauges("silence")
    scene.get_refusal("blue silence N 2")
    scene.get_refusal("blue silence N 3")
    scene.sail("NN").play("blue silence N 1")


def test_india_the_first_to_end_a_move_beside_all_three_ports_wins():
    scene = create_scene("india", {"p": "G6 I4 G2"})
    assert filter_heard_events(scene.play("blue move N"), YELLOW)[1:] == [
        ("port", parse_cell("G6"))
    ]
    assert filter_heard_events(scene.make_owed_marks().play("blue move N"), YELLOW)[1:] == []
    assert scene.make_owed_marks().sail("NN").game.winner is None
    scene.play("blue move N")
    assert scene.game.winner == BLUE
    assert len(Setup("india").chart.find_marked_cells("p")) == 3


def test_india_a_silence_calls_at_no_port():
    scene = create_scene("india", {"p": "G6"})
    assert filter_heard_events(scene.fire("blue silence N 1", "silence"), BLUE) == [("silence",)]


@pytest.mark.parametrize(("field", "boxes"), [("H7", 2), ("G6", 2), ("H5", 1)])
def test_hotel_a_move_on_or_beside_a_field_earns_two_boxes_aloud(field, boxes):
    scene = create_scene("hotel", {"?": field})
    assert (("field",) in filter_heard_events(scene.play("blue move N"), YELLOW)) == (boxes == 2)
    assert scene.blue.pending_boxes == boxes


def test_hotel_a_field_adds_to_an_overcharge_but_not_to_a_silence():
    scene = create_scene("hotel", {"?": "H7"}, blue_cards="overcharge")
    scene.fire("blue silence N 1", "silence")
    assert scene.blue.pending_boxes == 1
    scene.make_owed_marks().play("blue card overcharge", "blue move N")
    assert scene.blue.pending_boxes == 3


def test_juliet_both_start_damaged_and_no_circuit_repairs_itself():
    scene = create_scene("juliet").cross_symbols("W1 W2 W3")
    scene.play("blue move E", "blue mark E3")
    assert (scene.public.damage, scene.get_crossed_symbols()) == ([1, 1], {"W1", "W2", "W3", "E3"})


def test_juliet_sinks_no_boat_before_a_sudden_death():
    assert create_scene("juliet", goal="sudden-death").public.damage == [0, 0]


@pytest.mark.parametrize(("current", "to"), [("^", "H6"), (">", "I7"), ("<", "G7"), ("v", "H7")])
def test_kilo_a_current_carries_the_boat_one_legal_cell_unannounced(current, to):
    scene = create_scene("kilo", {current: "H7 H6 I7 G7"})
    assert filter_heard_events(scene.play("blue move N"), YELLOW) == [("heading", 0)]
    assert (scene.blue.at, scene.blue.pending_boxes) == (parse_cell(to), 1)


def test_kilo_it_carries_no_silence_and_into_no_island_or_own_mine():
    assert create_scene("kilo", {"^": "H7", "#": "H6"}).sail("N").blue.at == parse_cell("H7")
    assert create_scene("kilo", {"^": "H7"}).lay_mines("H6").sail("N").blue.at == parse_cell("H7")
    scene = create_scene("kilo", {"^": "H7"})
    scene.fire("blue silence N 1", "silence")
    assert scene.blue.at == parse_cell("H7")


@pytest.mark.parametrize(("target", "damage"), [("O15", 2), ("O14", 0)])
def test_kraken_reaches_any_cell_and_needs_a_direct_hit(target, damage):
    scene = create_scene("india", {"#": "N15 N14"})
    scene.fire("blue kraken " + target)
    assert scene.public.damage == [0, damage]


def test_asgard_runs_straight_for_six_cells_up_to_an_island():
    scene = create_scene("kilo", {"#": "C1"}, blue="A1").fill_gauges("scenario")
    assert scene.get_legal_targets("asgard") == {"B1", "A2", "A3", "A4", "A5", "A6", "A7"}


@pytest.mark.parametrize(("yellow", "damage"), [("H2", 2), ("G1", 2), ("H4", 0)])
def test_asgard_does_two_damage_on_or_beside_its_mark(yellow, damage):
    scene = create_scene("kilo", yellow=yellow)
    scene.fire("blue asgard H2")
    assert scene.public.damage == [0, damage]


def create_kaos_scene(blue, marks=()):
    """Yellow lays one at N14, from outside its lines."""
    scene = create_scene("kilo", marks, blue=blue)
    assert filter_heard_events(scene.fire("yellow kaos N14"), BLUE) == [("kaos",)]
    return scene


@pytest.mark.parametrize(("blue", "damage"), [("A14", 1), ("N14", 1), ("N1", 0), ("M13", 0)])
def test_kaos_blasts_its_row_and_column_up_to_an_island(blue, damage):
    scene = create_kaos_scene(blue, {"#": "N5"})
    scene.play("yellow trigger N14")
    assert scene.public.damage == [damage, 0]
    scene.get_refusal("yellow trigger N14")


def test_kaos_is_laid_as_a_mine_and_blocks_its_boat_as_one():
    scene = create_kaos_scene("A1").sail("N", YELLOW).fill_gauges("scenario", "mine", team=YELLOW)
    assert (
        scene.get_legal_targets("kaos", YELLOW)
        == scene.get_legal_targets("mine", YELLOW)
        == {"N13", "O13", "N15"}
    )
    assert scene.get_refusal("yellow move W") == "West is your own KAOS mine"


def test_kaos_is_yellow():
    scene = create_kaos_scene("A14").cross_symbols("W1", YELLOW)
    assert [event.kind for event in scene.play("yellow trigger N14")] == ["scenario"]
    scene = create_kaos_scene("A14").cross_symbols("W2", YELLOW)
    assert filter_heard_events(scene.play("yellow trigger N14"), YELLOW) == [("failed", SCENARIO)]


def test_kaos_sets_off_the_mines_in_its_lines():
    scene = create_kaos_scene("B13").lay_mines("A14 A12")
    scene.play("yellow trigger N14")
    assert (scene.public.damage, format_cells(scene.blue.mines)) == ([1, 0], ["A12"])


@pytest.mark.parametrize(("target", "damage"), [("N14", 0), ("M13", 1)])
def test_a_torpedo_destroys_a_kaos_on_its_cell_and_sets_off_one_beside(target, damage):
    scene = create_kaos_scene("K14")
    scene.fire("blue torpedo " + target, "torpedo")
    assert scene.public.damage[BLUE] == damage
    assert "trigger" not in scene.get_legal_verbs(YELLOW)


def test_ulysses_repairs_one_damage_and_a_system_is_lost_permanently():
    scene = create_scene("juliet").fill_gauges("sonar", team=YELLOW)
    assert filter_heard_events(scene.fire("yellow ulysses sonar"), BLUE) == [("mended",)]
    assert scene.public.damage == [1, 0]
    scene.sail("N", YELLOW).fill_gauges("scenario", team=YELLOW)
    assert scene.get_refusal("yellow ulysses mine") == "There is no damage to mend"
    scene.public.damage[YELLOW] = 1
    assert scene.get_refusal("yellow ulysses sonar") == "The sonar is gone already"
    scene.get_refusal("yellow sonar")
    scene.play("yellow move N")
    scene.get_refusal("yellow charge sonar")


def test_minos_takes_one_off_the_next_blast_that_hits_and_off_nothing_else():
    scene = create_scene("hotel").lay_mines("A1 H8 H7", YELLOW)
    scene.fire("blue minos")
    scene.cross_symbols("N1 N2 N4 N5 N6").play("blue move N", "blue mark N3", "yellow detonate A1")
    assert scene.public.damage == [1, 0]
    scene.play("yellow detonate H7")
    assert scene.public.damage == [2, 0]
    scene.play("yellow detonate H8")
    assert scene.public.damage == [3, 0]


@pytest.mark.parametrize(("sector", "expected"), [(5, [1, 2, 0, 1]), (4, [1, 2, 3, 1])])
def test_trident_empties_the_fullest_gauge_of_an_enemy_in_the_sector(sector, expected):
    scene = create_scene("hotel")
    scene.blue.gauges[:4] = [1, 2, 3, 1]
    scene.fire(f"yellow trident {sector}")
    assert scene.blue.gauges[:4] == expected


@pytest.mark.parametrize(("goal", "damage"), [("hunt", 1), ("sudden-death", 0)])
def test_the_loser_of_india_starts_damaged(goal, damage):
    assert Scene(yellow_advantage="damaged", goal=goal).public.damage == [0, damage]


def test_the_winner_of_hotel_starts_with_full_weapons_and_must_move_first():
    scene = Scene(blue_advantage="armed")
    assert (scene.blue.gauges, scene.yellow.gauges) == ([3, 3, 0, 0, 0, 0], [0] * 6)
    scene.get_refusal("blue torpedo H5")
    scene.sail("N").play("blue torpedo H5")


def test_the_winner_of_kilo_starts_with_a_box_in_each_of_six_gauges():
    assert create_scene("dragon-7", blue_advantage="primed").blue.gauges == [1] * 6
    assert create_scene("dragon-6", blue_advantage="primed").blue.gauges == [1] * 5 + [0]


@pytest.mark.parametrize("advantage", ["armed", "primed"])
def test_an_advantage_fills_one_bank_of_a_zerberus(advantage):
    boat = Scene(blue_advantage=advantage, blue_class="zerberus").blue
    assert (any(boat.gauges), any(boat.reserves)) == (True, False)
