"""Tests through the player's interface: keys, LEDs, pixels and sound."""

from random import Random

import pytest

from sonardeck.console.uboat import books
from sonardeck.console.uboat.campaign import Campaign
from sonardeck.console.uboat.envelope import pack_order
from sonardeck.console.uboat.sea import WATERLINE
from sonardeck.console.uboat.storage import FILE
from sonardeck.console.ui import palette
from sonardeck.console.ui.layout import wrap_text
from sonardeck.console.ui.oled import COLUMNS
from sonardeck.keys import LEGENDS
from sonardeck.ticks import PERIOD_MS
from sonardeck.uboat import narration, tables
from sonardeck.uboat.events import Event
from sonardeck.uboat.tables import HONOURS, TYPE_VIIC
from sonardeck_sim.uboat.logbook import export_log_books
from sonardeck_sim.virtual.player import Player
from tests.support.commander import Commander
from tests.support.scripted import parse_order

SEED = 2  # its dice begin 5 2 6 3


def resume_patrol(*orders, options=0, **arguments):
    campaign = Campaign()
    campaign.seed, campaign.options = SEED, options
    campaign.orders = bytes(pack_order(parse_order(text)) for text in orders)
    commander = Commander(files={FILE: campaign.pack()}, **arguments)
    commander.press_and_skip("OK")
    return commander


