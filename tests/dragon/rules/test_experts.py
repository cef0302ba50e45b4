import pytest

from sonardeck.rules import BLUE, YELLOW, Game, Refused, Setup
from sonardeck.rules.chart import ROW
from sonardeck.rules.setup import PACES
from sonardeck.rules.sheets import MINE, TORPEDO
from sonardeck.rules.verbs import CREW
from sonardeck.scenarios.experts import CARDS
from sonardeck.scenarios.experts.deck import DECK
from sonardeck.scenarios.experts.rules import NO_HEADING, get_hand
from tests.support.scenes import Scene, build_chart, filter_heard_events, format_cells, parse_cell


@pytest.fixture(params=PACES)
def pace(request):
    return request.param


def create_ready_scene(card, pace, headings="", **setup):
    """Return a scene in which blue has sailed `headings` and readied `card`, still in its turn."""
    scene = Scene(pace=pace, blue_cards=card, **setup).sail(headings)
    assert scene.play(f"blue card {card}") == []
    return scene


def advance_turn(scene):
    if scene.public.to_play is not None:
        scene.play("blue end")
        scene.sail("N", YELLOW).play("yellow end")


def create_card_event(card):
    return ("card", CARDS.index(card))


def test_each_station_has_three_cards():
    assert [DECK[card][0] for card in CARDS] == [station for station in CREW for _ in range(3)]


def test_long_shot_runs_five_steps_once(pace):
    scene = create_ready_scene("long-shot", pace, "N", yellow="M7").fill_gauges("torpedo")
    assert "5 steps" in scene.get_refusal("blue torpedo N7")
    events = scene.play("blue torpedo M7")
    assert filter_heard_events(events, YELLOW) == [
        create_card_event("long-shot"),
        ("torpedo", 0, 2, parse_cell("M7")),
    ]
    advance_turn(scene)
    assert "4 steps" in scene.sail("N").fill_gauges("torpedo").get_refusal("blue torpedo M6")
    assert scene.get_refusal("blue card long-shot") == "You hold no card"


def test_dead_reckoning_enters_the_route_once(pace):
    scene = Scene(pace=pace, blue_cards="dead-reckoning").sail("N")
    advance_turn(scene)
    scene.get_refusal("blue move S")
    scene.play("blue card dead-reckoning", "blue move S")
    advance_turn(scene.make_owed_marks())
    assert scene.get_refusal("blue move N") == "North is your own route"


def test_dead_reckoning_opens_nothing_else(pace):
    scene = (
        create_ready_scene("dead-reckoning", pace, "N")
        .fill_gauges("silence", "mine")
        .lay_mines("H6")
    )
    scene.get_refusal("blue silence S 1")
    scene.get_refusal("blue mine H8")
    advance_turn(scene)
    assert scene.get_refusal("blue move N") == "North is your own mine"


def test_dead_reckoning_ends_a_blackout_by_moving_and_not_by_lying_ready():
    scene = Scene("B1", chart=build_chart(marks={"#": "A2"}), blue_cards="dead-reckoning").sail("W")
    scene.fill_gauges("drone").play("blue card dead-reckoning")
    assert "Only Dead Reckoning leads on" in scene.get_refusal("blue drone 1")
    scene.sail("E").play("blue drone 1")


def test_deep_run_sails_six_cells(pace):
    scene = create_ready_scene("deep-run", pace, "N").fill_gauges("silence")
    scene.get_refusal("blue silence E 7")
    assert filter_heard_events(scene.play("blue silence E 6"), YELLOW) == [
        create_card_event("deep-run"),
        ("silence",),
    ]
    assert scene.blue.at == parse_cell("N7")


def test_overcharge_earns_two_boxes(pace):
    scene = create_ready_scene("overcharge", pace)
    scene.play("blue move N", "blue charge mine", "blue charge drone")
    assert scene.get_refusal("blue charge mine") == "Nothing to charge until the boat moves again"


def test_overcharge_earns_no_more_than_there_is_room_for(pace):
    scene = create_ready_scene("overcharge", pace).fill_gauges(
        "mine", "torpedo", "drone", "sonar", "silence"
    )
    scene.blue.gauges[MINE] -= 1
    scene.play("blue move N")
    assert scene.blue.pending_boxes == 1


