"""Conceding, the clocks and taking back a turn, by the consoles' keys."""

from pathlib import Path

import pytest

from sonardeck.rules import BLUE, DRAW, YELLOW, Game, Order
from sonardeck.table.snapshot import GAME, NO_CLOCK
from sonardeck_sim.records.players import Player
from sonardeck_sim.records.record import read_record
from sonardeck_sim.usb.follower import RecordFollower
from tests.micropython import club_game
from tests.support.tables import SeatedTable
from tests.support.unix_port import run_micropython

TICK_US = 20_000


def start_game(blue=1, yellow=0, **options):
    seated = SeatedTable(blue, yellow).set_options({"pace": "turns", "chart": "alpha", **options})
    return seated.dive()


def choose_from_menu(player, row_id):
    player.press("MENU")
    player.select_row(row_id)
    player.press("OK")


def list_menu_rows(player):
    player.press("MENU")
    row_ids = [row.id for row in player.screen.rows]
    player.press("MENU")
    return row_ids


def get_snapshot(player):
    return player.board.console.state.snapshot


def parse_stored_record(seated):
    return read_record(Path("hub.game"), seated.read_record().splitlines())


def wait_for_turn(seated, team):
    seated.table.wait_until(lambda: seated.game.public.to_play == team, 60_000, TICK_US)
    seated.wait(0.1)


def play_turn(seated, heading):
    """Move, make both marks, end the turn, and wait for the bots' turn to pass."""
    seated.blue[0].press(f"{heading} SILENCE OK OK")
    assert seated.orders[-1] == "blue end"
    wait_for_turn(seated, BLUE)


def take_back_turn(seated):
    choose_from_menu(seated.blue[0], "take_back")
    seated.blue[0].press("OK")
    seated.table.wait_until(lambda: seated.table.hub.table.phase == GAME)
    seated.wait(0.1)


def cut_power_and_resume(seated):
    seated.table.cut_power()
    seated.table.restore_power()
    seated.wait(1)
    seated.blue[0].press("OK")
    seated.table.wait_until(lambda: seated.table.hub.table.phase == GAME)
    seated.wait(0.1)


def test_only_the_captain_concedes_and_is_asked_first():
    seated = start_game(2, 1)
    captain, radio_operator = seated.blue
    assert "concede" not in list_menu_rows(radio_operator)
    radio_operator.board.console.state.commands.send_order("concede")
    choose_from_menu(captain, "concede")
    captain.press("BACK")
    assert seated.game.winner is None
    choose_from_menu(captain, "concede")
    captain.press("OK")
    seated.wait(0.5)
    assert seated.game.winner == YELLOW
    assert [player.screen.id for player in seated.all] == ["ending"] * 3
    assert "We conceded." in radio_operator.text
    assert "The enemy conceded." in seated.yellow[0].text
    assert parse_stored_record(seated).orders[-1][1] == Order(BLUE, "concede")


def test_a_captain_concedes_in_a_pause_before_either_boat_has_started():
    seated = SeatedTable().begin_game()
    seated.yellow[0].press("MENU OK")
    choose_from_menu(seated.yellow[0], "concede")
    seated.yellow[0].press("OK")
    seated.wait(0.5)
    assert seated.game.winner == BLUE
    assert all(player.screen.id == "ending" for player in seated.all)
    assert "enemy_cell" not in seated.blue[0].items


@pytest.mark.parametrize("order", [("timeout",), ("takeback", 1)])
def test_a_console_cannot_give_the_hubs_orders(order):
    seated = start_game()
    seated.blue[0].board.console.state.commands.send_order(*order)
    seated.wait(0.1)
    assert not any(order[0] in line for line in seated.orders)


def test_the_clocks_are_off_by_default():
    seated = start_game()
    snapshot = get_snapshot(seated.blue[0])
    assert (snapshot.turn_left_s, snapshot.game_left_s) == (NO_CLOCK, NO_CLOCK)


def test_bots_finish_a_turn_whose_clock_has_run_out_and_no_more():
    seated = start_game(1, 1, turn_clock="15")
    seated.blue[0].press("N")
    seated.table.run(13_000, TICK_US)
    assert seated.orders[-1] == "blue move N"
    assert f"{get_snapshot(seated.blue[0]).turn_left_s}s" in seated.blue[0].title
    seated.table.wait_until(lambda: "bots finish" in seated.blue[0].text, tick_us=TICK_US)
    assert "bots finish" not in seated.yellow[0].text
    wait_for_turn(seated, YELLOW)
    assert [line.split()[1] for line in seated.orders[-3:]] == ["charge", "mark", "end"]
    assert get_snapshot(seated.yellow[0]).turn_left_s == 15
    wait_for_turn(seated, BLUE)
    seated.table.run(5000, TICK_US)
    assert seated.orders[-1] == "yellow end"


def test_a_sonar_answer_has_its_own_time_and_costs_the_caller_none():
    seated = start_game(1, 1, turn_clock="15")
    captain = seated.fill_gauges("sonar")
    seated.table.run(2000, TICK_US)
    captain.press("N SILENCE OK SONAR OK")
    assert get_snapshot(captain).turn_left_s == 15
    seated.table.wait_until(lambda: "answer" in seated.orders[-1], 20_000, TICK_US)
    seated.wait(0.1)
    assert 10 < get_snapshot(captain).turn_left_s < 15
    assert seated.game.public.to_play == BLUE


