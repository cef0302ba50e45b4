"""A console's commands across the sequence number's wraparound, and across a lost hub."""

import pytest

from sonardeck import keys
from sonardeck.link.poller import Poller
from sonardeck.link.responder import LINK_TIMEOUT_MS
from tests.support.tables import SeatedTable


def check_commands_across_wraparound():
    seated = SeatedTable(1, 0)
    player, seat = seated.blue[0], seated.table.hub.table.crews[0].seats[0]
    seat.sequence = 253
    seated.publish_state()
    seated.wait(1)  # a new page ignores keys at first
    states = []
    for key in (keys.OK, keys.BACK, keys.OK, keys.BACK):
        player.board.keys.press(key)
        seated.table.run(1000, 10_000)
        states.append((seat.sequence, seat.ready))
    assert states == [(254, True), (255, False), (0, True), (1, False)], "a command was lost"
    assert not player.board.busy


def test_each_command_is_executed_once_across_the_sequence_wraparound():
    check_commands_across_wraparound()


@pytest.mark.parametrize(
    "is_new",
    [
        lambda _poller, seat, sequence: sequence == seat.sequence + 1,
        lambda _poller, seat, sequence: sequence > seat.sequence,
    ],
    ids=["no mask", "ordered comparison"],
)
def test_the_wraparound_check_catches_a_planted_fault(monkeypatch, is_new):
    monkeypatch.setattr(Poller, "_is_next_sequence", is_new)
    with pytest.raises(AssertionError, match="a command was lost"):
        check_commands_across_wraparound()


def check_keys_are_dropped_with_the_hub(seated):
    table, board = seated.table, seated.blue[0].board
    console, orders_before = board.console, seated.orders[:]
    table.run(1000, 10_000)
    table.unplug(board, on_usb=True)
    for key in (keys.NORTH, keys.MENU):  # MENU is queued until the move is acknowledged
        board.keys.press(key)
        table.run(100)
    assert console.link.command
    table.run(LINK_TIMEOUT_MS, 10_000)
    assert not console.link.snapshot
    assert not console.state.navigation.menu, "a queued key was handled"
    table.plug(board, 0, 0)
    table.run(2000, 10_000)
    assert console.link.snapshot
    assert seated.orders == orders_before


def test_queued_keys_and_the_pending_command_are_dropped_when_the_hub_is_lost():
    check_keys_are_dropped_with_the_hub(SeatedTable().dive())


def test_the_queued_key_check_catches_a_queue_that_is_never_cleared():
    class UnclearableQueue(list):
        def clear(self):
            pass

    seated = SeatedTable().dive()
    seated.blue[0].board.console._key_queue = UnclearableQueue()
    with pytest.raises(AssertionError, match="a queued key was handled"):
        check_keys_are_dropped_with_the_hub(seated)
