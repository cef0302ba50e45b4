"""A game starts only when its players mean it to, and everyone is told who did what."""

import pytest

from sonardeck.table.snapshot import LOBBY
from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.table import Table
from tests.support.tables import SeatedTable


class FakeBrowser:
    def get_player_name(self, team, socket):
        return {(0, 0): "Ann", (0, 1): "{} <b>"}.get((team, socket), "")


def is_still_in_lobby(table):
    table.run(4000, 40_000)
    return table.hub.table.phase == LOBBY


def make_all_ready(seated):
    for player in seated.all:
        player.press("OK")
    return seated


def connect_new_player(seated, team=1, socket=3):
    player = Player(seated.table, seated.table.add_board())
    seated.table.plug(player.board, team, socket)
    seated.wait(0.5)
    return player


def create_finished_game(blue=2, yellow=1):
    seated = SeatedTable(blue, yellow).dive()
    seated.game.public.winner = 0
    seated.table.hub.table.on_crews_changed()
    seated.wait(0.1)
    return seated


def test_the_first_arrival_cannot_start_a_game_by_tapping_ok():
    table = Table((1, 1))
    table.run(1000)
    first = Player(table, table.boards[0])
    first.press("OK OK OK OK")
    assert is_still_in_lobby(table)
    assert "TORPEDO: start game" in first.lines


def test_the_last_unready_player_does_not_start_it_by_giving_up_a_station():
    seated = SeatedTable(2, 0)
    first, second = seated.all
    first.press("OK")
    second.set_row_value("radio", "bot")
    assert "Blue 2 gave Radio to a bot" in first.text
    assert first.title.startswith("LOBBY")
    assert is_still_in_lobby(seated.table)


def test_nobody_can_start_it_while_someone_is_not_ready():
    seated = SeatedTable(2, 2)
    seated.all[0].press("OK")
    assert "Wait for Blue 2 +2" in seated.all[0].lines
    for player in seated.all[:2]:
        player.press("TORPEDO")
        assert "Not everyone is ready" in player.text
    assert is_still_in_lobby(seated.table)


def test_the_countdown_is_seen_and_heard_on_every_console():
    seated = make_all_ready(SeatedTable())
    spectator = connect_new_player(seated)
    seated.all[0].press("MENU")
    tones = spectator.board.buzzer.change_count
    seated.all[1].press("TORPEDO")
    for left_s in (3, 2, 1):
        assert {player.title for player in (*seated.all, spectator)} == {f"STARTING IN {left_s}"}
        seated.wait(1)
    assert spectator.board.buzzer.change_count >= tones + 6
    assert "Where do we start?" in seated.all[0].lines


@pytest.mark.parametrize("key", ["STOP", "BACK"])
@pytest.mark.parametrize("who", ["Yellow 1", "Yellow 4"])
def test_anyone_can_stop_the_countdown(who, key):
    seated = make_all_ready(SeatedTable())
    stopper = seated.yellow[0] if who == "Yellow 1" else connect_new_player(seated)
    seated.blue[0].press("TORPEDO")
    stopper.press(key)
    assert f"{who} stopped the countdown" in seated.blue[0].text
    assert is_still_in_lobby(seated.table)


def test_a_disconnection_cancels_the_countdown_and_the_next_game_waits_for_that_player():
    seated = make_all_ready(SeatedTable())
    blue, yellow = seated.all
    blue.press("TORPEDO")
    seated.table.unplug(yellow.board)
    seated.wait(1)
    assert "Yellow 1 stopped the countdown" in blue.text
    assert is_still_in_lobby(seated.table)
    assert "Yellow Captain is away" in blue.text
    blue.start_game()
    assert blue.screen.id == "missing"
    blue.press("SCENARIO")
    assert "Where do we start?" in blue.lines


def get_stations(player):
    return player.board.console.state.seat.stations


def test_an_absent_captain_keeps_the_station_when_a_newcomer_joins_and_returns_in_the_countdown():
    seated = SeatedTable(1, 1)
    captain, enemy = seated.all
    newcomer = connect_new_player(seated, 0, 1)
    seated.table.unplug(captain.board, on_usb=True)
    seated.wait(3)
    newcomer.press("OK")
    assert [row.value_id for row in newcomer.screen.rows[:4]] == ["away"] * 3 + ["you"]
    newcomer.press("OK")
    enemy.press("OK TORPEDO")
    seated.table.plug(captain.board, 0, 0)
    enemy.wait_for_countdown()
    assert "Where do we start?" in captain.lines
    assert get_stations(captain) == 0b0111


