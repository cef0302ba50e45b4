"""Consoles on a computer's USB, beside its own virtual ones. The lines are virtual, and slow."""

import pytest

from sonardeck.rules import YELLOW
from sonardeck.seeded_random import SeededRandom
from sonardeck_sim.usb import status
from sonardeck_sim.usb.virtual import Computer
from sonardeck_sim.virtual.scripted_player import ScriptedPlayer
from sonardeck_sim.virtual.table import Table
from sonardeck_sim.virtual.wires import Noise
from tests.support.screen_waits import wait_for_text
from tests.support.tables import SeatedTable


def plug_in(computer):
    board = computer.table.add_board()
    computer.plug_console(board)
    computer.table.run(600)
    return ScriptedPlayer(computer.table, board, SeededRandom(board.number))


def get_status_lines(computer):
    return [
        str(port_status.text)
        for port_status in status.describe_ports(computer.usb, computer.lines, {})
    ]


@pytest.fixture
def game():
    """Blue is a console on USB, and Yellow one of the computer's own."""
    seated = SeatedTable(0, 1)
    seated.computer = Computer(seated.table)
    player = plug_in(seated.computer)
    player.press("OK")
    seated.blue.append(player)
    seated.all.append(player)
    return seated.dive()


def test_a_console_is_seated_at_once_and_the_host_can_change_its_team():
    computer = Computer(SeatedTable(1, 0).table)
    first, second = plug_in(computer), plug_in(computer)
    wait_for_text(first, "BLUE 4")
    wait_for_text(second, "BLUE 3")
    computer.usb.seating.assign_team(first.board.number, YELLOW)
    wait_for_text(first, "YELLOW 4")
    assert get_status_lines(computer) == ["This console is Yellow 4.", "This console is Blue 3."]


def test_a_console_waits_while_its_team_is_full():
    computer = Computer(SeatedTable(4, 0).table)
    player = plug_in(computer)
    assert get_status_lines(computer) == ["This console waits for a free seat on Blue."]
    computer.table.unplug(computer.table.find_board(0, 1))
    wait_for_text(player, "BLUE 2")


def test_a_new_console_is_shown_nothing_of_a_game_until_the_host_picks_its_team(game):
    player = plug_in(game.computer)
    game.wait(2)
    assert player.board.console.link.framer.good_frames == 0
    assert "waits for the host to pick its team" in get_status_lines(game.computer)[-1]
    game.computer.usb.seating.assign_team(player.board.number, YELLOW)
    wait_for_text(player, "YELLOW 4")


def test_a_console_that_the_host_moves_in_a_game_must_be_admitted(game):
    game.computer.usb.seating.assign_team(game.blue[0].board.number, YELLOW)
    wait_for_text(game.blue[0], "was with the other team")


@pytest.mark.parametrize("has_own_supply", [False, True])
def test_an_unplugged_console_is_missed_and_comes_back_to_its_stations(game, has_own_supply):
    blue, yellow = game.all[::-1]
    game.computer.unplug_console(blue.board, has_own_supply)
    game.table.wait_until(lambda: game.table.hub.table.is_halted)
    game.computer.plug_console(blue.board)
    wait_for_text(blue, "Your move, Captain")
    blue.press("N")
    assert game.orders[-1] == "blue move N"
    wait_for_text(yellow, "Your move, Captain")


def test_a_whole_game_on_a_noisy_line_handles_each_command_once(game):
    blue, sent, handled = game.blue[0], [], []
    cable = blue.board.port.cable
    cable.down.noise, cable.up.noise = Noise(1500, SeededRandom(1)), Noise(300, SeededRandom(2))
    link, commands = blue.board.console.link, game.table.hub.commands
    send, handle_command = link.send, commands.handle_command
    link.send = lambda command: (sent.append(command), send(command))
    commands.handle_command = lambda team, seat, command: (
        seat.is_guest and handled.append(command),
        handle_command(team, seat, command),
    )
    game.play_to_end()
    assert len(sent) > 30
    assert handled == sent
    assert min(sum(line.noise.faults.values()) for line in (cable.down, cable.up)) > 10


def test_a_console_rejoins_when_the_computers_hub_restarts(game):
    game.wait(2)
    game.table.boot_hub()
    wait_for_text(game.blue[0], "OK: resume it")


def test_an_error_in_the_hub_over_a_guests_order_restarts_the_hub(game):
    crashes = []
    game.table.on_crash = lambda board, error: crashes.append((board, type(error)))
    game.wait(2)
    game.table.hub.table.match.play = None
    game.blue[0].press("N")
    wait_for_text(game.blue[0], "GO ON?")
    assert crashes == [(None, TypeError)]


def test_an_unused_virtual_console_gives_up_its_socket():
    """The web table starts with all eight plugged in."""
    table = Table()
    table.run(1000, 10_000)
    computer = Computer(table)
    computer.usb.seating._has_player = lambda location: location == (0, 3)
    plug_in(computer)
    assert computer.usb.is_taken((0, 2))
