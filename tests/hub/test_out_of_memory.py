"""A game that a board's heap cannot hold is refused in the lobby, with the reason."""

from pathlib import Path

import pytest

from sonardeck import loading
from sonardeck.hub import table as hub_table
from sonardeck.table.snapshot import GAME, LOBBY
from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.table import Table
from tools import unix_port


@pytest.fixture
def player():
    table = Table((1, 0))
    table.run(500)
    player = Player(table, table.boards[0])
    player.press("OK")
    return player


def run_out_of_memory(*_arguments):
    raise MemoryError


@pytest.mark.parametrize(
    ("name", "stub"),
    [("has_free_heap", lambda required_bytes: False), ("Match", run_out_of_memory)],
)
def test_a_hub_goes_back_to_the_lobby_and_then_starts_a_game_that_fits(player, name, stub):
    table = player.table
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hub_table, name, stub)
        player.start_game()
    assert table.hub.table.phase == LOBBY
    assert "Too little memory for this game" in player.text
    assert not any("game" in name for name in table.store.files)
    player.start_game()
    assert table.hub.table.phase == GAME


def test_a_console_that_is_short_of_memory_does_not_get_ready(player, monkeypatch):
    monkeypatch.setattr("sonardeck.console.lobby.lobby.has_free_heap", lambda required_bytes: False)
    player.press("OK")
    assert "Too little memory here for this game" in player.text
    assert not player.board.console.state.seat.ready


def test_on_micropython_garbage_counts_as_free_and_live_objects_do_not(tmp_path):
    files = {"/loading.py": Path(loading.__file__).read_bytes()}
    script = (
        "from loading import has_free_heap\n"
        "kept = [bytes(1000) for _ in range(70)]\n"
        "print(has_free_heap(50_000), has_free_heap(5_000))\n"
        "kept.clear()\n"
        "print(has_free_heap(50_000))"
    )
    assert unix_port.run_script(files, script, tmp_path, 100_000).split() == [
        "False",
        "True",
        "True",
    ]
