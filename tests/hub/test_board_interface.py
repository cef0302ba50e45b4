"""The hub's interface to its board's lamp, button and garbage collection."""

from sonardeck.table.options import PACE, get_option_value
from sonardeck_sim.virtual.table import Table
from tests.support.tables import SeatedTable


def test_has_console_follows_the_connections():
    table = Table((0, 0))
    table.run(500, 10_000)
    assert not table.hub.has_console
    table.plug(table.add_board(), 1, 3)
    table.wait_until(lambda: table.hub.has_console)


def test_the_button_is_ignored_in_the_lobby_and_the_default_pace_in_a_game():
    seated = SeatedTable(1, 0)
    table = seated.table.hub.table
    table.toggle_pause()
    assert not table.paused
    seated.begin_game()
    table.set_default_pace("turns")
    assert get_option_value(table.crews[0].options, PACE) == "real-time"


def test_it_collects_once_after_many_snapshots_and_never_while_a_stop_is_decided():
    table = Table((0, 0))
    hub = table.hub
    assert not hub.is_time_to_collect()
    for _ in range(50):
        hub.table.seating.mark_changed()
        table.tick()
    hub.table.stop_arbiter.callers.append(hub.table.crews[0].seats[0])
    assert not hub.is_time_to_collect()
    hub.table.stop_arbiter.callers.clear()
    assert hub.is_time_to_collect()
    assert not hub.is_time_to_collect()
