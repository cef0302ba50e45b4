"""The tracker's deductions from each of the expansion's events, and their soundness."""

import pytest

from sonardeck.rules import BLUE, YELLOW
from sonardeck.rules.chart import ROW
from sonardeck.scenarios.experts import CARDS
from tests.support.scenes import build_chart, parse_cell
from tests.support.trackers import TrackerHarness
from tools.benchmarks.bots.voyages import create_mixed_mission, find_tracker_fault

WHIRLPOOLS = build_chart("dragon-5", {"w": "D4 L12"})
LABS = build_chart("dragon-3", {"b": "H4 A1 O1 A15"})


def parse_names(names):
    return set(names.split())


def prepare_card(card, chart=None):
    harness = TrackerHarness(chart or build_chart(), blue_cards=card).hear_direct_hit("H8")
    return lambda calls: harness.hear_calls(calls).hear("card", CARDS.index(card))


@pytest.mark.parametrize("seed", range(96))
def test_no_cell_or_mine_is_dropped_in_any_mix_of_missions_and_modules(seed):
    assert find_tracker_fault(create_mixed_mission(seed)) is None


def test_a_whirlpool_is_entered_only_if_that_is_announced():
    assert not TrackerHarness(WHIRLPOOLS).hear_calls("N").cells & parse_names("D4 L12")
    assert TrackerHarness(WHIRLPOOLS).hear_calls("N whirlpool").cells == parse_names("D4 L12")
    assert TrackerHarness(WHIRLPOOLS).hear_direct_hit("D5").hear_calls(
        "N whirlpool"
    ).cells == parse_names("L12")
    assert TrackerHarness(WHIRLPOOLS).hear_direct_hit("D8").hear_calls(
        "silence whirlpool"
    ).cells == parse_names("L12")
    assert "D3" not in TrackerHarness(WHIRLPOOLS).hear_direct_hit("D5").hear_calls("silence").cells


def test_a_miss_is_no_clue_to_a_sheltered_boat():
    harness = TrackerHarness(WHIRLPOOLS).hear_calls("N whirlpool")
    assert harness.hear("torpedo", 0, 0, parse_cell("D5"), team=YELLOW).cells == parse_names(
        "D4 L12"
    )
    assert harness.hear_calls("exposed").hear(
        "torpedo", 0, 0, parse_cell("D5"), team=YELLOW
    ).cells == {"L12"}


def test_a_mine_stays_where_it_was_when_the_boat_goes_through_a_whirlpool():
    harness = TrackerHarness(WHIRLPOOLS).hear_direct_hit("D6").hear_calls("mine N N whirlpool E")
    assert harness.mines == [parse_names("C5 D5 E5 C6 E6 C7 D7 E7")]


def test_a_hack_is_a_clue_to_both_boats():
    assert len(TrackerHarness(WHIRLPOOLS).hear("hack", 4, 0, 0).cells) == 25
    assert len(TrackerHarness(WHIRLPOOLS).hear("hack", 4, 1, 3, team=YELLOW).cells) == 25
    assert "H8" not in TrackerHarness(WHIRLPOOLS).hear("hack", 4, 0, 0, team=YELLOW).cells


def test_a_current_carries_the_boat_unless_something_may_be_in_the_way():
    chart = build_chart("kilo", {">": "H7"})
    assert TrackerHarness(chart).hear_direct_hit("H8").hear_calls("N").cells == {"I7"}
    assert TrackerHarness(chart).hear_direct_hit("I7").hear_calls("W").cells == {"H7"}
    assert TrackerHarness(chart).hear_direct_hit("H8").hear_calls("mine N").cells == parse_names(
        "H7 I7"
    )
    assert TrackerHarness(chart, armada="on").hear_direct_hit("H8").hear_calls(
        "N"
    ).cells == parse_names("H7 I7")


def test_a_risen_island_is_evaded_and_closed():
    harness = TrackerHarness(build_chart("dragon-7")).hear(
        "scenario", 0, 0, parse_cell("H7"), team=YELLOW
    )
    harness.hear("scenario", 1, 0, parse_cell("H8"), team=YELLOW).hear_calls("evaded")
    assert harness.cells == parse_names("G8 I8 H9")
    assert harness.hear_calls("E").cells == parse_names("J8 I9")