def list_lit_rows(commander, colour):
    return sorted({index // 16 for index in commander.get_lit_pixels(colour)})


def test_a_campaign_of_ten_patrols_is_won_by_key_presses():
    commander = Commander(seed=1)
    tonnages = []
    for patrol in range(1, 11):
        assert commander.select_row("sail") == str(patrol)
        commander.press("OK")
        commander.sail_on_the_minute()
        commander.follow_hints()
        assert commander.title == f"HOME FROM PATROL {patrol}"
        tonnages.append(int(commander.lines[4].split()[1].replace(",", "")))
        commander.press("OK")
    assert commander.title == "CAMPAIGN WON!"
    assert f"Sunk in all: {sum(tonnages):,} t" in commander.text

    commander.cut_power()
    assert commander.select_row("sail") == "11"
    commander.activate_row("best_campaigns")
    assert f"1 10 won {sum(tonnages):,} t" in commander.text
    commander.press("BACK")
    commander.activate_row("log_book")
    for patrol in range(10, 0, -1):
        assert f"Patrol {patrol} came home Sunk {tonnages[patrol - 1]:,} t" in commander.text
        commander.press("E")
    table = export_log_books(commander.files).files["uboat-log.csv"].decode().splitlines()
    assert [int(row.split(",")[2]) for row in table[1:]] == tonnages


def test_the_helm_gives_each_moves_risk_and_the_panel_the_stores():
    commander = resume_patrol()
    assert "TURN 1/20 0 t Torp 10 Batt 6+3" in commander.text
    assert "stay 17% S: to periscope 0% SURFACE: go home 17%" in commander.text
    assert list_lit_rows(commander, palette.WHITE) == [5, 6]
    commander.press_and_skip("S BACK S")
    assert list_lit_rows(commander, palette.WHITE) == [10, 11]
    lights = (palette.GREEN, palette.RED, palette.ORANGE)
    assert [len(commander.get_lit_pixels(colour)) for colour in lights] == [4, 3, 10]


def test_a_shot_is_offered_with_its_odds_and_only_the_torpedo_key_fires():
    commander = resume_patrol("move down", "identify 2")
    assert "TORPEDO: fire Hits 50%, risk 13% BACK: hold, risk 0%" in commander.text
    commander.press_and_skip("OK")
    assert "Fire, or hold fire" in commander.text
    commander.press_and_skip("TORPEDO")
    assert "Torp 9" in commander.text
    assert 6 in list_lit_rows(commander, palette.RED)  # the destroyer
    commander.press_and_skip("SURFACE")
    assert "Shake off the destroyer" in commander.text


def test_east_and_west_pick_among_ships_and_salvos():
    commander = resume_patrol("move down", "identify 2", "pass", "move right", options=TYPE_VIIC)
    commander.press_and_skip("OK")
    assert commander.get_cells_in_colour("pin") == ["C3", "D3"]
    commander.press("W")
    assert "TORPEDO: fire both Hits 50%, risk 25%" in commander.text
    assert commander.get_cells_in_colour("pin") == ["C3", "D3", "F3", "G3"]
    commander.press_and_skip("TORPEDO")
    assert "Torp 12" in commander.text


@pytest.mark.parametrize("start_ms", [0, PERIOD_MS - 2400])
def test_a_roll_is_animated_with_sound_and_advances_automatically(start_ms):
    commander = resume_patrol("move down", start_ms=start_ms)
    commander.board.buzzer.tones.clear()
    commander.press("OK")
    start_us, pictures, texts = commander.table.clock.true_us, set(), []
    while commander.is_animating:
        if "Rolling" in commander.text:
            pictures.add(commander.board.panel.pixels)
            ships = [
                index
                for index in commander.get_lit_pixels(palette.ORANGE)
                if index < 16 * WATERLINE
            ]
            assert not ships  # the picture does not reveal the result
        texts.append(commander.text)
        commander.wait(50)
    assert len(pictures) >= 6
    assert len({hertz for _, hertz in commander.board.buzzer.tones}) >= 6
    assert "A ship on 2-6 Die: 5 A ship of 5,000 t." in texts[-1]
    assert 2 < (commander.table.clock.true_us - start_us) / 1e6 < 4
    assert "TORPEDO: fire" in commander.text


@pytest.mark.parametrize(("interval_ms", "dropped_count"), [(200, 3), (600, 1)])
def test_after_an_animation_ok_is_dropped_for_800_ms_and_then_counts(interval_ms, dropped_count):
    commander = resume_patrol("move down", "pass")
    commander.press("S")
    while commander.is_animating:
        commander.tap("OK")
        commander.wait(interval_ms)
    screen = commander.lines[1:]
    for _ in range(dropped_count):
        commander.tap("OK")
        commander.wait(interval_ms)
        assert commander.lines == ["Key ignored: too soon", *screen]
    commander.tap("OK")
    commander.wait(50)
    assert commander.lines[1:] != screen


def test_an_ok_just_after_the_last_event_ends_by_itself_gives_no_order():
    commander = resume_patrol("move down", "pass")
    commander.press("S")
    while commander.is_animating:
        commander.wait(50)
    commander.tap("OK")
    commander.wait(800)
    assert commander.title.startswith("TURN 3/")
    assert not commander.is_animating


def test_the_honours_are_listed_and_the_top_three_are_said_to_need_big_ships():
    commander = Commander()
    commander.select_row("big_ships")
    assert "Top 3 honours need it" in commander.lines
    commander.activate_row("honours")
    assert "War Badge 0 t Iron Cross 2 7,000 t" in commander.text
    commander.press("E")
    assert "31,000 t + Swords 37,000 t + Diamonds 43,000 t These top three need" in commander.text
    without_big_ships = 6 * (tables.COLUMNS - 1)
    assert tables.get_honour(without_big_ships) == HONOURS[-4]
    for rank, name in enumerate(HONOURS[1:], 1):
        min_tonnage = tables.get_min_tonnage(rank)
        assert tables.get_honour(min_tonnage) == name != tables.get_honour(min_tonnage - 1)


def test_certain_death_needs_the_stop_key_and_ends_the_campaign():
    commander = resume_patrol("move down", "pass", "move down", *["stay"] * 7)
    assert "stay LOST" in commander.text
    commander.press_and_skip("OK OK")
    assert "CERTAIN DEATH The power would run out" in commander.text
    commander.press_and_skip("BACK")
    assert commander.title.startswith("TURN 10/")
    commander.press_and_skip("OK STOP")
    assert "LOST AT SEA The power ran out" in commander.text
    commander.press_and_skip("OK")
    assert commander.title == "CAMPAIGN OVER"
    commander.press_and_skip("OK")
    assert "Campaign 2" in commander.text
    assert commander.select_row("sail") == "1"


def test_a_power_cut_at_any_moment_of_a_roll_gives_the_same_roll():
    undisturbed = resume_patrol("move down", "identify 2")
    undisturbed.press_and_skip("TORPEDO")
    for delay_ms in (0, 500, 1500, 9000):
        commander = resume_patrol("move down", "identify 2")
        commander.tap("TORPEDO")
        commander.table.run(delay_ms, 25_000)
        commander.cut_power()
        commander.activate_row("resume_patrol")
        assert "Torpedo away!" in commander.text
        commander.wait(15_000)
        assert (commander.text, commander.save) == (undisturbed.text, undisturbed.save)


def test_options_are_chosen_before_a_campaign_and_a_new_one_needs_stop():
    commander = Commander()
    commander.activate_row("type_viic")
    commander.cut_power()
    commander.press("OK OK")
    assert "Torp 14" in commander.text
    commander.press_and_skip("SURFACE OK OK")
    with pytest.raises(LookupError):
        commander.select_row("type_viic")
    commander.activate_row("new_campaign")
    commander.press("OK")
    assert commander.title == "NEW CAMPAIGN?"
    commander.press("STOP")
    assert "Campaign 2" in commander.text
    assert commander.select_row("type_viic") == "on"


def test_the_menu_opens_the_game_but_not_for_a_crew_in_play():
    commander = Commander()
    commander.press("BACK OK MENU")
    commander.activate_row("uboat")
    assert commander.title == "U-BOAT SOLITAIRE"
    commander.press("BACK START TORPEDO MENU")
    assert "Pause" in commander.text
    with pytest.raises(LookupError):
        commander.select_row("uboat")


def test_a_seated_player_is_called_back_when_captain_sonar_starts():
    commander = Commander()
    table = commander.table
    table.plug(table.add_board(), 1, 0)
    table.run(1200, 4000)
    other = Player(table, table.boards[1])
    other.press("OK")
    commander.press("BACK OK OK MENU")
    commander.activate_row("uboat")
    commander.press("OK OK")
    assert commander.title.startswith("TURN 1/")
    other.start_game()
    assert commander.title.startswith("CAPTAIN")


def test_every_text_fits_the_oled():
    assert all(len(wrap_text(text)) <= 6 for _, text in books.GUIDE)
    assert all(len(wrap_text(name)) <= 3 for name in HONOURS)
    outcomes = [str(narration.describe_event(Event(kind, 20))) for kind in narration._OUTCOMES]
    assert all(len(wrap_text(outcome)) <= 2 for outcome in outcomes)
    assert all(len(question) <= COLUMNS for question, _ in narration._ROLLS.values())


def test_keys_pressed_at_random_finish_patrols_and_never_overflow_a_line():
    commander, rng = Commander(), Random(2)
    state = commander.board.console.state
    legends = [*LEGENDS, "OK", "OK", "OK", "OK", "S", "TORPEDO"]
    for _ in range(2500):
        commander.tap(rng.choice(legends) if state.navigation.menu else "TORPEDO")
        commander.table.run(400, 200_000)
        lines = commander.board.console.oled.lines
        assert len(lines) <= 8
        assert all(len(line.lstrip("\x01\x02\x03")) <= COLUMNS for line in lines)
    assert len(export_log_books(commander.files).files) > 5
