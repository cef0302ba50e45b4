"""What a player has on the screen survives a pause, a pulled cable and an open menu."""

import pytest

from sonardeck import keys
from sonardeck.link.messages import pack_command
from sonardeck.rules.sheets import SONAR
from tests.support.scenes import parse_cell
from tests.support.tables import SeatedTable


@pytest.fixture
def radio():
    return SeatedTable(2, 0).set_options({"help": "paper"}).dive().blue[1]


def get_overlay(radio):
    snapshot = radio.board.console.state.snapshot
    return [(leg.head, leg.headings) for leg in snapshot.legs], snapshot.pin


def place_overlay(radio, name):
    radio.board.keys.press(keys.TOUCH + parse_cell(name))
    radio.table.settle()


def ask_sonar(seated):
    seated.game.boats[1].gauges[SONAR] = seated.game.view(1).boxes[SONAR]
    seated.table.hub.table.on_crews_changed()
    seated.wait(0.05)
    seated.yellow[0].press("SONAR OK")


@pytest.mark.parametrize("fault", ["cable", "console reboot", "hub reboot"])
def test_the_heard_line_survives(fault):
    seated = SeatedTable(2, 1).dive()
    table, radio = seated.table, seated.blue[1]
    for heading in "EES":
        seated.yellow[0].press(heading + " SILENCE OK")
    seated.wait(2)
    assert "Heard: E E S" in radio.lines
    if fault == "cable":
        table.unplug(radio.board, on_usb=True)
        seated.wait(2)
        table.plug(radio.board, 0, 1)
    elif fault == "console reboot":
        table.reboot(radio.board)
    else:
        table.boot_hub()
        seated.wait(1)
        radio.press("OK OK")
    seated.wait(1)
    assert "Heard: E E S" in radio.lines


def test_undo_at_the_charts_edge_leaves_the_overlay_and_the_pin_where_they_were(radio):
    radio.press("N " * 7 + "OK")
    before = get_overlay(radio)
    assert radio.title.startswith("RADIO H1")
    radio.press("N N SILENCE E")
    radio.press("BACK BACK BACK BACK")
    assert get_overlay(radio) == before


def test_undo_after_a_slide_moves_no_other_point(radio):
    radio.press("S SILENCE E E")
    place_overlay(radio, "B5")
    radio.press("BACK")
    assert radio.title.startswith("RADIO A5")
    radio.press("BACK")
    assert get_overlay(radio)[0][-1] == (parse_cell("A5"), [])  # its head stays on the chart
    radio.press("BACK BACK")
    assert get_overlay(radio)[0] == [(parse_cell("H8"), [])]
    radio.board.console.link.send(pack_command("undo"))
    radio.table.settle()
    assert "There is nothing to undo" in radio.text


@pytest.mark.parametrize("interruption", ["pause", "cable"])
def test_the_start_cursor_stays_where_it_was(interruption):
    seated = SeatedTable().begin_game()
    blue, yellow = seated.all
    blue.press("N N W")
    if interruption == "pause":
        blue.press("MENU OK OK")
    else:
        seated.table.unplug(yellow.board)
        seated.wait(1)
        assert blue.title == "MISSING"
        seated.table.plug(yellow.board, 1, 0)
        seated.wait(1)
    assert "Start at G6" in blue.text


def test_a_pause_keeps_a_half_chosen_answer():
    seated = SeatedTable().dive()
    ask_sonar(seated)
    blue = seated.blue[0]
    blue.press("S E E")
    chosen = blue.lines[4:6]
    blue.press("MENU OK")
    assert blue.title == "PAUSED"
    blue.press("OK")
    assert blue.lines[4:6] == chosen


@pytest.mark.parametrize("row", [None, "settings", "end_game", "explain"])
def test_nothing_that_is_open_hides_a_sonar_question(row):
    seated = SeatedTable().dive()
    blue = seated.blue[0]
    blue.press("MENU")
    if row:
        blue.select_row(row)
        blue.press("OK")
    ask_sonar(seated)
    assert blue.title.startswith("ANSWER SONAR")


def test_an_open_menu_says_that_a_mark_is_owed():
    captain, _, _, mate = SeatedTable(4, 0).dive().blue
    mate.press("MENU")
    captain.press("N")
    assert "BACK: your crew waits" in mate.lines
