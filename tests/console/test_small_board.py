"""A Pico with ordinary .mpy files has no room for the lessons or the radio aid."""

import pytest

from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.table import Table


@pytest.mark.parametrize("presses", ["SONAR", "DRONE", "MENU OK", "MENU S S OK"])
def test_they_are_refused_with_the_reason(presses, monkeypatch):
    monkeypatch.setattr("sonardeck.console.ui.page.has_free_heap", lambda wanted_bytes: False)
    table = Table((1, 0))
    table.run(500)
    player = Player(table, table.boards[0])
    player.press(presses)
    assert "Too little memory for that" in player.text