def test_a_helicopters_torpedo_says_nothing_of_the_boat_and_a_cruisers_mine_is_known():
    harness = (
        TrackerHarness(armada="on").hear_calls("launch").hear("torpedo", 0, 0, parse_cell("A1"))
    )
    assert "O15" in harness.hear("sown", parse_cell("C3")).cells
    assert harness.mines == [{"C3"}]
    assert "O15" in harness.hear("detonate", 0, 0, parse_cell("C3")).cells
    assert "O15" not in harness.hear("torpedo", 0, 0, parse_cell("A1")).cells


def test_the_captains_cards_modify_one_action_each():
    assert prepare_card("long-shot")("").hear("torpedo", 0, 0, parse_cell("H3")).cells == {"H8"}
    assert prepare_card("dead-reckoning")("N").hear_calls("S").cells == {"H8"}
    harness = prepare_card("deep-run")("").hear_calls("silence")
    assert "H2" in harness.cells
    assert "H7" not in harness.hear_direct_hit("H2").hear_calls("silence").cells


def test_the_radio_operators_cards_narrow_the_search():
    harness = (
        TrackerHarness(yellow_cards="hydrophone").hear_direct_hit("H8").hear_calls("silence N")
    )
    assert harness.hear("bearing", 1).cells == parse_names("I7 J7 K7 L7")
    assert len(TrackerHarness(yellow_cards="golden-ears").hear("truth", ROW, 3).cells) == 15


def test_a_pulse_reveals_who_is_on_the_area():
    chart = build_chart("dragon-4", {"?": "B2 C2 H8"})
    assert TrackerHarness(chart).hear("emp", 0, 1, 0, team=YELLOW).cells == parse_names("B2 C2")
    assert TrackerHarness(chart).hear("emp", 0, 0, 1).cells & parse_names("B2 C2 H8") == {"H8"}


def test_a_goliath_and_a_reinforcement_narrow_the_candidates():
    assert (
        len(TrackerHarness(LABS, defender="yellow").hear("goliath", parse_cell("H8"), 0).cells)
        == 39
    )
    chart = build_chart("dragon-1", {"1": "A1", "2": "H8", "3": "O15"})
    assert TrackerHarness(chart).hear("reinforced", 1).cells == parse_names("A2 B1 B2")


def test_the_absence_of_a_port_or_field_event_is_a_clue_too():
    ports = build_chart("india", {"p": "A1 H8", "?": "M12"})
    assert TrackerHarness(ports).hear_calls("N").hear(
        "port", parse_cell("A1")
    ).cells == parse_names("A2 B1 B2")
    assert "B2" not in TrackerHarness(ports).hear_calls("N").cells
    assert not TrackerHarness(ports).hear_direct_hit("M13").hear_calls(
        "silence"
    ).cells & parse_names("M12 M11")
    fields = build_chart("hotel", {"?": "A1"})
    assert TrackerHarness(fields).hear_calls("N field").cells == parse_names("A1 A2 B1 B2")
    assert "B2" not in TrackerHarness(fields).hear_calls("N").cells


def test_each_special_weapon_has_its_own_footprint():
    def get_candidates(mission, team, damage):
        chart = build_chart(mission, {"p": "A1"})
        return TrackerHarness(chart).hear("scenario", damage, 0, parse_cell("H8"), team=team).cells

    assert len(get_candidates("india", BLUE, 0)) == 223  # KRAKEN
    assert len(get_candidates("india", YELLOW, 2)) == 9  # ASGARD
    assert len(get_candidates("kilo", BLUE, 0)) == 20  # from where an ASGARD can have been fired
    assert len(get_candidates("kilo", YELLOW, 1)) == 29  # KAOS


def test_minos_hides_a_point_of_damage_and_trident_finds_the_sector():
    harness = TrackerHarness(build_chart("hotel")).hear_calls("absorbed")
    assert harness.hear("torpedo", 1, 0, parse_cell("H8"), team=YELLOW).cells == {"H8"}
    assert len(TrackerHarness(build_chart("hotel")).hear("trident", 2, 1, team=YELLOW).cells) == 25
