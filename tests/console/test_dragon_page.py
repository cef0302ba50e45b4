"""Choosing with open eyes, on the lobby's Dragon page."""

import pytest

from sonardeck.console.ui.layout import wrap_text
from sonardeck.rules import BLUE, YELLOW, Setup
from sonardeck.rules.setup import SPECIAL_SYSTEMS
from sonardeck.scenarios.boats import CLASSES, LAYOUTS
from sonardeck.scenarios.boats.options import SHEET_HELP
from sonardeck.scenarios.dragon import notes
from sonardeck.scenarios.dragon.campaign import Campaign
from sonardeck.scenarios.experts import CARDS, get_card_name
from sonardeck.scenarios.labs.options import ATTACKING, DEFENDING
from sonardeck.scenarios.registry import REGISTRY
from sonardeck.table.options import CHART, SYSTEM_OPTIONS, get_option
from sonardeck_sim.virtual.devices import MemoryStore
from tests.support.dragon import Mission, dismiss_briefings, set_dragon_options


def on_the_page(store=None, **rows):
    seated = Mission(store=store, **rows)
    seated.wait(5)  # until it is no longer told who has joined
    seated.us.press("SCENARIO")
    return seated


def test_every_note_fits_its_three_lines():
    texts = [DEFENDING, ATTACKING, *SHEET_HELP, get_option(SYSTEM_OPTIONS[BLUE]).help_text]
    texts += [get_option(code).help_text for entry in REGISTRY for code in entry.option_codes]
    texts += [
        entry.load_declaration().briefing for entry in REGISTRY if entry.name in SPECIAL_SYSTEMS
    ]
    texts += [notes.describe_class(Setup(blue_class=kind), BLUE) for kind in CLASSES]
    texts += [notes.describe_slots(bytes([7, 7, 255, 0]), True), "A side.\n" + notes.HOW_TO_START]
    assert [text for text in texts if len(wrap_text(str(text))) > 3] == []


def test_a_class_shows_its_gauges_in_words_and_lights():
    us = on_the_page().us
    us.set_row_value("class", "kasparov")
    assert "Quick drone. Boxes: Mine 3 Torp 4 Drone 1 Sonar 1 Silence 5" in us.text
    assert [len(us.get_cells_in_colour(colour)) // 3 for colour in ("red", "green", "yellow")] == [
        7,
        2,
        5,
    ]


def test_each_sheet_is_drawn_and_explained():
    us, pictures = on_the_page().us, set()
    assert us.lines[-1] == "NS EW: set BACK: done"
    for name in LAYOUTS:
        us.set_row_value("sheet", name)
        assert SHEET_HELP[LAYOUTS.index(name)] in us.text
        pictures.add(tuple(us.get_cells_in_colour("radiation") + us.get_cells_in_colour("grey")))
    assert len(pictures) == len(LAYOUTS)


def test_all_of_the_cards_can_be_read_before_any_is_dealt():
    us = on_the_page().us
    us.select_row("cards")
    us.press("OK")
    assert "Captain: The next torpedo runs 5 steps." in us.text
    for card in range(len(CARDS)):
        assert us.title.startswith(get_card_name(card).upper())
        us.press("S")
    us.press("BACK")
    assert us.title == "OPERATION DRAGON"


def test_the_campaign_row_tells_which_slots_hold_progress_and_how_to_start():
    lines = ["winners: blue yellow blue", *Campaign().format_lines()[1:]]
    store = MemoryStore()
    store.write("campaign-2", "\n".join(["Sonardeck campaign, format 1", *lines]).encode())
    store.write("campaign-4", b"scribble")
    us = on_the_page(store).us
    us.select_row("campaign")
    assert "1: empty, 2: 3 of 7 3: empty, 4: unread E: choose a slot" in us.text
    us.set_row_value("campaign", "slot 2")
    us.select_row("mission")
    assert "Mission 4 of 7. To play it: BACK, OK, then TORPEDO." in us.text


@pytest.mark.parametrize(("keys", "defender"), [("OK", "yellow"), ("S OK", "blue")])
def test_lab_work_asks_for_our_side(keys, defender):
    seated = Mission(mission="dragon-3", our_side="attack")
    set_dragon_options(seated.them, mission="none")
    seated.them.press("SCENARIO")
    seated.them.set_row_value("mission", "dragon-3")
    seated.them.press("BACK")
    assert "WHICH SIDE? We DEFEND: Hide four labs" in seated.them.text
    seated.them.press(keys)
    assert seated.begin_game().game.setup.get_line("defender") == defender


def test_each_boat_can_bring_a_system_and_the_enemy_is_briefed_on_it():
    seated = Mission(**{"our_system": "kraken", "their_system": "minos"}).begin_game()
    assert [scenario.system.system_name for scenario in seated.game.setup.outfits] == [
        "KRAKEN",
        "MINOS",
    ]
    assert "They have KRAKEN" in seated.them.text
    dismiss_briefings(seated)
    seated.choose_starts("H8", "A1").fill_gauge(seated.them, "scenario")
    seated.them.press("SCENARIO OK OK")
    assert "Enemy: MINOS is up" in seated.us.text


def test_a_chart_with_its_own_system_refuses_another_and_says_so():
    seated = Mission(**{"our_system": "kaos"}).set_options({"chart": "echo"})
    us, table = seated.us, seated.table.hub.table
    assert "No KAOS: this chart has its own scenario system" in us.text
    us.press("SCENARIO")
    assert us.select_row("their_system") == "Fixed"
    us.press("E")
    assert "This chart has its own scenario system" in us.text
    refusal = table.lobby.set_option(table.crews[YELLOW], SYSTEM_OPTIONS[YELLOW], 1)
    assert refusal == "This chart has its own scenario system"
    table.lobby.set_option(table.crews[BLUE], CHART, 0)
    assert table.lobby.create_setup().outfits[BLUE].system.system_name == "KAOS"


def test_a_system_that_the_chart_cannot_take_can_be_left_behind():
    us = on_the_page(**{"our_system": "kaos"}).us
    us.set_row_value("mission", "dragon-7")
    assert us.select_row("our_system") == "KAOS"
    assert "E: leave it behind" in us.text
    us.press("E BACK")
    assert "KAOS" not in us.text


def test_the_armada_mission_shows_its_escorts_as_on():
    assert on_the_page(mission="dragon-2").us.select_row("armada") == "On"
