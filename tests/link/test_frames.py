import zlib

from hypothesis import given, settings
from hypothesis import strategies as st

from sonardeck.link.frames import MAX_FRAME, VERSION, Framer
from tests.support.ports import LoopbackPort, encode_frame, send_message

seeded = settings(derandomize=True, deadline=None, database=None)
MESSAGES = st.binary(min_size=1, max_size=MAX_FRAME - 1) | st.integers(250, 520).map(b"x".__mul__)


def receive_all(wire):
    port = LoopbackPort()
    port.data, framer, messages = wire, Framer(port), []
    while (length := framer.receive()) or port.data:
        messages += [bytes(framer.incoming[1:length])] if length else []
    return messages, framer


def test_a_frame_is_cobs_of_version_message_and_crc32_between_zeros():
    crc = zlib.crc32(bytes([VERSION]) + b"a\0b").to_bytes(4, "little")
    assert encode_frame(b"a\0b") == b"\0\x03" + bytes([VERSION]) + b"a\x06b" + crc + b"\0"


@seeded
@given(MESSAGES, st.integers(1, 200))
def test_any_message_survives_short_writes_and_reads(message, max_bytes):
    framer = Framer(LoopbackPort(max_bytes))
    assert send_message(framer, message)
    for _ in range(2 * MAX_FRAME):
        framer.flush()
        if length := framer.receive():
            break
    assert framer.incoming[1:length] == message


def test_every_flipped_bit_or_lost_byte_is_detected():
    wire = encode_frame(b"blue\0move\0\0N")
    for offset in range(1, len(wire) - 1):
        assert receive_all(wire[:offset] + wire[offset + 1 :])[0] == []
        for bit in range(8):
            assert (
                receive_all(wire[:offset] + bytes([wire[offset] ^ 1 << bit]) + wire[offset + 1 :])[
                    0
                ]
                == []
            )


@seeded
@given(st.binary(max_size=400), st.integers(1, 30))
def test_noise_of_any_length_is_dropped_and_the_next_frame_is_read(noise, repeat_count):
    messages, framer = receive_all(noise * repeat_count + encode_frame(b"hello"))
    assert messages == [b"hello"]
    assert len(framer.incoming) == len(Framer(LoopbackPort()).incoming)


def test_continuous_noise_cannot_block_the_loop():
    port = LoopbackPort()
    port.data = b"\x55\0" * 5000
    assert Framer(port).receive() == 0
    assert len(port.data) > 9000


def test_another_version_is_noticed_and_not_read():
    messages, framer = receive_all(encode_frame(b"hello", VERSION + 1))
    assert (messages, framer.has_version_mismatch) == ([], True)


def test_a_full_queue_rejects_whole_frames():
    framer = Framer(LoopbackPort(chunk_size=0))
    assert [send_message(framer, b"x" * 500) for _ in range(3)] == [True, True, False]