@pytest.mark.parametrize(("damage", "winner"), [([0, 0], DRAW), ([2, 1], YELLOW)])
def test_the_game_clock_ends_the_game(damage, winner):
    seated = start_game(1, 1, pace="real-time", game_clock="5")
    seated.game.public.damage[:] = damage
    seated.table.hub.table.match.referee.elapsed_ms += 297_000
    seated.wait(1)
    assert "0:02" in seated.yellow[0].title
    seated.wait(3)
    assert (seated.game.winner, seated.orders[-1]) == (winner, "blue timeout")
    assert "Time is up" in seated.blue[0].text
    assert parse_stored_record(seated).setup.game_clock_minutes == 5


def test_the_clocks_stand_still_in_a_pause_and_an_absence_and_survive_a_power_cut():
    seated = start_game(1, 1, turn_clock="30", game_clock="5")
    blue, yellow = seated.all

    def get_seconds_left():
        return get_snapshot(blue).turn_left_s, get_snapshot(blue).game_left_s

    seated.table.run(9000, TICK_US)
    blue.press("MENU OK")
    turn_s, game_s = get_seconds_left()
    seated.table.run(3000, TICK_US)
    assert get_seconds_left() == (turn_s, game_s)
    cut_power_and_resume(seated)
    assert get_seconds_left() == (turn_s, game_s)
    assert (turn_s, game_s) == (21, 291)
    blue.press("OK")
    seated.table.run(5000, TICK_US)
    cut_power_and_resume(seated)
    assert 16 <= get_seconds_left()[0] <= 18
    blue.press("OK")
    seated.table.unplug(yellow.board)
    seated.table.wait_until(lambda: seated.table.hub.table.is_halted, tick_us=TICK_US)
    seated.wait(0.1)
    before = get_seconds_left()
    seated.table.run(3000, TICK_US)
    assert get_seconds_left() == before


def test_a_turn_is_taken_back_with_the_bots_reply_and_the_game_becomes_practice():
    seated = start_game()
    (player,) = seated.blue
    assert "take_back" not in list_menu_rows(player)
    play_turn(seated, "N")
    route, enemy_route = (list(boat.route) for boat in seated.game.boats)
    headings = list(get_snapshot(player).legs[-1].headings)
    play_turn(seated, "N")
    take_back_turn(seated)
    assert [boat.route for boat in seated.game.boats] == [route, enemy_route]
    assert get_snapshot(player).legs[-1].headings == headings
    assert get_snapshot(player).is_practice
    assert not get_snapshot(player).paused

    player.press("N")  # a slip in the middle of a turn
    take_back_turn(seated)
    assert seated.game.boats[BLUE].route == route
    take_back_turn(seated)
    assert seated.game.boats[BLUE].route == route[:1]

    play_turn(seated, "E")
    seated.wait(2)
    routes = [list(boat.route) for boat in seated.game.boats]
    cut_power_and_resume(seated)
    assert [boat.route for boat in seated.game.boats] == routes
    assert get_snapshot(player).is_practice

    choose_from_menu(player, "concede")
    player.press("OK")
    seated.wait(0.5)
    record = parse_stored_record(seated)
    game = Game(record.setup)
    for _, order in record.orders:
        game.play(order)
    assert [boat.route for boat in game.boats] == routes
    assert record.lineup.is_practice

    followed = []
    RecordFollower(lambda game, *_: followed.append(game)).add_text(
        seated.read_record().encode(), False
    )
    assert [boat.route for boat in followed[-1].boats] == routes


def test_a_takeback_restarts_the_turn_clock():
    seated = start_game(turn_clock="15")
    seated.blue[0].press("N")
    seated.table.run(8000, TICK_US)
    take_back_turn(seated)
    assert get_snapshot(seated.blue[0]).turn_left_s == 15


@pytest.mark.parametrize(("yellow", "pace"), [(1, "turns"), (0, "real-time")])
def test_no_takeback_against_people_or_in_real_time(yellow, pace):
    seated = start_game(1, yellow, pace=pace)
    seated.blue[0].press("N SILENCE OK")
    assert "take_back" not in list_menu_rows(seated.blue[0])
    seated.blue[0].board.console.state.commands.send("take_back")
    seated.wait(0.1)
    assert len(seated.game.boats[BLUE].route) == 2


def test_the_record_says_who_held_each_station_longest_across_a_power_cut():
    seated = start_game(bots="hard", help="plot")
    (player,) = seated.blue
    choose_from_menu(player, "engineer")  # to a bot
    player.press("MENU")
    seated.table.run(20_000, TICK_US)
    choose_from_menu(player, "engineer")  # and back
    seated.wait(2)
    cut_power_and_resume(seated)
    choose_from_menu(player, "concede")
    player.press("OK")
    seated.wait(0.5)
    assert "yellow-captain: bot hard" in seated.read_record()
    lineup = parse_stored_record(seated).lineup
    assert lineup.help_levels == {"blue": "plot"}
    assert lineup.players == dict.fromkeys(
        ["blue-engineer", "yellow-captain", "yellow-mate", "yellow-engineer", "yellow-radio"],
        Player.create_bot("hard"),
    )


def test_a_game_with_clocks_and_a_takeback_is_the_same_on_micropython():
    output = run_micropython(Path(club_game.__file__))
    assert output == club_game.play_game() + "\n"
    for text in ("turn-clock: 15", "blue takeback", "blue timeout", "# Held longest by blue 1 1"):
        assert text in output
