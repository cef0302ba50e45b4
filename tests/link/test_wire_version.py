"""Boards with one protocol version must understand each other, so its encoding may not change."""

import hashlib

from sonardeck.i18n import msg
from sonardeck.link import messages
from sonardeck.link.frames import VERSION, Framer
from sonardeck.link.memory import MemoryHubPort
from sonardeck.link.packing import KINDS, pack_snapshot
from sonardeck.rules import Game
from sonardeck.table.snapshot import GAME, MAX_NEWS, Announcement, Leg, Snapshot
from sonardeck_sim.records.record import read_record
from sonardeck_sim.records.saves import read_save_lines
from tests.support.format_1 import FROZEN_DIRECTORY, SAVES

# When the test fails, raise VERSION in link/frames.py and put the new version's digest here.
DIGESTS = {6: "ff8a142a9508e291"}


def encode_frame():
    port = MemoryHubPort()
    framer, received = Framer(port.connect_console()), bytearray(32)
    framer.outgoing[1:4] = b"a\0b"
    framer.send(4)
    return received[: port.read(received)]


def pack_all_commands():
    return [messages.pack_command(name) for name in sorted(messages.COMMANDS)]


def create_filled_snapshot():
    """Return a snapshot whose adjacent fields all differ, so that a swap is detected."""
    snapshot = Snapshot(0)
    snapshot.phase, snapshot.edition, snapshot.help, snapshot.paused = GAME, 0x1234, 2, False
    snapshot.options = bytearray(range(len(snapshot.options)))
    snapshot.crews, snapshot.ready, snapshot.missing = [4, 3], [2, 1], [5, 6]
    snapshot.notice = msg("{name} took {damage}", name="Benoît", damage=2)
    snapshot.campaign = b"campaign"
    snapshot.game_number, snapshot.stop_left_s, snapshot.requested_system, snapshot.pin = 7, 8, 4, 9
    snapshot.events_heard, snapshot.suspects, snapshot.minefield = 10, 11, 12
    snapshot.paused_by, snapshot.awaited_players, snapshot.countdown_s = 9, 17, 3
    snapshot.announcement = Announcement(18, 4, 5, 2)
    snapshot.exposure_count, snapshot.headings_heard = 19, bytes((3, 4))
    snapshot.turn_left_s, snapshot.game_left_s, snapshot.can_take_back = 20, 321, True
    snapshot.calls_page = b"calls"
    snapshot.legs = [Leg(13, [0, 1]), Leg(14, [2, 3])]
    for socket, seat in enumerate(snapshot.seats):
        seat.token, seat.stations, seat.sequence, seat.refusal = 0x10203, 15, 16, "no"
        seat.is_present, seat.needs_admission, seat.ready = socket != 0, socket == 1, socket == 2
    return snapshot


def iter_packed_messages(save):
    path = FROZEN_DIRECTORY / f"{save}.tail"
    record, snapshot = read_record(path, read_save_lines(path)), create_filled_snapshot()
    game = Game(record.setup)
    snapshot.view = game.view(0)
    for _, order in record.orders:
        snapshot.news = (snapshot.news + game.play(order))[-MAX_NEWS:]
        snapshot.clue = snapshot.news[0] if snapshot.news else None
        yield messages.pack_order(order)
        yield pack_snapshot(snapshot)


def test_the_encoding_is_the_one_that_its_version_stands_for():
    layout = sorted(item for item in vars(messages).items() if isinstance(item[1], int))
    samples = [repr((layout, KINDS)).encode(), encode_frame(), *pack_all_commands()]
    for save in SAVES:
        samples += iter_packed_messages(save)
    assert hashlib.sha256(b"".join(samples)).hexdigest()[:16] == DIGESTS[VERSION]
