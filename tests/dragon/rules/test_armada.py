import pytest

from sonardeck.rules import BLUE, YELLOW, Game, Refused, Setup
from sonardeck.rules.cells import OFF_CHART
from sonardeck.rules.sheets import MINE, SCENARIO, TORPEDO
from sonardeck.scenarios.armada import CRUISER, HELICOPTER
from sonardeck.scenarios.armada.rules import get_unit_cells
from tests.support.scenes import Scene, build_chart, filter_heard_events, format_cells, parse_cell


def create_scene(ours="G3 D8", theirs="L12 N2", **setup):
    """Return a scene. `ours` and `theirs` name the cells of a helicopter and a cruiser."""
    before = [
        f"{team} {unit} {cell_name}"
        for team, cell_names in (("blue", ours), ("yellow", theirs))
        for unit, cell_name in zip(("helicopter", "cruiser"), cell_names.split())
    ]
    return Scene(before=before, **{"armada": "on"} | setup)


def list_escorts(scene, team=BLUE):
    return format_cells(
        unit_cell for unit_cell in get_unit_cells(scene.game.view(team)) if unit_cell != OFF_CHART
    )


def test_both_escorts_are_placed_in_secret_before_the_boat_on_free_sea():
    game = Game(Setup(build_chart(marks={"#": "A1"}), armada="on"))
    for illegal in ("start H8", "cruiser B2", "helicopter A1", "helicopter P1"):
        with pytest.raises(Refused):
            game.play("blue " + illegal)
    assert game.play("blue helicopter B2") == []
    with pytest.raises(Refused):
        game.play("blue cruiser B2")
    assert game.play("blue cruiser C2") == []
    with pytest.raises(Refused, match="C2 is your own escort"):
        game.play("blue start C2")


def test_they_are_placed_once():
    assert "before the start" in create_scene().get_refusal("blue helicopter A1")


def test_the_second_mission_always_has_them_and_other_games_only_if_asked():
    assert list_escorts(create_scene(chart=build_chart("dragon-2"), armada="off")) == ["G3", "D8"]
    assert Scene().get_refusal("blue steer cruiser N") == "This game has no 'steer'"


def test_one_box_moves_one_escort_one_cell_and_tells_only_which():
    scene = create_scene()
    assert "a scenario box" in scene.get_refusal("blue steer helicopter N")
    scene.play("blue move N", "blue charge scenario")
    assert scene.get_refusal("blue steer helicopter N") == "Wait for the Engineer"
    scene.play("blue mark N2")
    assert filter_heard_events(scene.play("blue steer helicopter N"), YELLOW) == [
        ("steered", HELICOPTER)
    ]
    assert list_escorts(scene) == ["G2", "D8"]
    assert (scene.blue.gauges, scene.blue.has_pending_marks, scene.get_crossed_symbols()) == (
        [0] * 6,
        False,
        {"N2"},
    )


def test_a_full_gauge_gives_four_steps_which_leave_no_route():
    scene = create_scene().fill_gauges("scenario")
    scene.play(*[f"blue steer cruiser {heading}" for heading in "EWEW"])
    assert (list_escorts(scene), format_cells(scene.blue.route)) == (["G3", "D8"], ["H8"])
    scene.get_refusal("blue steer cruiser E")


def test_steering_is_no_activation_and_no_move_and_ignores_breakdowns():
    scene = create_scene().fill_gauges("scenario", "drone", "mine").cross_symbols("N1")
    scene.play("blue steer cruiser E", "blue drone 1", "blue steer cruiser E")
    assert scene.get_refusal("blue mine H7") == "Move before the next system"
    assert (list_escorts(scene), scene.blue.has_pending_marks) == (["G3", "F8"], False)


def test_one_box_gives_the_right_to_stop_and_steering_does_not_end_the_hold():
    scene = create_scene()
    scene.get_refusal("blue stop")
    scene.blue.gauges[SCENARIO] = scene.yellow.gauges[SCENARIO] = 1
    scene.play("blue stop", "blue steer cruiser N")
    assert scene.get_refusal("yellow steer cruiser N") == "The enemy called Stop!"


