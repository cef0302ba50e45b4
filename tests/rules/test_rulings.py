"""A test, or a few, for each numbered ruling in docs/reference/rules.md."""

import pytest

from sonardeck.rules import BLUE, DRAW, YELLOW, Game, Refused
from sonardeck.rules.sheets import MINE, SILENCE, TORPEDO
from tests.support.scenes import Scene, filter_heard_events, format_cells, parse_cell

SYSTEMS = ("mine", "torpedo", "drone", "sonar", "silence")


def test_01_each_captain_starts_once_on_any_sea_cell_before_anything_else():
    game = Game()
    assert len(game.legal_orders(YELLOW)) == game.setup.chart.grid.count(".")
    with pytest.raises(Refused, match="C2 is an island"):
        game.play("yellow start C2")
    game.play("yellow start A1")
    assert game.legal_orders(YELLOW) == []
    game.play("blue start A1")
    with pytest.raises(Refused, match="already started"):
        game.play("blue start B1")


def test_01_the_boats_may_share_a_cell():
    scene = Scene("H8", "H7").sail("N")
    assert scene.blue.at == scene.yellow.at


def test_02_hunt_takes_four_damage_and_it_never_counts_past_that():
    scene = Scene("H8", "H5").lay_mines("H5 H4 G5 I5")
    scene.play("blue detonate H4", "blue detonate G5", "blue detonate I5")
    assert scene.game.winner is None
    scene.play("blue detonate H5")
    assert (scene.game.winner, scene.public.damage) == (BLUE, [0, 4])


def test_02_sudden_death_takes_one_damage_whatever_the_cause():
    scene = Scene(goal="sudden-death").cross_symbols("W2 W3 W4 W5 W6")
    events = scene.play("blue move W", "blue mark W1")
    assert filter_heard_events(events, YELLOW) == [("breakdown",), ("over", YELLOW)]
    assert (
        scene.get_refusal("blue charge mine")
        == scene.get_refusal("yellow move N")
        == "The game is over"
    )


def test_02_one_blast_that_sinks_both_boats_is_a_draw():
    scene = Scene("H8", "H6", goal="sudden-death").fill_gauges("torpedo")
    scene.play("blue torpedo H7")
    assert scene.game.winner == DRAW


def test_03_a_boat_cannot_enter_island_route_or_own_mine_or_leave_the_chart():
    scene = Scene("A1", chart="alpha").sail("ES").lay_mines("A2")
    assert scene.get_refusal("blue move E") == "East is an island"
    assert scene.get_refusal("blue move N") == "North is your own route"
    assert scene.get_refusal("blue move W") == "West is your own mine"
    for start, heading in (("A1", "N"), ("A8", "W"), ("O8", "E"), ("H15", "S")):
        assert Scene(start).get_refusal(f"blue move {heading}").endswith("is off the chart")
    assert Scene("J1", "A1", "alpha-10").get_refusal("blue move E") == "East is off the chart"


def test_03_enemy_mines_do_not_stop_a_boat():
    scene = Scene().lay_mines("H7", YELLOW).sail("N")
    assert (format_cells(scene.blue.route), scene.public.damage) == (["H8", "H7"], [0, 0])


@pytest.mark.parametrize("direction", [1, -1])
def test_04_a_move_is_followed_by_one_box_and_one_symbol_in_either_order(direction):
    scene = Scene().fill_gauges("mine").lay_mines("A1")
    scene.play("blue move N")
    assert scene.get_legal_verbs() == {"charge", "mark"}
    assert scene.get_refusal("blue mark S1") == "Cross one of N1 N2 N3 N4 N5 N6"
    assert "already full" in scene.get_refusal("blue charge mine")
    first, second = ["blue charge drone", "blue mark N1"][::direction]
    scene.play(first)
    scene.get_refusal(first)
    scene.play(second)
    assert "move" in scene.get_legal_verbs()


def test_04_no_box_is_owed_when_every_gauge_is_full():
    scene = Scene().fill_gauges(*SYSTEMS)
    scene.play("blue move N")
    assert scene.get_legal_verbs() == {"mark"}


def test_04_a_broken_system_can_be_charged():
    scene = Scene().cross_symbols("W1")
    scene.play("blue move N", "blue charge torpedo")
    assert scene.blue.gauges[TORPEDO] == 1


