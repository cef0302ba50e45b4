"""A hub on a computer's USB, with the computer's consoles in its empty sockets."""

import pytest

from sonardeck.hub.saves.tail import FORMAT, MAGIC, append_crc
from sonardeck.seeded_random import SeededRandom
from sonardeck.table.snapshot import DATA_MISMATCH
from sonardeck_sim.usb import status
from sonardeck_sim.usb.virtual import Computer, HubCable
from sonardeck_sim.virtual.devices import FailingStore
from sonardeck_sim.virtual.scripted_player import ScriptedPlayer
from sonardeck_sim.virtual.table import Table
from tests.support.screen_waits import wait_for_text
from tests.support.tables import SeatedTable


class Guest(ScriptedPlayer):
    def press(self, legends):
        for legend in legends.split():
            super().press(legend)
            self.table.wait_until(lambda: not self.board.busy)
            self.table.run(60)


class RealHubTable(SeatedTable):
    def begin_game(self):
        super().begin_game().wait(0.2)  # the guests get the snapshot a little later
        return self


def create_table_with_guest(store=None):
    """Yellow is on the hub's wire, and Blue is one of the computer's consoles."""
    seated = RealHubTable(0, 1, store=store)
    seated.computer = Computer(Table((1, 0)))
    seated.cable = HubCable(seated.table, seated.computer)
    guest = Guest(seated.table, seated.computer.table.boards[0], SeededRandom(7))
    seated.wait(1)
    wait_for_text(guest, "OK: join")
    guest.press("OK")
    seated.blue.append(guest)
    seated.all.insert(0, guest)
    return seated


def end_game(seated):
    seated.table.hub.table.return_to_lobby()
    seated.table.hub.table.on_crews_changed()
    seated.wait(2)


def test_the_computer_follows_a_whole_game_and_has_its_record_as_it_ends():
    game = create_table_with_guest().dive()
    assert game.computer.table.hub is None
    game.wait(2)
    game.blue[0].press("N")
    game.table.run(100)
    assert game.computer.orders == game.orders  # long before the hub has saved it
    game.play_to_end()
    game.wait(0.3)
    assert game.computer.records == [game.read_record().encode()]
    assert game.computer.orders == game.orders


def test_without_the_computer_its_seat_is_missing_until_it_is_back():
    game = create_table_with_guest().dive()
    blue, yellow = game.all
    game.cable.is_plugged = False
    wait_for_text(blue, "Listening for the hub")
    game.table.wait_until(lambda: game.table.hub.table.is_halted)
    (gone,) = status.describe_ports(game.computer.usb, game.computer.lines, {})
    assert "The hub has gone in the middle of a game" in gone.warning
    game.cable.is_plugged = True
    wait_for_text(blue, "Your move, Captain")
    wait_for_text(yellow, "Your move, Captain")
    game.wait(1)
    assert game.computer.orders == game.orders


def test_a_new_guest_in_the_lobby_does_not_inherit_an_absent_guests_stations():
    game = create_table_with_guest()
    virtual_table, seats = game.computer.table, game.table.hub.table.crews[0].seats
    game.table.unplug(game.yellow[0].board)  # each virtual table numbers its boards from 1
    stations = seats[0].stations
    virtual_table.unplug(virtual_table.boards[0])
    game.wait(4)
    virtual_table.plug(virtual_table.add_board(), 0, 1)
    game.wait(2)
    assert stations
    assert [(seat.is_present, seat.stations) for seat in seats[:2]] == [
        (False, stations),
        (True, 0),
    ]


def test_games_that_ended_while_the_computer_was_disconnected_are_each_copied_once():
    game = create_table_with_guest().dive()
    end_game(game)
    game.cable.is_plugged = False
    game.wait(3)
    assert game.computer.table.hub, "with no game on, the computer referees again"
    game.all.pop(0), game.blue.pop()
    for _ in range(2):
        game.dive()
        end_game(game)
    for _ in range(2):
        game.cable.is_plugged = True
        game.wait(2)
        game.cable.is_plugged = False
        game.wait(1)
    store = game.table.store
    assert game.computer.records == [store.read(f"game-000{n}.game") for n in (1, 2, 3)]


