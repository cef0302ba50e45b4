"""Classes, sheets and expert cards at the consoles."""

import pytest

from sonardeck.rules import BLUE, YELLOW, Setup
from sonardeck.rules.cells import format_cell
from sonardeck.scenarios.boats.options import SHEET
from sonardeck.scenarios.experts import CARDS
from sonardeck.scenarios.experts.rules import NO_CARD, Hand
from tests.support.dragon import Mission, set_dragon_options


def test_each_crew_chooses_its_own_class_and_sheet_on_any_chart():
    seated = Mission(boat_class="kasparov", sheet="orbit")
    set_dragon_options(seated.them, boat_class="zerberus")
    seated.begin_without_briefing().choose_starts("H8", "A1")
    expected = Setup(blue_class="kasparov", blue_sheet="orbit", yellow_class="zerberus")
    assert str(seated.game.setup) == str(expected)
    seated.us.press("STATION")
    seated.them.press("STATION")
    assert f"Mine 0/{expected.outfits[BLUE].boxes[0]}" in seated.us.text
    assert "Min 0+0/" in seated.them.text


def test_a_drawn_sheet_is_drawn_afresh_for_each_game():
    seated, drawn = Mission(sheet="drawn"), set()
    table = seated.table.hub.table
    for _ in range(8):
        seated.begin_game()
        drawn.add(seated.game.setup.extra_lines.get("blue-sheet"))
        assert seated.us.board.console.state.view.sheet.kinds == seated.game.view(BLUE).sheet.kinds
        table.return_to_lobby()
        table.on_crews_changed()
        seated.wait(0.1)
    assert len(drawn) > 2
    assert table.crews[YELLOW].options[SHEET] == 0


def test_cards_are_dealt_in_secret_and_come_back_after_a_power_cut():
    seated = (
        Mission(experts="3", armada="on")
        .begin_without_briefing()
        .choose_starts("A1 A2 H8", "O1 O2 O15")
    )
    hands = [boat.state(Hand).cards for boat in seated.game.boats]
    assert len({*hands[0], *hands[1]}) == 6
    assert seated.us.board.console.state.setup.extra_lines["yellow-cards"] == "none"
    seated.sail(seated.us, "E")
    seated.wait(1.5)
    seated.table.cut_power()
    seated.table.restore_power()
    seated.wait(1.5)
    seated.us.press("OK OK")
    assert [boat.state(Hand).cards for boat in seated.game.boats] == hands
    assert seated.us.get_cells_in_colour("ship") == ["A2"]


def start_with_cards(*cards, blue=1):
    seated = Mission(blue, experts="1").begin_without_briefing().choose_starts("E5", "L5")
    seated.game.boats[BLUE].state(Hand).cards = [CARDS.index(card) for card in cards]
    seated.fill_gauge(seated.us, "silence")
    return seated


def test_a_card_is_readied_unheard_taken_back_and_played_with_its_action():
    seated = start_with_cards("deep-run", "long-shot")
    us, them = seated.all
    us.press("SCENARIO OK")
    assert "The next torpedo runs 5 steps." in us.text
    us.press("OK")
    assert "+ Long Shot" in us.text
    assert "Long Shot" not in them.text
    us.press("SCENARIO OK OK")
    assert seated.orders[-1] == "blue withdraw"
    us.press("SCENARIO OK S OK SILENCE E E E E E E OK")
    assert seated.get_position(us) == "K5"
    assert "Deep Run!" in them.text


def test_a_card_is_for_its_own_station():
    seated = start_with_cards("hydrophone", blue=2)
    captain, radio = seated.blue
    captain.press("SCENARIO")
    assert "belong to other stations" in captain.text
    captain.press("MENU")
    captain.select_row("card")
    captain.press("OK")
    assert "Not yours" in captain.text
    captain.press("OK")
    assert "That is for the Radio Operator" in captain.text
    radio.press("SCENARIO OK OK")
    assert seated.orders[-1] == "blue card hydrophone"


