"""Slow lines, and valid frames with invalid content."""

from sonardeck.hub import Hub
from sonardeck.hub.gateway import Gateway
from sonardeck.link import messages as m
from sonardeck.link.frames import MAX_FRAME, SHORT_FRAME, Framer
from sonardeck.link.memory import MemoryHubPort
from sonardeck.link.responder import Responder
from sonardeck_sim.virtual.devices import Clock, MemoryStore
from tests.support.ports import LoopbackPort, encode_frame
from tests.support.tables import SeatedTable


class SlowPort(LoopbackPort):
    """A write-only port that accepts a few bytes at a time."""

    def read(self, buffer):
        return 0

    def select(self, socket):
        pass


def get_sent_kinds(port):
    listener, kinds = LoopbackPort(), set()
    listener.data = port.data
    framer = Framer(listener)
    for _ in range(200):
        if framer.receive():
            kinds.add(framer.incoming[m.KIND_OFFSET])
    assert framer.bad_frames == 0
    return kinds


def test_a_snapshot_survives_partial_writes():
    wire, usb, store = SlowPort(chunk_size=8), SlowPort(chunk_size=8), MemoryStore()
    hub = Hub((wire, MemoryHubPort()), store, Clock(), 0)
    gateway = Gateway(hub, store, usb)
    for _ in range(40):
        hub.step()
        gateway.step(0)
    assert m.SNAPSHOT in get_sent_kinds(wire)
    assert m.SNAPSHOT in get_sent_kinds(usb)


def test_a_frame_that_is_too_long_is_dropped_and_the_next_is_read():
    port = LoopbackPort()
    port.data = encode_frame(b"x" * (MAX_FRAME - 1)) + encode_frame(b"ok")
    framer = Framer(port, max_receive_bytes=SHORT_FRAME)
    assert [length for length in (framer.receive() for _ in range(5)) if length] == [3]
    assert framer.bad_frames == 1


def test_a_console_counts_a_malformed_snapshot_and_ignores_an_unknown_message():
    port = LoopbackPort()
    port.data = encode_frame(b"\x63new") + encode_frame(bytes((m.SNAPSHOT, 1, 0, 0, 1)) + b"junk")
    responder = Responder(port, token=1, board=1)
    responder.step(0)
    assert (responder.snapshot, responder.framer.bad_frames) == (None, 1)


def test_after_a_command_times_out_an_older_snapshot_is_ignored():
    """Its next command would get the same number, and so the first one's answer."""
    seated = SeatedTable().dive()
    table, blue = seated.table, seated.blue[0]
    link, line = blue.board.console.link, blue.board.port.cable.down
    frame = bytearray(MAX_FRAME)
    late = encode_frame(frame[1 : table.hub.pollers[0].write_snapshot(frame)])
    line.is_cut = True
    link.send(m.pack_command("pause", 1))
    table.run(2000, 10_000)
    line.in_transit.append((table.clock.true_us, late))
    table.run(50)
    assert link.snapshot is None
    line.is_cut = False
    table.wait_until(lambda: blue.title.startswith("CAPTAIN"))
