"""The script of `make emulate` still fits the game. It runs here on the virtual table."""

import pytest

from sonardeck_sim.errors import CommandError
from tools.emulator.game import ScriptedGame
from tools.emulator.virtual import VirtualTable


@pytest.mark.parametrize("has_hub", [True, False])
def test_the_script_plays_to_the_end_and_its_record_replays(has_hub):
    messages = []
    game = ScriptedGame(VirtualTable(has_hub), messages.append)
    game.start_game()
    game.play_to_end()
    assert messages[-1].startswith("the record in flash replays")


def test_an_unfinished_game_fails_the_replay_check():
    game = ScriptedGame(VirtualTable(has_hub=True), print)
    game.start_game()
    with pytest.raises(CommandError, match="winner=None"):
        game.replay_record()


def test_missing_text_times_out():
    game = ScriptedGame(VirtualTable(has_hub=False), print)
    with pytest.raises(CommandError, match="expected 'VICTORY!'"):
        game.wait_for_text(0, "VICTORY!")
