"""What a Captain is shown of the boat, of the enemy's knowledge, and of the news."""

from contextlib import suppress
from pathlib import Path

import pytest

from sonardeck.console.ui import palette
from sonardeck.console.ui.layout import Layout
from sonardeck.console.ui.oled import COLUMNS
from sonardeck.rules import Game, Refused, parse_order
from sonardeck.rules.descriptions import describe_event
from sonardeck_sim.records.record import read_record
from tests.support.dragon import Mission
from tests.support.scenes import parse_cell
from tests.support.tables import SeatedTable

BOTS = {"mate": "bot", "engineer": "bot", "radio": "bot"}


def cross_symbols(seated, symbols):
    for name in symbols.split():
        seated.game.boats[0].breakdowns |= 1 << parse_order(f"blue mark {name}").args[0]
    seated.publish_state()


def test_station_shows_the_gauges_what_is_broken_and_how_to_mend_it():
    seated = SeatedTable().set_options(BOTS).dive()
    captain = seated.fill_gauges("torpedo")
    cross_symbols(seated, "W1 N4")
    assert "Torpedo broken: 1E 2W" in captain.lines
    captain.press("STATION")
    assert [" ".join(line.split()) for line in captain.lines[1:]] == [
        "Mine 0/3 Torpedo 3/3",
        "Drone 0/4 Sonar 0/3",
        "Silence 0/6",
        "Broken To mend it",
        "Mine+torpedo go 1E 2W",
        "Drone+sonar surface",
        "N E: steer STATION",
    ]
    captain.press("E")
    assert seated.orders[2] == "blue move E"
    captain.press("STATION")
    assert "We: East" in captain.lines


def test_a_request_is_confirmed_by_name_and_its_gauge_is_followed():
    seated = SeatedTable().set_options({**BOTS, "chart": "echo"}).dive("A1", "O15")
    captain = seated.blue[0]
    captain.press("TORPEDO")
    assert "Asked the First Mate for torpedo, now 0/3" in captain.text
    captain.press("S")
    seated.wait(3)
    assert "Asked for torpedo 1/3" in captain.lines


def test_mine_can_ask_for_a_second_mine_while_one_is_laid():
    seated = SeatedTable().set_options(BOTS).dive()
    seated.game.boats[0].mines.append(parse_cell("K8"))
    captain = seated.fill_gauges()
    captain.press("MINE S OK")
    assert "Asked the First Mate for mine" in captain.text
    assert seated.orders[2:] == []
    captain.press("MINE MINE OK")
    assert seated.orders[-1] == "blue detonate K8"


def test_only_open_headings_are_offered_and_those_that_do_damage_are_named():
    seated = SeatedTable().dive("A1")
    cross_symbols(seated, "S1 S2 S3 S4 S5")
    assert seated.blue[0].lines[-2:] == ["DAMAGE heading S", "S E: steer    SURFACE"]


def test_guided_shows_how_well_the_enemy_could_place_us():
    seated = SeatedTable().set_options({"pace": "turns"}).dive("A1", "J10")
    blue, yellow = seated.all
    blue.press("SURFACE OK")
    seated.wait(0.5)
    places = len(yellow.get_cells_in_colour("suspect"))
    assert 20 < places <= 25
    assert f"Enemy guess: 1 in {places}" in blue.lines
    assert blue.board.panel.pixels[223] == palette.FAINT_GREEN


def test_other_levels_of_help_do_not():
    captain = SeatedTable().set_options({"help": "plot"}).dive().blue[0]
    assert "Enemy guess" not in captain.text
    assert captain.board.panel.pixels[223] == palette.OFF


def test_the_crew_is_told_when_the_captain_has_to_end_the_turn():
    seated = SeatedTable(4, 1).set_options({"pace": "turns"}).dive("A1", "J10")
    captain, _, engineer, mate = seated.blue
    captain.press("S")
    mate.press("MINE")
    assert "Wait for the Engineer" in mate.lines
    engineer.press("OK")
    assert "Captain to end turn" in mate.lines
    assert engineer.lines[4:7] == ["Captain to end turn", "Out: green", "Mend green: go 2S 1E"]


def test_the_captain_is_offered_a_system_only_while_the_turn_has_one_left():
    seated = SeatedTable().set_options({**BOTS, "pace": "turns"}).dive("A1", "J10")
    captain = seated.blue[0]
    captain.press("S")
    seated.wait(2)
    assert "Our move is made" in captain.lines
    seated.fill_gauges("silence", "torpedo")
    assert "A system, or end turn" in captain.lines


@pytest.mark.parametrize(
    ("systems", "line"),
    [
        ("silence", "Ready: Silence"),
        ("mine torpedo", "Ready: Mine Torpedo"),
        ("torpedo drone silence", "Ready: Torp Drone Sil"),
        ("mine torpedo drone sonar", "Mine Torp Drone Sonar"),
        ("mine torpedo drone sonar silence", "Ready: all systems"),
    ],
)
def test_a_systems_name_is_shortened_only_for_want_of_room(systems, line):
    assert line in SeatedTable().dive().fill_gauges(*systems.split()).lines


def test_the_start_cursor_never_opens_on_an_island():
    captain = Mission(mission="dragon-5").begin_without_briefing().us
    captain.press("OK")
    assert captain.lines[-3:] == ["Start at I8", "NSEW: move cursor", "OK: Dive!"]


def test_news_says_whose_it_is_and_shows_its_age():
    seated = SeatedTable().dive()
    captain = seated.blue[0]
    assert "Both boats: dive!" in captain.lines
    seated.fill_gauges("mine", team=1).press("MINE E OK")
    assert "Enemy: mine dropped" in captain.lines
    seated.wait(12)
    seated.yellow[0].press("S")
    assert captain.lines[1:4] == ["Enemy: mine dropped", "              10s ago", "Enemy: South"]
    seated.wait(62)
    assert "Enemy: South   1m ago" in captain.lines
    seated.table.reboot(captain.board)
    seated.wait(1)
    assert "Enemy: South      old" in captain.lines


@pytest.mark.parametrize(
    "lines",
    [
        ["Enemy: torpedo A4.", "We took 2"],
        ["We: mine H10.", "Enemy took 1,", "We took 1"],
        ["Enemy: surfaced", "in sector 3"],
        ["Enemy: column H", "or sector 3"],
        ["We: 1 damage", "from breakdowns"],
        ["Our torpedo: broken!", "It leaks radiation"],
    ],
)
def test_news_breaks_between_phrases(lines):
    assert Layout().wrap_phrases(" ".join(lines)) == lines


def test_all_news_of_the_recorded_games_names_a_side_and_has_no_phrase_too_long_for_a_line():
    tests, told = Path(__file__).parents[1], set()
    for path in [*tests.glob("games/*.game"), *tests.glob("*/**/format-1/*.game")]:
        record = read_record(path)
        game = Game(record.setup)
        for _, order in record.orders:
            with suppress(Refused):  # some records show what is refused
                for event in game.play(order):
                    told.add((event.kind, str(describe_event(event, game.setup, 0))))
    assert len({kind for kind, _ in told}) > 30
    assert [text for _, text in told if max(map(len, Layout().split_phrases(text))) > COLUMNS] == []
    unowned = {kind for kind, text in told if not text.startswith(("We", "Our", "Enemy"))}
    assert unowned <= {"chain", "split", "over"}  # sequels, and the result
