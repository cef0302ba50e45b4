import random

import pytest

from sonardeck import keys
from sonardeck.devices import STOP_HERTZ
from sonardeck.keys import STOP
from sonardeck.rules import Order
from sonardeck.rules.sheets import TORPEDO
from tests.support.tables import SeatedTable


@pytest.mark.parametrize("crews", [(4, 4), (1, 4)], ids=["equal crews", "one against four"])
def test_of_1000_simultaneous_stops_each_team_wins_about_half(crews):
    seated, rng = SeatedTable(*crews).dive(), random.Random(1)
    table, game = seated.table, seated.game
    for boat in game.boats:
        boat.mines.append(0)
    blue_wins = 0
    for _ in range(1000):
        table.run(rng.randrange(30, 50))
        # The last console of a crew of four is the First Mate, in another socket than a Captain.
        for player in (seated.blue[0], seated.yellow[-1]):
            player.board.keys.press(STOP)
        table.wait_until(lambda: game.public.stopping_team is not None, 200)
        blue_wins += game.public.stopping_team == 0
        table.run(20)
        # Past the hub, which would make them wait.
        game.play(Order(game.public.stopping_team, "resume"))
    assert 450 <= blue_wins <= 550


@pytest.mark.parametrize("lost", ["alarm", "snapshot"])
def test_either_the_alarm_or_the_snapshot_alone_sounds_a_stop(lost):
    seated = SeatedTable().dive()
    seated.game.boats[0].mines.append(0)
    seated.wait(2)
    poller = seated.table.hub.pollers[1]
    setattr(poller, "sound_alarm" if lost == "alarm" else "publish", lambda *_: None)
    seated.yellow[0].board.buzzer.tones.clear()
    seated.blue[0].board.keys.press(STOP)
    seated.table.run(1000)
    tones = [hertz for _, hertz in seated.yellow[0].board.buzzer.tones if hertz]
    assert tones == [STOP_HERTZ] * 2


def test_the_first_of_two_stops_that_are_clearly_apart_wins():
    for first in (0, 1):
        seated = SeatedTable().dive()
        for boat in seated.game.boats:
            boat.mines.append(0)
        for team in (first, 1 - first):
            seated.all[team].board.keys.press(STOP)
            seated.table.run(60)
        assert seated.game.public.stopping_team == first
        assert "The enemy called Stop!" in seated.all[1 - first].text


def test_the_alarm_does_not_wait_for_a_slow_enemy_console():
    seated = SeatedTable().dive()
    seated.game.boats[0].mines.append(0)
    seated.wait(2)
    seated.yellow[0].board.power_off()
    caller = seated.blue[0].board
    caller.keys.press(STOP)
    seated.table.wait_until(lambda: caller.console.state.sound.is_stop, 200)
    assert seated.game.public.stopping_team is None
    seated.table.wait_until(lambda: seated.game.public.stopping_team == 0, 200)


def test_a_systems_key_calls_stop_before_its_page_is_loaded():
    seated = SeatedTable().dive()
    seated.game.boats[0].gauges[TORPEDO] = seated.game.view(0).boxes[TORPEDO]
    captain = seated.blue[0]
    seated.table.hub.table.seating.mark_changed()
    seated.wait(2)
    captain.board.keys.press(keys.TORPEDO)
    seated.table.wait_until(lambda: seated.game.public.stopping_team == 0, 200)
    assert captain.board.console.state.navigation.dialog is None
    seated.table.settle()
    assert "Pick a lit target" in captain.text
