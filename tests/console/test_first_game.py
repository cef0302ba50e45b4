"""A newcomer's way from the lessons, through a first game, to its debrief."""

import pytest

from sonardeck import keys
from sonardeck.rules.cells import get_cell
from sonardeck.rules.sheets import TORPEDO
from sonardeck.table.seats import CAPTAIN
from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.table import Table
from tests.support.pupil import create_pupil
from tests.support.tables import SeatedTable, trace_outline

PRESS_S = 1 / 3


def test_the_captains_lesson_ends_in_a_game_in_turns_with_a_crew_of_bots():
    pupil = create_pupil()
    hub = pupil.table.hub.table
    hub.set_default_pace()
    pupil.start_lesson("captain").advance_until("Play a game now?")
    assert "in turns" in pupil.text
    pupil.press("OK")
    pupil.wait(4000)
    assert "Where do we start?" in pupil.text
    assert (hub.match.game.setup.pace, hub.crews[0].manned) == ("turns", 1 << CAPTAIN)


def test_with_others_in_the_lobby_the_offer_only_joins_them():
    pupil = create_pupil((2, 0))
    Player(pupil.table, pupil.table.boards[1]).press("OK")
    pupil.start_lesson("captain").advance_until("Join them for a game?").press("OK")
    pupil.wait(4000)
    assert pupil.title.startswith("LOBBY")
    assert pupil.select_row("radio") == "YOU"


def test_finished_lessons_outlast_a_power_cut_and_the_next_is_picked():
    pupil = create_pupil()
    pupil.board.store.write("lessons", b"Sonardeck lessons, format 1\nCaptain\n")
    pupil.start_lesson("engineer").advance_until("TRAINING")
    pupil.table.cut_power()
    pupil.table.restore_power()
    pupil.wait(1000)
    pupil.press("SONAR")
    assert [line.split()[-1] for line in pupil.lines[1:5]] == ["done", "min", "done", "min"]
    assert pupil.lines[2].startswith(">First Mate")


def test_a_tap_on_the_chart_works_in_a_lesson():
    pupil = create_pupil().start_lesson("captain").advance_until("Pick any sea cell")
    pupil.board.keys.press(keys.TOUCH + get_cell(0, 2))
    pupil.wait(100)
    assert "Start at A3" in pupil.text


@pytest.mark.parametrize(
    ("records", "pace", "chart"),
    [
        ([], "Turns", "Alpha-10"),
        (["turns", "real-time"], "Real-time", "Alpha"),
        (["real-time", "turns"], "Turns", "Alpha-10"),
    ],
)
def test_the_lobby_opens_in_turns_at_first_and_then_at_the_last_games_pace(records, pace, chart):
    table = Table((1, 0))
    for number, its_pace in enumerate(records, 1):
        table.store.write(f"game-{number:04}.game", f"chart: alpha\npace: {its_pace}\n".encode())
    table.hub.table.set_default_pace()
    table.run(1000)
    player = Player(table, table.boards[0])
    player.press("OK")
    assert (player.select_row("chart"), player.select_row("pace")) == (chart, pace)


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_each_player_traces_one_outline_and_securing_takes_about_20_s(players):
    seated = SeatedTable(players, 1).dive()
    seated.blue[0].press("SURFACE OK")
    began_ms, presses = seated.table.clock.now_ms(), [0] * players
    for _ in range(100):
        for number, player in enumerate(seated.blue):
            if player.title.startswith("SECURE"):
                player.press(player.lines[-1][len("Next: ")])
                presses[number] += 1
                break
        seated.wait(PRESS_S)
        if seated.orders.count("blue secure") == 4:
            break
    assert 17_000 < seated.table.clock.now_ms() - began_ms < 23_000
    assert all(12 <= count <= 16 for count in presses)


def test_a_trace_outlasts_a_pause_but_not_its_compartment():
    seated = SeatedTable(2, 1).dive()
    captain, radio = seated.blue
    captain.press("SURFACE OK")
    seated.wait(10.5)
    radio.press("E N N E S S E S S S W W MENU OK OK")
    assert "Next: West" in radio.lines
    radio.press("MENU")
    radio.set_row_value("radio", "bot")
    captain.press("MENU")
    captain.set_row_value("captain", "bot")
    radio.set_row_value("captain", "you")
    seated.wait(5)
    radio.press("BACK")
    assert (radio.title[:13], radio.lines[-1]) == ("SECURE 4 OF 4", "Next: East")
    trace_outline(radio)


def test_the_end_screen_points_to_the_debrief():
    seated = SeatedTable().set_options({"goal": "sudden-death"}).dive("H5", "K5")
    seated.game.boats[0].gauges[TORPEDO] = 3
    seated.table.hub.table.crews[0].changed = True
    seated.wait(0.1)
    blue = seated.blue[0]
    blue.press("TORPEDO E E E OK")
    assert blue.title.startswith("VICTORY")
    assert "Debrief: hold MENU" in blue.lines
    blue.press("EXPLAIN OK")
    assert "'sonardeck debrief'" in blue.text
    blue.press("BACK BACK")
    assert blue.title == "TO THE LOBBY?"