def test_05_a_full_circuit_repairs_itself_before_a_full_panel_counts():
    scene = Scene().cross_symbols("W2 W3 W4 W5 W6 E3")
    scene.play("blue move W", "blue mark W1")
    assert (scene.get_crossed_symbols(), scene.public.damage) == ({"W4", "W5", "W6"}, [0, 0])


@pytest.mark.parametrize(
    "crossed",
    ["W1 W2 W3 W4 W5 N1", "W5 N6 S5 E4 E6 N1", "W1 W2 W3 W4 W5 N6 S5 E4 E6"],
    ids=["panel", "radiation", "both"],
)
def test_05_a_full_panel_or_full_radiation_does_one_damage_and_clears_the_sheet(crossed):
    scene = Scene().cross_symbols(crossed)
    scene.play("blue move W", "blue mark W6")
    assert (scene.get_crossed_symbols(), scene.public.damage) == (set(), [1, 0])


def test_06_in_a_blackout_the_team_can_only_surface_or_detonate():
    scene = Scene("A2").sail("N").lay_mines("B1").fill_gauges(*SYSTEMS)
    assert scene.get_legal_verbs() == {"surface", "detonate", "stop"}
    assert (
        scene.get_refusal("blue silence N 0") == "Blackout! Every way is closed: you must surface"
    )
    scene.play("blue stop")
    assert scene.get_legal_verbs() == {"detonate", "resume"}
    scene.play("blue detonate B1")
    assert "move" in scene.get_legal_verbs()


def test_06_in_turns_a_blackout_begins_only_with_the_next_turn():
    scene = Scene("A2", pace="turns").lay_mines("B1").sail("N").fill_gauges("torpedo")
    assert scene.get_legal_verbs() == {"torpedo", "detonate", "end"}
    scene.play("blue end")
    scene.sail("N", YELLOW).play("yellow end")
    assert scene.get_legal_verbs() == {"surface", "detonate"}


def test_07_activating_needs_a_full_gauge_and_empties_it():
    scene = Scene()
    assert scene.get_refusal("blue torpedo H5") == "The torpedo gauge is at 0 of 3"
    scene.fill_gauges("torpedo").play("blue torpedo H5")
    assert scene.blue.gauges[TORPEDO] == 0


def test_07_only_an_announced_move_separates_two_activations():
    scene = Scene().fill_gauges(*SYSTEMS)
    scene.play("blue silence N 2", "blue charge silence", "blue mark N6")
    assert scene.get_refusal("blue drone 1") == "Move before the next system"
    scene.play("blue surface", *["blue secure"] * 4, "blue dive")
    assert scene.get_refusal("blue drone 1") == "Move before the next system"
    scene.sail("N").play("blue drone 1")


def test_08_a_broken_system_fails_and_costs_a_radiation_symbol():
    scene = Scene("H8", "H5").fill_gauges("torpedo", "drone").cross_symbols("N2 W5")
    assert "out of range" in scene.get_refusal("blue torpedo H1")
    events = scene.play("blue torpedo H5")
    assert (filter_heard_events(events, BLUE), filter_heard_events(events, YELLOW)) == (
        [("failed", TORPEDO)],
        [],
    )
    assert (scene.blue.gauges[TORPEDO], scene.public.damage) == (3, [0, 0])
    assert scene.get_refusal("blue mark N1") == "Cross one of N6 E4 E6 S5 W6"
    scene.play("blue mark S5", "blue drone 1")  # the failure was no activation


def test_09_a_torpedo_goes_one_to_four_steps_through_sea_and_may_turn():
    assert (
        len(Scene().fill_gauges("torpedo").sail("N").lay_mines("H6").get_legal_targets("torpedo"))
        == 40
    )
    scene = Scene("B3", chart="alpha").fill_gauges("torpedo")
    assert "D3" in scene.get_legal_targets("torpedo")  # round the island in four steps
    assert "E3" not in scene.get_legal_targets("torpedo")  # three over it, but five round it
    assert scene.get_refusal("blue torpedo C3") == "C3 is an island"
    assert scene.get_refusal("blue torpedo B3") == "B3 is your own boat"


