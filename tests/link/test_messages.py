import random

import pytest

from sonardeck.link.frames import MAX_FRAME
from sonardeck.link.messages import BODY_OFFSET, BadMessage
from sonardeck.link.packing import PackedEventCache, pack_snapshot
from sonardeck.link.unpacking import Unpacker
from sonardeck.rules.cells import members
from sonardeck_sim.virtual.scripted_player import step_players
from tests.support.tables import SeatedTable


@pytest.fixture(scope="module")
def bodies():
    """Blue's snapshots through a whole game."""
    seated, seen = SeatedTable(1, 1, seed=3).set_options({"chart": "echo"}), {}
    publisher = seated.table.hub.publishers[0]
    while "OK: rematch" not in seated.blue[0].lines:
        step_players(seated.table, seated.all, 6000)
        seen[bytes(pack_snapshot(publisher.build_snapshot()))] = None
    return list(seen)


def unpack_body(body):
    unpacker = Unpacker(0)
    unpacker.unpack(body)
    return unpacker.snapshot


def test_a_snapshot_is_brought_up_to_date_from_any_other(bodies):
    unpacker, event_cache = Unpacker(0), PackedEventCache()
    for body in bodies + random.Random(1).choices(bodies, k=1000):
        unpacker.unpack(body)
        assert pack_snapshot(unpacker.snapshot, event_cache) == body


def test_every_snapshot_of_a_game_reads_back(bodies):
    assert len(bodies) > 100
    for body in bodies:
        assert pack_snapshot(unpack_body(body)) == body


def test_cut_changed_or_random_bytes_are_refused_or_read_whole(bodies):
    rng, refused = random.Random(1), 0
    for _ in range(5000):
        body = bytearray(rng.choice(bodies))
        offset = rng.randrange(len(body))
        body[offset : offset + rng.choice((1, 1, 999))] = rng.randbytes(rng.choice((0, 1, 1, 40)))
        try:
            assert len(pack_snapshot(unpack_body(bytes(body)))) <= len(body) + 60
        except BadMessage:
            refused += 1
    assert 1000 < refused < 5000


def test_any_command_is_executed_or_refused_with_a_message():
    seated, rng = SeatedTable(2, 1).dive(), random.Random(2)
    hub, refusals = seated.table.hub, set()
    for _ in range(5000):
        team = rng.randrange(2)
        seat = rng.choice([seat for seat in hub.table.crews[team].seats if seat.is_present])
        command = bytes(rng.randrange(rng.choice((3, 20, 256))) for _ in range(6))
        hub.commands.handle_command(team, seat, command[: rng.choice((0, 1, 2, 2, 2, 3, 3, 4, 6))])
        refusals.add(str(seat.refusal))
        seated.table.tick()
    assert "The hub does not know that command" in refusals
    assert "" in refusals
    assert max(map(len, refusals)) < 60


def test_the_largest_snapshot_fits_a_frame():
    seated = SeatedTable(4, 1).set_options({"chart": "charlie"}).dive()
    snapshot = seated.table.hub.publishers[0].build_snapshot()
    for boat in seated.game.boats:
        boat.route = members(seated.game.setup.chart.cells)
    snapshot.enemy, snapshot.suspects, snapshot.notice = seated.game.boats[1], 1, "x" * 60
    for seat in snapshot.seats:
        seat.refusal = "x" * 60
    news_bytes = 150
    assert BODY_OFFSET + len(pack_snapshot(snapshot)) + news_bytes <= MAX_FRAME

    for seat in snapshot.seats:
        seat.refusal = "x" * 250
    body = pack_snapshot(snapshot)
    assert BODY_OFFSET + len(body) <= MAX_FRAME
    assert {seat.refusal for seat in unpack_body(bytes(body)).seats} == {"x" * 60}