def test_in_turns_a_team_steers_at_any_point_of_its_own_turn():
    scene = create_scene(pace="turns").fill_gauges("scenario").fill_gauges("scenario", team=YELLOW)
    scene.play("blue steer cruiser N")
    scene.sail("N").play("blue steer cruiser N")
    assert scene.get_refusal("yellow steer cruiser N") == "It is the enemy's turn"


@pytest.mark.parametrize("unit", ["helicopter", "cruiser"])
@pytest.mark.parametrize("heading", "NESW")
def test_the_edge_an_island_the_boat_and_the_other_escort_block_the_way(unit, heading):
    ours = "B1 C1" if unit == "helicopter" else "C1 B1"
    scene = create_scene(ours, blue="A1", chart=build_chart(marks={"#": "B2"})).fill_gauges(
        "scenario"
    )
    reasons = {"N": "off the chart", "E": "your own escort", "S": "an island", "W": "your own boat"}
    assert scene.get_refusal(f"blue steer {unit} {heading}").endswith(" is " + reasons[heading])


def test_escorts_block_their_own_boat_but_nothing_of_the_enemys():
    scene = create_scene("H7 J8", "H9 K8").fill_gauges("scenario", "silence")
    assert scene.get_refusal("blue move N") == "North is your own escort"
    assert scene.get_refusal("blue silence E 3") == "East 2 is your own escort"
    scene.play("blue steer cruiser E", "blue move S")
    assert (list_escorts(scene), list_escorts(scene, YELLOW)) == (["H7", "K8"], ["H9", "K8"])


def test_the_helicopter_fires_the_boats_torpedo_aloud():
    scene = create_scene(yellow="G5")
    events = scene.fire("blue launch G5", "torpedo")
    assert filter_heard_events(events, YELLOW) == [("launch",), ("torpedo", 0, 2, parse_cell("G5"))]
    assert scene.blue.gauges[TORPEDO] == 0
    assert scene.fill_gauges("mine").get_refusal("blue sow D7") == "Move before the next system"


def test_it_has_a_torpedos_reach_from_its_own_cell_and_the_boat_may_fire_instead():
    chart = build_chart(marks={"#": "G2 F2 H2"})
    scene = create_scene(chart=chart).fill_gauges("torpedo")
    assert scene.get_legal_targets("launch") == Scene("G3", chart=chart).fill_gauges(
        "torpedo"
    ).get_legal_targets("torpedo")
    assert "G1" not in scene.get_legal_targets("launch")
    assert "H12" in scene.get_legal_targets("torpedo") - scene.get_legal_targets("launch")


def test_the_cruiser_lays_the_boats_mine_and_names_the_cell():
    scene = create_scene(yellow="D6").fill_gauges("mine")
    assert scene.get_legal_targets("sow") == {"C7", "D7", "E7", "C8", "E8", "C9", "D9", "E9"}
    assert filter_heard_events(scene.play("blue sow D7"), YELLOW) == [("sown", parse_cell("D7"))]
    assert scene.blue.gauges[MINE] == 0
    events = scene.play("blue detonate D7")
    assert filter_heard_events(events, YELLOW) == [
        ("detonate", 0, 1, parse_cell("D7")),
        ("sunk", CRUISER),
    ]


def test_its_mine_keeps_off_the_route_islands_and_own_mines():
    scene = (
        create_scene("A1 I8", chart=build_chart(marks={"#": "J7 J8"}))
        .sail("N")
        .fill_gauges("mine")
        .lay_mines("J9")
    )
    assert scene.get_legal_targets("sow") == {"I7", "H9", "I9"}


@pytest.mark.parametrize(("order", "system"), [("launch G5", "torpedo"), ("sow D7", "mine")])
def test_escorts_weapons_need_the_gauge_and_fail_while_red_is_broken(order, system):
    scene = create_scene().cross_symbols("W1")
    assert "gauge is at 0" in scene.get_refusal("blue " + order)
    assert [event.kind for event in scene.fire("blue " + order, system)] == ["failed"]


