"""A console keeps its steps short, so that the OLED's text delays neither keys nor frames."""

import pytest

from sonardeck import keys
from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.table import Table


@pytest.fixture
def player():
    table = Table((1, 0))
    table.run(500)
    return Player(table, table.boards[0])


def test_a_slow_description_is_laid_out_in_a_later_step(player):
    console, clock, old_screen = player.board.console, player.table.clock, player.screen
    describe_screen = console.page.describe_screen

    def describe_slowly():
        clock.true_us += 5000
        return describe_screen()

    console.page.describe_screen = describe_slowly
    console.redraw()
    console.update_displays()  # the panel
    console.update_displays()
    assert player.screen is old_screen
    assert console.is_busy
    console.update_displays()
    assert player.screen is not old_screen


def test_the_text_waits_for_a_frame_that_a_busy_panel_has_refused(player):
    player.press("OK")
    player.table.run(500)
    old_row_id = player.selected_row.id
    player.board.panel.show = lambda *_: False
    player.board.keys.press(keys.SOUTH)
    player.table.run(8)
    assert player.selected_row.id == old_row_id
    del player.board.panel.show
    player.table.settle()
    assert player.selected_row.id != old_row_id
