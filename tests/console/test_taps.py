"""Second taps on a key, and taps on the panel in a browser."""

import pytest

from sonardeck import keys
from sonardeck.console.ui import palette
from tests.support.aid_session import create_operator
from tests.support.dragon import Mission
from tests.support.scenes import parse_cell
from tests.support.tables import SeatedTable


def tap_twice(seated, player, key, apart_s=0.25):
    seated.wait(2.1)
    for _ in range(2):
        player.board.keys.press(key)
        seated.wait(apart_s)


@pytest.mark.parametrize(("apart_s", "last_order"), [(0.25, "blue mark S1"), (0.5, "blue end")])
def test_the_engineers_ok_ends_the_turn_only_if_it_is_pressed_again_on_purpose(apart_s, last_order):
    seated = SeatedTable().set_options({"pace": "turns"}).dive("A1", "J10")
    seated.blue[0].press("S MINE")
    tap_twice(seated, seated.blue[0], keys.OK, apart_s)
    assert seated.orders[-1] == last_order


def test_a_second_tap_on_a_gauge_does_not_call_that_system():
    seated = SeatedTable(4, 1).dive()
    captain, _, engineer, mate = seated.blue
    seated.game.boats[0].gauges[keys.SONAR - keys.MINE] = 2
    captain.press("N")
    engineer.press("OK")
    tap_twice(seated, mate, keys.SONAR)
    assert seated.orders[-1] == "blue charge sonar"
    assert mate.screen.id == "mate"


def test_back_twice_at_the_end_sends_nobody_to_the_lobby():
    seated = SeatedTable().set_options({"goal": "sudden-death"}).dive("A1", "A4")
    blue = seated.fill_gauges("torpedo")
    blue.press("TORPEDO S S S OK OK")
    tap_twice(seated, blue, keys.BACK)
    assert (blue.screen.id, seated.yellow[0].screen.id) == ("ending", "ending")


def test_a_dropped_tap_is_shown_for_a_moment_and_does_not_extend_the_guard():
    seated = SeatedTable().dive()
    player = seated.blue[0]
    tap_twice(seated, player, keys.MENU)
    assert (player.screen.id, player.title) == ("menu", "Key ignored: too soon")
    player.board.keys.press(keys.MENU)
    seated.wait(0.1)
    assert player.title.startswith("CAPTAIN")
    tap_twice(seated, player, keys.MENU)
    seated.wait(0.6)
    assert player.title == "MENU"


def test_a_key_that_a_new_page_ignores_is_shown():
    seated = SeatedTable().set_options({"goal": "sudden-death"}).dive("A1", "A4")
    seated.fill_gauges("torpedo").press("TORPEDO S S S OK")
    seated.yellow[0].board.keys.press(keys.OK)
    seated.wait(0.1)
    assert seated.yellow[0].title == "Key ignored: too soon"


def test_each_quick_undo_and_redo_counts_in_the_radio_aid():
    operator = create_operator().open_aid().start_tracking("Alpha")
    operator.press("N E E S S")
    aid = operator.board.console.page.aid
    for key, undone_count in ((keys.BACK, 4), (keys.OK, 0)):
        for _ in range(4):
            operator.board.keys.press(key)
            operator.table.run(200, 10_000)
        assert len(aid.undone) == undone_count


def test_quick_taps_all_count_where_they_only_move_a_cursor():
    seated = SeatedTable().begin_game()
    tap_twice(seated, seated.blue[0], keys.EAST, 0.1)
    assert "Start at J8" in seated.blue[0].text


def test_a_cursor_that_is_moved_while_it_is_dark_shows_at_once():
    seated = SeatedTable().begin_game()
    captain = seated.blue[0]
    seated.table.wait_until(lambda: captain.get_lit_pixels(palette.CURSOR))
    seated.table.wait_until(lambda: not captain.get_lit_pixels(palette.CURSOR))
    captain.board.keys.press(keys.EAST)
    seated.table.run(12)
    assert captain.get_lit_pixels(palette.CURSOR) == [parse_cell("I8")]


def test_a_tap_moves_each_cursor_and_gives_no_order():
    seated = SeatedTable().begin_game()
    player = seated.blue[0]
    player.tap(parse_cell("A1"))
    player.tap(255)  # no cell of the chart
    assert "Start at A1" in player.lines
    for seated_player in seated.all:
        seated_player.press("OK")
    seated.fill_gauges("torpedo", "drone", "silence")
    for key, pixel, words in (
        ("TORPEDO", "B3", "Fire at B3"),
        ("DRONE", "N14", "Are they in sector 9?"),
        ("SILENCE", "A4", "South 3, to A4"),
    ):
        player.press(key)
        player.tap(parse_cell(pixel))
        assert words in player.lines
        player.press("BACK")
    assert seated.orders[2:] == ["blue stop", "blue resume"]
    player.press("E MINE")
    player.tap(parse_cell("N9"))
    assert ">E3 red" in player.lines
    player.press("OK STATION STATION STATION")
    player.tap(parse_cell("C5"))
    assert player.title.startswith("RADIO C5")


def test_a_tap_places_an_escort():
    mission = Mission(mission="dragon-2").begin_without_briefing()
    mission.us.tap(parse_cell("B2"))
    assert "Helicopter at B2" in mission.us.lines