def test_reroute_shifts_up_to_two_boxes_before_the_marks(pace):
    scene = create_ready_scene("reroute", pace).fill_gauges("silence")
    scene.blue.gauges[MINE], scene.blue.gauges[TORPEDO] = 1, 2
    scene.play("blue move N")
    assert scene.get_refusal("blue charge mine") == "The First Mate must reroute first"
    for illegal in ("silence drone 3", "mine drone 2", "silence torpedo 2", "mine mine 1"):
        scene.get_refusal("blue shift " + illegal)
    scene.get_refusal("blue shift silence scenario 1")
    assert filter_heard_events(scene.play("blue shift torpedo drone 2"), YELLOW) == []
    assert scene.blue.gauges[:3] == [1, 0, 2]
    scene.get_refusal("blue shift silence sonar 1")


def test_reroute_may_shift_nothing_and_the_enemy_sails_on():
    scene = create_ready_scene("reroute", "real-time")
    scene.play("blue move N", "yellow move N", "blue shift mine drone 0")
    assert scene.blue.gauges == [0] * 6


@pytest.mark.parametrize(("before", "after"), [(2, 1), (0, 0)])
def test_damage_control_repairs_one_on_surfacing(pace, before, after):
    scene = create_ready_scene("damage-control", pace)
    scene.public.damage[BLUE] = before
    assert filter_heard_events(scene.play("blue surface"), YELLOW)[0] == create_card_event(
        "damage-control"
    )
    assert scene.public.damage[BLUE] == after


@pytest.mark.parametrize(("before", "after", "winner"), [(1, 1, None), (3, 4, YELLOW)])
def test_ice_damage_comes_before_damage_controls_repair(before, after, winner):
    scene = create_ready_scene("damage-control", "real-time", chart=build_chart(marks={"o": "A1"}))
    scene.public.damage[BLUE] = before
    scene.play("blue surface")
    assert (scene.public.damage[BLUE], scene.game.winner) == (after, winner)


def test_spare_part_erases_a_breakdown_and_the_move_still_costs_its_symbol(pace):
    scene = create_ready_scene("spare-part", pace).cross_symbols("N4 W1")
    scene.play("blue move N")
    assert scene.get_refusal("blue erase S1") == "That symbol is not crossed"
    scene.play("blue erase N4")
    assert scene.get_crossed_symbols() == {"W1"}
    scene.play("blue mark N4")


def test_spare_part_on_a_clean_sheet_asks_nothing(pace):
    scene = create_ready_scene("spare-part", pace)
    scene.play("blue move N", "blue mark N1")
    assert get_hand(scene.game.view(BLUE)) == []


def test_smooth_running_owes_a_box_and_no_symbol(pace):
    scene = create_ready_scene("smooth-running", pace)
    scene.play("blue move N", "blue charge mine")
    assert scene.get_refusal("blue mark N1") == "Nothing to cross out until the boat moves again"


def test_bypass_works_a_broken_system_once(pace):
    scene = (
        create_ready_scene("bypass", pace, "N").cross_symbols("W1").fill_gauges("torpedo", "mine")
    )
    assert [event.kind for event in scene.play("blue torpedo H4")] == ["card", "torpedo"]
    assert (scene.get_crossed_symbols(), scene.blue.has_pending_marks) == ({"W1"}, False)
    advance_turn(scene)
    assert filter_heard_events(scene.sail("N").play("blue mine G6"), BLUE) == [("failed", MINE)]


@pytest.mark.parametrize("answer", ["row 15 column A", "column A row 15"])
def test_golden_ears_learn_the_true_fact(pace, answer):
    scene = create_ready_scene("golden-ears", pace, "N")
    assert filter_heard_events(scene.fire("blue sonar", "sonar"), YELLOW) == [
        create_card_event("golden-ears"),
        ("sonar",),
    ]
    assert filter_heard_events(scene.play("yellow answer " + answer), BLUE)[1:] == [
        ("truth", ROW, 14)
    ]
    advance_turn(scene)
    scene.sail("N").fire("blue sonar", "sonar")
    assert len(scene.play("yellow answer column O row 1")) == 1


