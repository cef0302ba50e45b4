"""No LED flashes more than three times in a second, whatever the page shows and the player taps."""

import pytest

from sonardeck import keys
from sonardeck.console.uboat.playback import Playback
from sonardeck.console.ui.sound import STOP
from tests.support.commander import Commander
from tests.support.tables import SeatedTable

MAX_CHANGES_PER_SECOND = 6  # A flash is two changes. Here any change of colour counts.
KEY_LIGHT = 15  # It answers each key, so it is as fast as the player.


class ChangeLog:
    """Records when each LED changes in the frames that the firmware sends to its panel."""

    def __init__(self, player):
        self.times_ms = [[] for _ in range(256)]
        panel, clock, show = player.board.panel, player.table.clock, player.board.panel.show

        def record_frame(pixels, palette):
            for led, (old, new) in enumerate(zip(panel.pixels, pixels)):
                if old != new and led != KEY_LIGHT:
                    self.times_ms[led].append(clock.true_us // 1000)
            return show(pixels, palette)

        panel.show = record_frame

    def get_peak_rate(self):
        """Return the most changes of one LED within any second."""
        return max(
            sum(start <= time < start + 1000 for time in times)
            for times in set(map(tuple, self.times_ms))
            for start in times
        )


def test_blinking_flashes_twice_a_second():
    player = SeatedTable().begin_game().blue[0]  # The cursor blinks.
    log = ChangeLog(player)
    player.table.run(3000, 4000)
    assert log.get_peak_rate() == 4


@pytest.mark.parametrize("interval_ms", [110, 260, 300, 340, 400])
def test_keys_that_restart_the_blinking_do_not_speed_it_up(interval_ms):
    player = SeatedTable().begin_game().blue[0]
    player.tap(0)  # At the edge, N does not move the cursor.
    player.table.run(1000, 4000)
    log = ChangeLog(player)
    for _ in range(8):
        player.board.keys.press(keys.NORTH)
        player.table.run(interval_ms, 4000)
    player.table.run(1000, 4000)
    assert log.get_peak_rate() <= MAX_CHANGES_PER_SECOND


@pytest.mark.parametrize("interval_ms", [130, 270, 330, 450, 640, 750, 900])
def test_stop_after_stop_over_a_blinking_page(interval_ms):
    player = SeatedTable().begin_game().blue[0]
    log = ChangeLog(player)
    for _ in range(6):
        player.board.console.state.sound.play(STOP)
        player.table.run(interval_ms, 4000)
    player.table.run(1500, 4000)
    assert log.get_peak_rate() <= MAX_CHANGES_PER_SECOND


def test_u_boats_dice_hits_and_sinkings():
    commander = Commander(seed=5)
    log, kinds = ChangeLog(commander), set()
    for _ in range(200):
        if {"sunk", "damaged", "torpedo"} <= kinds:
            break
        if commander.title.startswith("TURN"):
            commander.press("DRONE")
        commander.wait(500)
        commander.press("OK")
        while isinstance(page := commander.board.console.page.page, Playback):
            kinds.add(page._event.kind)
            commander.table.tick(25_000)
        commander.wait(1000)
    assert {"sunk", "damaged", "torpedo"} <= kinds
    assert log.get_peak_rate() <= MAX_CHANGES_PER_SECOND
