"""A hub whose two UARTs are wired straight to one console each."""

from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.table import Table


def list_occupied_sockets(table):
    return [[seat.is_present for seat in crew.seats] for crew in table.hub.table.crews]


def test_each_console_has_one_seat_through_a_reboot_and_both_reach_the_lobby():
    table = Table((1, 1), has_multiplexers=False)
    table.run(600)
    table.reboot(table.boards[1])
    for _ in range(40):
        table.run(30)
        assert list_occupied_sockets(table) == [[True, False, False, False]] * 2
    for board in table.boards:
        player = Player(table, board)
        player.press("OK")
        assert "LOBBY" in player.text
        assert board.console.link.framer.bad_frames == 0