def test_wide_scan_asks_about_two_sectors_while_the_enemy_waits(pace):
    scene = create_ready_scene("wide-scan", pace, "N")
    assert filter_heard_events(scene.fire("blue drone 1", "drone"), BLUE)[1:] == [("drone", 0, 0)]
    assert scene.get_refusal("yellow move N") == "Wait for the enemy to choose"
    assert filter_heard_events(scene.play("blue scan 9"), BLUE) == [("drone", 8, 1)]
    scene.get_refusal("blue scan 8")


@pytest.mark.parametrize(
    ("silence", "bearing"), [("W 2", 3), ("W 0", NO_HEADING), ("", NO_HEADING)]
)
def test_hydrophone_learns_where_the_last_silence_went(pace, silence, bearing):
    scene = Scene(pace=pace, first="yellow", blue_cards="hydrophone").sail("N", YELLOW)
    if silence:
        scene.fire("yellow silence " + silence, "silence")
    scene.make_owed_marks(YELLOW)
    if pace == "turns":
        scene.play("yellow end")
    events = scene.play("blue card hydrophone", "blue move N")
    assert filter_heard_events(events, BLUE) == [
        create_card_event("hydrophone"),
        ("heading", 0),
        ("bearing", bearing),
    ]


def test_a_ready_card_waits_for_its_moment_and_can_be_taken_back(pace):
    scene = create_ready_scene("long-shot", pace)
    assert filter_heard_events(scene.play("blue move N"), YELLOW) == [("heading", 0)]
    scene.make_owed_marks().play("blue withdraw")
    assert [event.kind for event in scene.fire("blue torpedo H4", "torpedo")] == ["torpedo"]
    assert get_hand(scene.game.view(BLUE)) == [CARDS.index("long-shot")]


def test_a_call_that_fails_keeps_the_card(pace):
    scene = create_ready_scene("long-shot", pace, "N").cross_symbols("W1")
    assert filter_heard_events(scene.fire("blue torpedo M7", "torpedo"), YELLOW) == []
    assert get_hand(scene.game.view(BLUE)) == [CARDS.index("long-shot")]


def test_one_action_takes_one_card(pace):
    scene = Scene(pace=pace, blue_cards="overcharge smooth-running")
    events = scene.play("blue card overcharge", "blue card smooth-running", "blue move N")
    assert filter_heard_events(events, YELLOW) == [
        create_card_event("smooth-running"),
        ("heading", 0),
    ]
    assert scene.blue.pending_boxes == 1


def test_in_turns_the_move_and_the_system_share_one_card():
    scene = Scene(pace="turns", blue_cards="overcharge long-shot")
    scene.play("blue card overcharge")
    assert scene.sail("N").get_refusal("blue card long-shot") == "One card a turn"
    advance_turn(scene)
    scene.play("blue card long-shot")


def test_in_real_time_each_action_is_a_turn():
    scene = Scene(blue_cards="overcharge long-shot")
    scene.play("blue card overcharge")
    scene.sail("N").play("blue card long-shot")
    assert filter_heard_events(scene.fire("blue torpedo M7", "torpedo"), YELLOW)[
        0
    ] == create_card_event("long-shot")


def test_a_team_plays_only_its_own_cards():
    scene = Scene(blue_cards="bypass", yellow_cards="reroute")
    assert scene.get_refusal("blue card reroute") == "You do not hold Reroute"


def test_a_hand_of_more_than_five_is_cut_down_before_the_start():
    game = Game(Setup(blue_cards=" ".join(CARDS[:7]), yellow_cards=" ".join(CARDS[7:])))
    game.play("yellow start A1")
    for card in CARDS[:2]:
        with pytest.raises(Refused, match="Discard down to five cards first"):
            game.play("blue start A1")
        game.play(f"blue discard {card}")
    game.play("blue start A1")
    assert get_hand(game.view(BLUE)) == [2, 3, 4, 5, 6]


def test_an_owners_values_change_a_cards_station_and_amount():
    scene = create_ready_scene("deep-run", "real-time", card_values="deep-run radio 7, bypass mate")
    scene.fire("blue silence W 7", "silence")
    assert format_cells(scene.blue.route)[-1] == "A8"
    stations = scene.game.setup.verb_owners["card"].stations
    assert [CREW[stations[CARDS.index(c)]] for c in ("deep-run", "bypass")] == ["radio", "mate"]
