"""Slow work does not delay the polls."""

import pytest

from sonardeck import keys
from sonardeck.console.ui import palette
from sonardeck.hub.saves.autosaver import BATCH_MS
from sonardeck.link import messages as m
from sonardeck.link.frames import Framer
from sonardeck.link.memory import MemoryHubPort
from sonardeck.link.responder import Responder
from tests.support.tables import SeatedTable


def create_polled_responder(now_ms):
    hub = MemoryHubPort()
    responder, framer = Responder(hub.connect_console(), 1, 1), Framer(hub)

    def poll(now_ms):
        framer.outgoing[m.KIND_OFFSET], framer.outgoing[m.SOCKET_OFFSET] = m.POLL, m.ANY_SOCKET
        framer.send(m.POLL_LENGTH)
        responder.step(now_ms)

    poll(now_ms)
    return responder, poll


def test_a_console_has_time_just_after_a_poll_or_once_the_next_is_long_overdue():
    responder, _ = create_polled_responder(1000)
    free = [now_ms for now_ms in range(1000, 1033) if responder.has_time(now_ms)]
    assert free == [1000, 1001, 1030, 1031, 1032]


def test_deferred_work_is_not_starved():
    responder, poll = create_polled_responder(1000)
    free = []
    for now_ms in range(1000, 1080, 6):
        poll(now_ms)
        free += [now_ms] * responder.has_time(now_ms + 3)
    assert free == [1030, 1066]


def test_a_reply_that_races_a_snapshot_causes_no_resend():
    seated = SeatedTable(4, 4).dive()
    sent = []
    seated.table.ports[0].on_send = lambda data: len(data) > 40 and sent.append(data)
    seated.blue[0].press("N")
    assert len(sent) == 1


def test_a_hub_that_is_always_late_still_finds_a_new_console():
    table = SeatedTable(3, 0).dive().table
    table.plug(board := table.add_board(), 0, 3)
    table.wait_until(lambda: board.console.state.link.snapshot, 600, tick_us=40_000)


def test_a_save_comes_within_two_seconds_whichever_station_is_awaited():
    def measure_save_delay_ms(moving_crews):
        seated = SeatedTable(4, 4).dive()
        seated.wait(3)
        table, before = seated.table, dict(seated.table.store.files)
        start_us = table.clock.true_us
        for crew in (seated.blue, seated.yellow)[:moving_crews]:
            crew[0].press("E")  # its Captain must now wait for the marks
        table.wait_until(lambda: table.store.files != before)
        return (table.clock.true_us - start_us) // 1000

    assert BATCH_MS <= measure_save_delay_ms(2) < BATCH_MS + 100
    assert BATCH_MS <= measure_save_delay_ms(1) < BATCH_MS + 100 < 2000


def test_a_key_that_goes_to_the_hub_lights_an_led_until_it_is_answered():
    seated = SeatedTable(1, 0).dive()
    table, board = seated.table, seated.blue[0].board
    before = board.panel.pixels[15]
    hub, table.hub = table.hub, None
    board.keys.press(keys.STOP)
    table.run(4)
    assert board.panel.pixels[15] == palette.WHITE != before
    table.hub = hub
    table.settle()
    assert board.panel.pixels[15] == before


def test_the_keys_light_comes_before_the_page_that_is_slow_to_load():
    seated = SeatedTable(1, 0).dive()
    board, frames = seated.blue[0].board, []
    show = board.panel.show

    def record_frame(pixels, colours):
        frames.append(
            (pixels[15] == palette.WHITE, board.console.state.navigation.menu is not None)
        )
        return show(pixels, colours)

    board.panel.show = record_frame
    board.keys.press(keys.MENU)
    seated.table.run(4)
    assert frames[:2] == [(True, False), (False, True)]


def stall_console(table, board, duration_ms):
    """Suspend the console for `duration_ms`, while its received bytes are buffered."""
    console, board.console = board.console, None
    table.run(duration_ms)
    board.console = console
    table.run(600)


@pytest.mark.parametrize("stall_ms", [1400, 3000], ids=["loading a mission", "disconnected"])
def test_a_console_that_is_silent_in_the_lobby_keeps_its_stations(stall_ms):
    seated = SeatedTable(2, 0)
    board = seated.blue[1].board
    stations = board.console.state.seat.stations
    stall_console(seated.table, board, stall_ms)
    assert board.console.state.seat.stations == stations != 0


def test_a_timed_out_console_reconnects_without_rebuilding_the_setup():
    seated = SeatedTable(2, 0).dive()
    table, board = seated.table, seated.blue[1].board
    link = board.console.state.link
    setup, console, board.console = link.snapshot.setup, board.console, None
    table.wait_until(lambda: seated.blue[0].title == "MISSING", 1000)
    board.console = console
    table.wait_until(lambda: not link.snapshot)
    table.wait_until(lambda: link.snapshot)
    assert link.snapshot.setup is setup
