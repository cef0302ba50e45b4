"""The saved lobby, and things played alone beside other people's game."""

import json

import pytest

from sonardeck_sim.virtual.player import Player
from sonardeck_sim.web import shortcuts
from sonardeck_sim.web.live import LiveTable
from sonardeck_sim.web.storage.saved_lobby import MAX_AGE_S


def save_lobby(directory):
    live = LiveTable(directory, seed=1)
    player = Player(live.table, live.get_board("yellow-2"))
    player.press("OK")
    player.set_row_value("help", "paper")
    live.save()
    return directory / "phones/lobby.json"


def test_a_lobby_outlasts_a_restart_but_not_the_evening(tmp_path):
    file = save_lobby(tmp_path)
    live = LiveTable(tmp_path, pace="real-time")
    live.advance_time(100)
    rows = {row.id: row.value_id for row in live.get_board("yellow-2").content.rows}
    assert (rows["captain"], rows["help"], rows["pace"]) == ("you", "paper", "real-time")

    lobby = json.loads(file.read_text())
    file.write_text(json.dumps(lobby | {"saved_at": lobby["saved_at"] - MAX_AGE_S - 1}))
    assert not LiveTable(tmp_path).hub.get_stations("yellow-2")


@pytest.mark.parametrize("name", ["lobby.json", "owners.json"])
def test_a_damaged_file_is_reported_and_quarantined(tmp_path, name):
    (tmp_path / "phones").mkdir()
    (tmp_path / "phones" / name).write_text('{"format": 1,')
    [notice] = LiveTable(tmp_path).notices.list_for_host()
    assert f"kept aside as {name}.bad" in notice


def test_a_lesson_opens_at_a_spare_seat_while_a_guest_plays(tmp_path):
    live = LiveTable(tmp_path, seed=1)
    shortcuts.play_now(live, "turns", "easy", "all")
    live.owners.set_owner("blue-1", "a guest's phone")
    seat = shortcuts.open_training(live)
    live.advance_time(200)
    assert (seat, live.hub.is_showing_game) == ("blue-2", True)
    assert "captain" in [row.id for row in live.get_board(seat).content.rows]
