"""The bots play for each mission's own goal."""

from collections import Counter

import pytest

from sonardeck.crew.mate import choose_gauge
from sonardeck.rules import BLUE, YELLOW, Order, Setup, parse_order
from sonardeck.rules.sheets import SCENARIO, TORPEDO
from sonardeck.scenarios.boats import CLASSES
from sonardeck.scenarios.experts import CARDS
from sonardeck.scenarios.vortex.rules import Secrets
from sonardeck.table.seats import ALL_STATIONS, CAPTAIN, ENGINEER, MATE, RADIO
from sonardeck_sim.matches.duel import Duel
from tests.support.captain_bots import choose_action, create_captain, parse_cells
from tests.support.scenes import Scene, build_chart, parse_cell
from tools.benchmarks.bots import balance

WHIRLPOOLS = build_chart("dragon-5", {"w": "B2 N14"})
NOTES = ("blue note column A", "yellow note row 1")
ESCORTS = ("blue helicopter C3", "blue cruiser M3", "yellow helicopter A15", "yellow cruiser C15")


def count_verbs_and_events(game_count, chart, **lines):
    """Count the verbs and event kinds in `game_count` games."""
    counts = Counter()
    for seed in range(game_count):
        for order, events in Duel(Setup(chart, **lines), ("normal", "normal"), seed).iter_orders():
            counts.update([order.verb, *(event.kind for event in events)])
    return counts


@pytest.mark.parametrize(
    ("chart", "expected"),
    [
        ("dragon-1", "reinforced"),
        ("dragon-2", "steer launch"),
        ("dragon-3", "goliath survey torpedo"),
        ("dragon-4", "emp drain"),
        ("dragon-5", "hack whirlpool"),
        ("dragon-7", "island evade split"),
        ("india", "port"),
        ("hotel", "field minos trident"),
        ("juliet", "kraken ulysses"),
        ("kilo", "carried asgard kaos trigger"),
    ],
)
def test_whole_games_use_the_missions_own_rules(chart, expected):
    assert set(expected.split()) <= set(count_verbs_and_events(20, chart))


def test_the_unequal_sides_each_win_some_of_a_short_series():
    for boat_class in CLASSES[1:]:
        assert 5 <= balance.count_class_wins(boat_class, "normal", "real-time", 0, 20) <= 15
    assert min(balance.count_lab_wins("normal", "real-time", 0, 20).values()) >= 4


def test_the_captain_fetches_the_crew():
    chart = build_chart("dragon-1", {"1": "H4", "2": "A1", "3": "O1"})
    assert choose_action(Scene(chart=chart), "H15 A15 O15 A12 O12") == "blue move N"
    assert choose_action(Scene("G5", chart=chart), "O15") == "blue reinforce mate"


def test_a_captain_alone_on_board_is_slower():
    def measure_tenth_move_ms(chart):
        duel = Duel(Setup(chart), ("normal", "normal"), 1)
        moves = (duel.elapsed_ms for order, _ in duel.iter_orders() if order.verb == "move")
        return list(moves)[9]

    far_from_the_bases = build_chart(
        "dragon-1", {"1": "A1", "2": "B1", "3": "C1", "#": "A2 B2 C2 D2 D1"}
    )
    assert measure_tenth_move_ms(far_from_the_bases) > 1.8 * measure_tenth_move_ms(build_chart())


def test_the_escorts_fire_lay_and_close_in():
    def create_scene():
        return Scene(armada="on", before=ESCORTS)

    assert choose_action(create_scene().fill_gauges("torpedo"), "C6") == "blue launch C6"
    assert choose_action(create_scene().fill_gauges("mine"), "N5") in ("blue sow M4", "blue sow N4")
    assert choose_action(create_scene().fill_gauges("scenario"), "C12") == "blue steer helicopter S"


def test_the_pulse_is_never_sent_where_it_would_hit_the_sender():
    chart = build_chart("dragon-4", {"?": "G7 H8"})
    assert choose_action(Scene("A1", chart=chart).fill_gauges("scenario"), "G7") == "blue emp 5"
    assert "emp" not in choose_action(Scene("H8", chart=chart).fill_gauges("scenario"), "G7")


def test_the_captain_hacks_a_damaged_enemy_in_its_sector_and_races_by_the_whirlpool():
    scene = Scene("N13", chart=WHIRLPOOLS, before=NOTES).fill_gauges("scenario")
    scene.public.damage[YELLOW] = 1
    assert "hack" not in choose_action(scene, "H8")
    assert choose_action(scene, "K11") == "blue hack"
    scene.blue.state(Secrets).halves = [0, 0]
    assert choose_action(scene, "O1") == "blue move S"