def test_a_hub_is_registered_at_its_first_connection():
    game = create_table_with_guest()
    game.cable.is_plugged = False
    game.wait(3)
    game.all.pop(0), game.blue.pop()
    for _ in range(2):
        end_game(game.dive())
    game.cable.is_plugged = True
    game.wait(2)
    assert len(game.computer.records) == 2


def test_a_save_that_was_never_resumed_does_not_block_later_games():
    store = FailingStore()
    store.files = {"game-0001.game": b"# From newer firmware\n"}
    store.files["game-0001.tail"] = append_crc(bytearray(MAGIC + bytes((FORMAT + 1, 0))))
    game = create_table_with_guest(store).dive()
    end_game(game)
    assert game.computer.records == [store.read("game-0002.game")]  # the first is still secret


def test_a_hub_whose_store_cannot_be_read_still_takes_guests():
    store = FailingStore()
    store.failing = store.ALL_METHODS
    game = create_table_with_guest(store).dive()
    store.failing = ()
    end_game(game)
    assert game.computer.records == [store.read("game-0001.game")]


def test_a_record_is_not_treated_as_complete_while_the_hub_cannot_write():
    store = FailingStore()
    game = create_table_with_guest(store).dive()
    game.wait(2)
    store.failing = store.WRITE_METHODS
    game.blue[0].press("N")
    end_game(game)
    assert game.computer.records == []
    store.failing = ()
    game.wait(3)
    assert game.computer.records[0].splitlines()[-2].endswith(b" blue move N")


def test_a_record_that_the_hub_could_not_begin_is_copied_from_its_first_line():
    store = FailingStore()
    game = create_table_with_guest(store).dive()
    end_game(game)
    store.failing = store.WRITE_METHODS
    game.dive().wait(3)
    store.failing = ()
    end_game(game)
    assert game.computer.records[-1] == store.read("game-0002.game")


def test_a_console_plugged_into_a_guests_socket_replaces_the_guest():
    game = create_table_with_guest().dive()
    board = game.table.add_board()
    board.number = 99
    game.table.plug(board, 0, 0)
    wait_for_text(ScriptedPlayer(game.table, board, SeededRandom(1)), "Your move, Captain")
    game.wait(1)
    assert game.computer.usb.is_taken((0, 0))
    assert game.blue[0].board.console.link.snapshot is None


def test_a_new_console_gets_no_default_team_while_the_hubs_game_is_unreadable():
    game = create_table_with_guest().dive()
    game.wait(1)
    for snapshot in game.computer.usb.link.snapshots:
        snapshot.phase = DATA_MISMATCH  # as when `sim` was not given the hub's charts
    board = game.computer.table.add_board()
    game.computer.plug_console(board)
    game.wait(0.3)
    assert game.computer.usb.seating.get_team(board.number) is None


def test_a_hub_does_not_interrupt_a_game_at_the_computer():
    local = SeatedTable(1, 0).dive()
    computer, hub_table = Computer(local.table), Table((0, 0))
    hub_table.clock.true_us = local.table.clock.true_us
    HubCable(hub_table, computer)
    hub_table.run(1000)
    (waiting,) = status.describe_ports(computer.usb, computer.lines, {})
    assert waiting.text == "This hub becomes the referee when no game is on here."
    local.table.hub.table.return_to_lobby()
    hub_table.run(1000)
    assert computer.usb.has_real_hub


@pytest.mark.parametrize("message", [b"\x02", b"\x05\x00", b"\x02\x08" + bytes(11), b"\x63abc"])
def test_a_malformed_message_changes_nothing(message):
    game = create_table_with_guest()
    game.computer.usb.link._send_message(message[0], message[1:])
    game.wait(0.5)
    seats = [seat for crew in game.table.hub.table.crews for seat in crew.seats]
    assert sum(seat.is_present for seat in seats) == 2