@pytest.mark.parametrize(
    ("target", "damage"), [("H6", [0, 2]), ("G5", [0, 1]), ("H7", [1, 1]), ("H4", [0, 0])]
)
def test_10_a_blast_does_two_on_its_cell_and_one_beside_to_either_boat(target, damage):
    scene = Scene("H8", "H6").fill_gauges("torpedo")
    events = scene.play("yellow surface", f"blue torpedo {target}")
    assert scene.public.damage == damage
    assert filter_heard_events(events, YELLOW) == [("torpedo", *damage, parse_cell(target))]


def test_11_a_mine_is_dropped_in_secret_beside_the_boat_on_free_sea():
    scene = (
        Scene("B1", chart="alpha")
        .sail("S")
        .lay_mines("A1")
        .lay_mines("A2", YELLOW)
        .fill_gauges("mine")
    )
    assert scene.get_legal_targets("mine") == {"C1", "A2", "A3", "B3"}
    assert filter_heard_events(scene.play("blue mine A3"), YELLOW) == [("mine",)]


def test_12_detonating_needs_no_gauge_or_move_and_is_no_activation():
    scene = Scene().lay_mines("A1 B1").fill_gauges("mine", "drone")
    scene.play("blue detonate A1", "blue drone 1", "blue detonate B1")
    assert (scene.blue.mines, scene.blue.gauges[MINE]) == ([], 3)


def test_12_a_red_breakdown_makes_detonating_fail_and_the_mine_stays():
    scene = Scene().lay_mines("A1").cross_symbols("W1")
    assert filter_heard_events(scene.play("blue detonate A1"), BLUE) == [("failed", MINE)]
    assert (format_cells(scene.blue.mines), scene.get_legal_verbs()) == (["A1"], {"mark"})


@pytest.mark.parametrize(("sector", "found"), [("9", 1), ("I", 1), ("8", 0)])
def test_13_the_referee_answers_a_drone(sector, found):
    events = Scene().fill_gauges("drone").play(f"blue drone {sector}")
    assert events[0].args[1] == found


def test_13_a_sonar_stops_play_until_one_true_and_one_false_fact_are_given():
    scene = Scene().fill_gauges("sonar")
    scene.play("yellow move N", "blue sonar")
    assert (scene.get_legal_verbs(BLUE), scene.get_legal_verbs(YELLOW)) == (set(), {"answer"})
    assert "Both are true" in scene.get_refusal("yellow answer row 14 column O")
    assert "Both are false" in scene.get_refusal("yellow answer row 1 column A")
    assert "different kinds" in scene.get_refusal("yellow answer row 14 row 2")
    assert "no such sector" in scene.get_refusal("yellow answer row 14 sector 10")
    events = scene.play("yellow answer sector 9 row 2")
    assert filter_heard_events(events, BLUE) == [("answer", 0, 1, 2, 8)]
    assert scene.get_legal_verbs(YELLOW) == {"charge", "mark"}


def test_14_silence_sails_up_to_four_legal_cells_and_then_marks_are_owed():
    scene = Scene().fill_gauges("silence").lay_mines("K8")
    assert scene.get_refusal("blue silence E 3") == "East 3 is your own mine"
    assert "4 cells at most" in scene.get_refusal("blue silence N 5")
    assert filter_heard_events(scene.play("blue silence N 4"), YELLOW) == [("silence",)]
    assert format_cells(scene.blue.route) == ["H8", "H7", "H6", "H5", "H4"]
    scene.play("blue charge silence", "blue mark N1")
    assert scene.blue.gauges[SILENCE] == 1


def test_14_a_silence_of_zero_may_name_any_direction():
    scene = Scene("A1").fill_gauges("silence")
    scene.play("blue silence W 0")
    assert scene.get_refusal("blue mark N1").startswith("Cross one of W1")


def test_15_a_torpedo_removes_mines_on_its_cell_and_sets_off_those_beside_it():
    scene = (
        Scene("H8", "J4").fill_gauges("torpedo").lay_mines("H4 I4 K4").lay_mines("H4 I3", YELLOW)
    )
    events = scene.play("blue torpedo H4")
    assert filter_heard_events(events, YELLOW) == [
        ("torpedo", 0, 0, parse_cell("H4")),
        ("lost", parse_cell("H4")),
        ("chain", 0, 2, parse_cell("I3"), parse_cell("I4")),
    ]
    assert (format_cells(scene.blue.mines), scene.yellow.mines) == (["K4"], [])