@pytest.mark.parametrize(("target", "expected"), [("H5", []), ("I6", ["G4"]), ("J5", ["G4", "H6"])])
def test_a_blast_on_or_beside_an_escort_destroys_it(target, expected):
    scene = create_scene("A1 A2", "G4 H6", blue="J7")
    events = filter_heard_events(scene.fire(f"blue torpedo {target}", "torpedo"), BLUE)
    assert list_escorts(scene, YELLOW) == expected
    assert [event[0] for event in events].count("sunk") == 2 - len(expected)
    assert scene.public.damage[YELLOW] == 0


def test_a_mine_that_a_torpedo_sets_off_destroys_one_too():
    scene = create_scene().lay_mines("H4", YELLOW)
    scene.fire("blue torpedo H5", "torpedo")
    assert list_escorts(scene) == ["D8"]


def test_a_lost_escort_neither_moves_nor_fights_nor_blocks():
    scene = (
        create_scene("H7 H5", blue="H8")
        .lay_mines("H6", YELLOW)
        .fill_gauges("torpedo", "mine", "scenario")
    )
    scene.play("yellow detonate H6")
    assert scene.get_refusal("blue launch H4") == "The helicopter is lost"
    assert scene.get_refusal("blue sow H4") == "The cruiser is lost"
    assert "steer" not in scene.get_legal_verbs()
    scene.play("blue move N")


@pytest.mark.parametrize(
    ("sector", "heard"),
    [
        (7, [("drone", 6, 1), ("spotted", HELICOPTER)]),
        (3, [("drone", 2, 0), ("spotted", CRUISER)]),
        (1, [("drone", 0, 0)]),
    ],
)
def test_a_drone_finds_every_unit_in_its_sector(sector, heard):
    scene = create_scene("A1 A2", "C12 N2", yellow="B14")
    assert filter_heard_events(scene.fire(f"blue drone {sector}", "drone"), BLUE) == heard


def test_a_sonar_is_answered_for_the_boat_alone():
    scene = create_scene()
    scene.fire("blue sonar", "sonar")
    assert "Both are false" in scene.get_refusal("yellow answer row 12 column A")
    assert len(scene.play("yellow answer row 15 column A")) == 1


def test_a_scenarios_own_system_and_the_escorts_draw_on_one_gauge():
    scene = create_scene(chart=build_chart(marks={"M": "M13 A1"})).fill_gauges("scenario")
    scene.play("blue steer cruiser N")
    assert "is at 3 of 4" in scene.get_refusal("blue scenario M13")
    scene.fire("blue scenario M13")
    assert list_escorts(scene, YELLOW) == ["N2"]
    scene.get_refusal("blue steer cruiser N")


def test_a_scenario_with_a_longer_gauge_keeps_it():
    assert Setup("india", armada="on").outfits[BLUE].boxes[SCENARIO] == 6


def test_losing_an_escort_is_no_sudden_death():
    scene = create_scene(goal="sudden-death")
    scene.fire("blue torpedo H4", "torpedo")
    assert (list_escorts(scene), scene.game.winner) == (["D8"], None)


def test_a_zerberus_steers_from_its_emptier_bank():
    scene = create_scene(blue_class="zerberus").fill_gauges("scenario")
    scene.blue.reserves[SCENARIO] = 1
    scene.play("blue steer cruiser N")
    assert (scene.blue.gauges[SCENARIO], scene.blue.reserves[SCENARIO]) == (4, 0)


def test_escorts_keep_to_a_small_chart():
    scene = create_scene("J1 A10", "A1 A2", yellow="B5", chart=build_chart(size=10)).fill_gauges(
        "scenario", "mine"
    )
    scene.get_refusal("blue steer helicopter E")
    assert scene.get_legal_targets("sow") == {"A9", "B9", "B10"}


def test_the_long_shot_and_the_wide_scan_serve_with_escorts():
    scene = create_scene(blue_cards="long-shot wide-scan")
    scene.play("blue card long-shot")
    scene.fire("blue launch L3", "torpedo")
    scene.play("blue card wide-scan")
    scene.fire("blue drone 1", "drone")
    assert filter_heard_events(scene.play("blue scan 3"), BLUE) == [
        ("drone", 2, 0),
        ("spotted", CRUISER),
    ]