def test_the_captain_calls_no_sonar_in_a_green_zone():
    chart, anywhere = build_chart("dragon-6", {"g": "H8"}), "A1 C3 E9 M2 O15 B14 G13"
    assert choose_action(Scene("H9", chart=chart).fill_gauges("sonar"), anywhere) == "blue sonar"
    assert "move" in choose_action(Scene("H8", chart=chart).fill_gauges("sonar"), anywhere)


def create_volcano_scene(boxes, blue="H8", marks=()):
    scene = Scene(blue, chart=build_chart("dragon-7", marks))
    scene.blue.gauges[SCENARIO] = boxes
    return scene


def test_an_island_goes_under_the_enemy_or_under_a_mine_beside_it():
    assert choose_action(create_volcano_scene(1), "C3") == "blue island C3"
    assert choose_action(create_volcano_scene(1).lay_mines("D4"), "C3 C4 E5 E4") == "blue island D4"


def test_islands_wall_the_enemy_in_but_never_the_boat():
    assert choose_action(create_volcano_scene(2), "A1") in ("blue island B1", "blue island A2")
    assert "island" not in choose_action(create_volcano_scene(1, "A1", {"#": "A2 B2"}), "B1")


def test_a_bot_raises_a_whole_wall_in_one_stop():
    duel = Duel(Setup("dragon-7"), ("normal", "normal"), 0)
    for order in ("blue start H11", "yellow start A1"):
        duel.play_order(parse_order(order))
    duel.trackers[YELLOW].cells = duel.trackers[YELLOW].routes.cells = 1 << parse_cell("A1")
    duel.game.boats[BLUE].gauges[SCENARIO] = 3
    assert [order.verb for order, _ in duel.iter_orders()] == ["stop", "island", "island"]
    assert duel.game.winner == BLUE


@pytest.mark.parametrize(
    ("mission", "candidates", "order"),
    [("juliet", "A1", "kraken A1"), ("kilo", "H1", "asgard H2"), ("hotel", "A1", "minos")],
)
def test_the_special_systems_are_used(mission, candidates, order):
    assert (
        choose_action(Scene(chart=build_chart(mission)).fill_gauges("scenario"), candidates)
        == "blue " + order
    )


def test_a_hunting_mate_fills_the_second_torpedo_bank():
    view = Scene(blue_class="zerberus").fill_gauges("torpedo").game.view(BLUE)
    assert choose_gauge(view, parse_cells("A1"), TORPEDO) == TORPEDO
    assert choose_gauge(view, view.setup.chart.sea, TORPEDO) != TORPEDO


def test_bots_play_every_common_card():
    played = set()
    for seed in range(60):
        chart = ("alpha", "juliet", "dragon-3")[seed % 3]
        setup = Setup(chart, yellow_cards=" ".join(CARDS[seed % 4 :: 4]))
        for _, events in Duel(setup, ("hard", "hard"), seed).iter_orders():
            played |= {CARDS[event.args[0]] for event in events if event.kind == "card"}
    assert played >= set(CARDS) - {"wide-scan", "dead-reckoning"}  # which rarely apply


def test_wide_scan_goes_with_a_drone_and_dead_reckoning_saves_a_surfacing():
    scene = Scene("A2", blue_cards="wide-scan dead-reckoning")
    (experts,) = create_captain(scene).tactics

    def choose_card():
        return str(experts.choose_preparation(ALL_STATIONS, scene.game.setup.chart.sea))

    assert choose_card() == "None"
    scene.fill_gauges("drone")
    assert choose_card() == "blue card wide-scan"
    scene.sail("ENW")
    assert choose_action(scene, "A15") == "blue surface"
    scene.play(choose_card())
    assert choose_action(scene, "A15") == "blue move S"


def test_bots_leave_a_persons_cards_alone():
    scene = Scene(blue_cards="overcharge golden-ears")
    (experts,) = create_captain(scene).tactics
    overcharge = Order(BLUE, "card", CARDS.index("overcharge"))
    assert experts.choose_preparation(1 << MATE, parse_cells("A1")) == overcharge
    assert (
        experts.choose_preparation(1 << CAPTAIN | 1 << ENGINEER | 1 << RADIO, parse_cells("A1"))
        is None
    )
    scene.play("blue card golden-ears")
    assert experts.choose_preparation(1 << MATE, parse_cells("A1")) is None
