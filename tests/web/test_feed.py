"""The description of a screen in a console's feed, and taps on its rows."""

import json
from base64 import b64decode

from sonardeck_sim.virtual.feed import ConsoleFeed
from sonardeck_sim.virtual.row_tap import RowTap
from tests.support.tables import SeatedTable
from tests.support.unix_port import ROOT, run_micropython


def tap_row(player, screen_id, row_id):
    player.table.wait_until(RowTap(player.board, screen_id, row_id).step)
    player.table.settle()


def test_the_feed_and_a_row_tap_run_on_micropython():
    message = json.loads(run_micropython(ROOT / "tests/micropython/feed_messages.py"))
    [row] = [row for row in message["screen"]["rows"] if row["is_selected"]]
    assert (row["id"], row["label"], row["value"]) == ("help", "Our help", "Paper")
    assert "Our help" in message["text"][row["line"]]
    assert len(b64decode(message["leds"], validate=True)) == 3 * 256


def test_a_games_screen_has_its_news_prompt_and_keys():
    seated = SeatedTable().dive()
    seated.yellow[0].press("E")
    screen = ConsoleFeed().collect_changes(seated.blue[0].board)["screen"]
    assert (screen["title"], screen["badge"]) == ("CAPTAIN H8", "■■■■")
    assert [item["sentences"] for item in screen["news"] if item["id"] == "heading"] == [
        ["Enemy: East"]
    ]
    assert "Your move, Captain" in [item["text"] for item in screen["prompt"]]
    assert set(screen["keys"]) == set(seated.blue[0].offered_keys)


def test_a_tap_chooses_an_action_and_is_dropped_on_another_screen():
    seated = SeatedTable().dive()
    player = seated.blue[0]
    player.press("MENU")
    tap_row(player, "lobby", "captain")
    assert (player.selected_row.id, player.board.console.state.seat.stations) == ("pause", 0b1111)
    tap_row(player, "menu", "end_game")
    assert player.screen.id == "confirm_end_game"