def test_15_a_torpedo_that_ends_the_game_sets_off_nothing():
    scene = Scene("H8", "H5", goal="sudden-death").fill_gauges("torpedo").lay_mines("H7")
    scene.play("blue torpedo H6")
    assert (scene.game.winner, scene.public.damage) == (BLUE, [0, 1])


def test_15_a_mine_never_sets_off_another():
    scene = Scene().lay_mines("A1 A2").lay_mines("A1", YELLOW)
    scene.play("blue detonate A1")
    assert (format_cells(scene.blue.mines), format_cells(scene.yellow.mines)) == (["A2"], ["A1"])


def test_16_stop_needs_a_dived_boat_no_marks_owed_and_a_full_gauge_or_a_mine():
    scene = Scene()
    assert "full gauge or a laid mine" in scene.get_refusal("blue stop")
    scene.lay_mines("A1").play("blue move N")
    assert scene.get_refusal("blue stop") == "Wait for the First Mate"
    scene.fill_gauges("drone", team=YELLOW).play("yellow surface")
    assert scene.get_refusal("yellow stop") == "Secure the boat first"


@pytest.mark.parametrize("order", ["drone 1", "detonate A1", "resume", "silence N 1"])
def test_16_a_hold_is_for_one_system_detonation_or_resume(order):
    scene = Scene().fill_gauges("drone", "silence").lay_mines("A1").cross_symbols("W2")
    scene.play("yellow move N", "blue stop")
    assert scene.get_legal_verbs(BLUE) == {"drone", "silence", "detonate", "resume"}
    assert scene.get_refusal("yellow mark N1") == "The enemy called Stop!"
    scene.play(f"blue {order}", "yellow mark N1")


def test_17_surfacing_clears_breakdowns_and_route_and_takes_four_compartments():
    scene = Scene().sail("NN").cross_symbols("W1 N6").lay_mines("A1").fill_gauges("drone")
    assert filter_heard_events(scene.play("blue surface"), YELLOW) == [("surface", 4)]
    assert (format_cells(scene.blue.route), scene.get_crossed_symbols()) == (["H6"], set())
    for _ in range(4):
        assert scene.get_legal_verbs() == {"secure"}
        scene.play("blue secure")
    assert scene.get_legal_verbs() == {"dive"}
    scene.fill_gauges("sonar", team=YELLOW).play(
        "yellow sonar", "blue answer row 6 column A", "blue dive"
    )
    assert {"move", "drone", "detonate"} <= scene.get_legal_verbs()


# Ruling 18, and the hub's half of 16, are in tests/console.


def test_19_a_turn_is_a_move_its_marks_at_most_one_system_and_end():
    scene = Scene(pace="turns", first="yellow").fill_gauges("silence", "drone", team=YELLOW)
    scene.lay_mines("A1 B1", YELLOW)
    assert (scene.get_legal_verbs(BLUE), scene.get_legal_verbs(YELLOW)) == (
        set(),
        {"move", "surface", "detonate"},
    )
    scene.play("yellow detonate A1")
    scene.sail("N", YELLOW)
    assert scene.get_legal_verbs(YELLOW) == {"silence", "drone", "detonate", "end"}
    assert scene.get_refusal("yellow stop") == "There is no Stop! in turns"
    scene.play("yellow drone 1")
    assert scene.get_legal_verbs(YELLOW) == {"detonate", "end"}
    scene.play("yellow end")
    assert scene.public.to_play == BLUE


def test_20_surfacing_gives_the_enemy_three_turns():
    scene = Scene(pace="turns")
    scene.play("blue surface")
    for _ in range(3):
        assert (scene.public.to_play, scene.public.surfaced[BLUE]) == (YELLOW, True)
        scene.sail("N", YELLOW).play("yellow end")
    assert (scene.public.to_play, scene.public.surfaced[BLUE]) == (BLUE, False)


def test_20_an_enemy_that_surfaces_forfeits_its_turns_and_gives_three_back():
    scene = Scene(pace="turns")
    scene.play("blue surface", "yellow surface")
    assert (scene.public.to_play, scene.public.turns_left) == (BLUE, 3)
    assert scene.public.surfaced == [False, True]