def test_a_console_that_changes_teams_in_the_lobby_gives_up_its_old_stations():
    seated = SeatedTable(2, 1)
    stayer, mover, _ = seated.all
    seated.table.unplug(mover.board)
    seated.table.plug(mover.board, 1, 1)
    seated.wait(3)
    assert (get_stations(stayer), get_stations(mover)) == (0b1111, 0)


def test_a_player_who_takes_over_the_captain_is_shown_the_captains_page():
    seated = SeatedTable(2, 1).dive()
    captain, radio, _ = seated.all
    seated.table.unplug(captain.board)
    seated.wait(1)
    radio.press("STATION")
    assert radio.title.startswith("CAPTAIN")


@pytest.mark.parametrize(
    ("change", "expected_message"),
    [
        (lambda player: player.set_row_value("goal", "sudden-death"), "changed the set-up"),
        (lambda player: player.set_row_value("help", "paper"), "changed the set-up"),
        (lambda player: player.set_row_value("captain", "you"), "took Captain"),
        (lambda player: player.press("BACK"), "left"),
    ],
)
def test_any_change_clears_readiness_in_both_crews_and_says_who_made_it(change, expected_message):
    seated = SeatedTable(1, 2)
    blue = seated.blue[0]
    blue.press("OK")
    change(seated.yellow[1])
    assert blue.title.startswith("LOBBY")
    assert f"Yellow 2 {expected_message}" in blue.text
    seated.wait(4)
    assert expected_message not in blue.text


def test_no_single_key_takes_a_ready_players_station():
    seated = SeatedTable(2, 0)
    captain, other = seated.all
    late = connect_new_player(seated, 0)
    captain.press("OK E")
    assert "Press BACK first" in captain.text
    other.press("E")
    assert "The Captain must give it up first" in other.text
    late.press("OK")
    assert late.title == "JOIN?"
    seat = captain.board.console.state.seat
    assert (seat.stations, seat.ready) == (0b0111, True)
    late.press("OK")
    assert "Blue 4 joined" in captain.text


def test_everyone_is_told_by_name_who_paused_took_and_ended_what():
    seated = SeatedTable(2, 1).dive()
    ann, odd_name, enemy = seated.all
    for player in seated.all:
        player.board.console.state.browser = FakeBrowser()
    ann.press("MENU OK")
    seated.wait(5)
    assert "Ann paused the game" in enemy.text
    odd_name.press("MENU")
    assert odd_name.select_row("captain") == "Ann"
    odd_name.set_row_value("radio", "bot")
    assert "{} <b> gave Radio to a bot" in enemy.text
    enemy.press("OK")
    assert "Yellow 1 ended the pause" in ann.text
    ann.press("MENU")
    ann.select_row("end_game")
    ann.press("OK OK")
    assert "Ann ended the game" in enemy.text


def test_the_hubs_button_is_named_when_it_pauses():
    seated = SeatedTable().dive()
    seated.table.hub.table.toggle_pause()
    seated.wait(0.1)
    assert "The hub's button paused the game" in seated.all[0].text


def test_a_player_who_is_away_is_named_and_a_crewmate_can_take_over():
    seated = SeatedTable(2, 1).dive()
    ann, crewmate, enemy = seated.all
    for player in seated.all:
        player.board.console.state.browser = FakeBrowser()
    seated.table.unplug(ann.board)
    seated.wait(1)
    assert "Away: Ann (Blue Captain, Mate, Engineer)" in enemy.text
    crewmate.press("MENU")
    crewmate.set_row_value("captain", "you")
    crewmate.press("BACK SCENARIO")
    assert "gave the missing work to bots" in enemy.text


def test_a_rematch_names_who_is_awaited_and_an_absent_player_keeps_their_station():
    seated = create_finished_game()
    stayer, leaver, enemy = seated.all
    stayer.press("OK")
    enemy.press("OK")
    assert "Wait for Blue 2" in enemy.lines
    seated.table.unplug(leaver.board)
    seated.wait(1)
    enemy.press("OK")
    assert enemy.title == "STARTING IN 3"
    enemy.wait_for_countdown()
    assert stayer.screen.id == "missing"
    seated.table.plug(leaver.board, 0, 1)
    seated.wait(1)
    assert "Where do we start?" in stayer.lines
    assert (get_stations(stayer), get_stations(leaver)) == (0b0111, 0b1000)