@pytest.mark.parametrize(
    ("card", "keys", "order"),
    [
        ("reroute", "E SILENCE SONAR W OK", "blue shift silence sonar 1"),
        ("spare-part", "E OK", "blue erase N2"),
        ("wide-scan", "DRONE OK E E OK", "blue scan 3"),
    ],
)
def test_a_card_that_asks_for_a_choice_has_a_page_for_it(card, keys, order):
    seated = start_with_cards(card)
    seated.get_boat(seated.us).breakdowns = 0b10
    seated.fill_gauge(seated.us, "drone")
    seated.us.press("SCENARIO OK OK " + keys)
    assert seated.orders[-1] == order


def test_closing_the_cards_leaves_the_captains_stop_alone():
    seated = start_with_cards("overcharge", blue=4)
    captain, mate = seated.blue[0], seated.blue[3]
    captain.press("SILENCE")
    mate.press("SCENARIO OK")
    assert mate.title.startswith("OVERCHARGE")
    mate.press("BACK")
    assert "Our STOP!" in captain.text


def test_cards_can_be_read_in_a_pause():
    us = start_with_cards("long-shot").us
    us.press("MENU OK MENU")
    us.select_row("card")
    us.press("OK")
    assert "The next torpedo runs 5 steps. NS: next Captain Paused" in us.text
    us.press("BACK")
    assert us.title == "PAUSED"


def test_the_captain_is_pointed_to_scenario_only_while_it_holds_something():
    us = start_with_cards("deep-run").us
    assert "SCENARIO: more orders" in us.text
    us.press("SCENARIO OK OK SILENCE E OK")
    while not us.title.startswith("CAPTAIN"):
        us.press("MINE" if us.title.startswith("FIRST MATE") else "OK")
    assert "SCENARIO" not in us.text


def test_a_charged_system_that_is_refused_says_why_rather_than_opening_the_cards():
    seated = Mission(mission="dragon-5", experts="1").begin_without_briefing()
    seated.begin_game().choose_starts("A3", "E1").fill_gauge(seated.us, "scenario")
    seated.us.press("SCENARIO OK")
    assert "Only a damaged boat can be hacked" in seated.us.text
    assert seated.get_boat(seated.us).state(Hand).ready == NO_CARD


@pytest.mark.parametrize(
    ("mission", "verbs"), [("dragon-2", ["cruiser", "helicopter"]), ("dragon-3", ["base"] * 4)]
)
def test_escorts_labs_and_boat_can_all_be_placed_by_ok_alone(mission, verbs):
    seated = Mission(mission=mission).begin_without_briefing()
    seated.us.press("OK " * (len(verbs) + 1))
    assert sorted(order.split()[1] for order in seated.orders) == [*verbs, "start"]


def test_on_paper_the_expansions_pages_show_no_other_players_chart():
    seated = Mission(4, mission="dragon-3", experts="1", our_side="attack")
    seated.set_options({"help": "paper"}).begin_without_briefing().them.press("OK OK OK OK")
    seated.choose_starts("H8", "A15").get_boat(seated.us).state(Hand).cards = [
        CARDS.index("overcharge")
    ]
    seated.fill_gauge(seated.us, "drone")
    mate = seated.blue[3]
    mate.press("SCENARIO")
    assert (mate.title, mate.get_cells_in_colour("white")) == ("ORDERS", [])
    mate.press("OK")
    assert "A lab in sector 1?" in mate.text
    assert mate.get_cells_in_colour("white") == []


def test_on_paper_a_pulse_does_not_show_the_captain_the_gauges():
    seated = Mission(4, mission="dragon-4").set_options({"help": "paper"}).begin_without_briefing()
    seated.choose_starts(format_cell(seated.game.setup.chart.find_marked_cells("?")[0]), "A15")
    seated.fill_gauge(seated.us, "sonar")
    seated.fill_gauge(seated.them, "scenario")
    seated.them.press("SCENARIO OK E OK")
    assert seated.us.title.startswith("E.M.P. HIT!")
    assert seated.us.get_cells_in_colour("green") == []


def test_no_mission_means_a_chart_that_suits_the_pace():
    seated = Mission(mission="dragon-7").set_options({"pace": "turns"})
    set_dragon_options(seated.us, mission="none")
    assert seated.us.select_row("chart") == "Alpha-10"
