"""Turns a port's stream of bytes into checked frames, and back, without allocating.

On the wire a frame is 0, then COBS(version, message, CRC-32), then 0. The leading 0 terminates any
preceding noise, as when the multiplexer switches sockets in the middle of a byte.
"""

from array import array

from ..native import micropython, ptr8, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..devices import Port

VERSION = 6
MAX_FRAME = 1100  # room for the largest snapshot: two routes that fill the chart
SHORT_FRAME = 32  # room for any reply of a console
_CRC_BYTES = 4
_STUFFING_BYTES = 6
_CHUNK_BYTES = 128
_CHUNKS_PER_CALL = 4  # so that continuous noise cannot block the loop

# Indexes into `_progress`: the position in the chunk, and in the partial frame.
_READ, _FILLED, _RECEIVED, _CAPACITY = 0, 1, 2, 3


def _compute_crc_entry(value: int) -> int:
    for _ in range(8):
        value = value >> 1 ^ (0xEDB88320 if value & 1 else 0)
    return value


# binascii.crc32 is equivalent, but on a Pico most of its results allocate a big integer.
_CRC_TABLE = array("I", (_compute_crc_entry(value) for value in range(256)))


class Framer:
    """Build a message in `outgoing` and send it; receive one and read it in `incoming`.

    In both, byte 0 is the protocol's version, and lengths count it.
    """

    def __init__(
        self, port: "Port", max_send_bytes: int = MAX_FRAME, max_receive_bytes: int = MAX_FRAME
    ) -> None:
        """The limits are the maximum frame length in each direction."""
        self.outgoing = bytearray(max_send_bytes + _CRC_BYTES)
        self.incoming = bytearray(max_receive_bytes + _CRC_BYTES + _STUFFING_BYTES)
        self.version = VERSION
        self.good_frames = 0
        self.bad_frames = 0
        self.has_version_mismatch = False  # in the last frame with a valid CRC
        self._port = port
        self._queue = bytearray(max_send_bytes + _CRC_BYTES + _STUFFING_BYTES + 64)
        self.queued_bytes = 0  # the bytes in the queue, with those that `flush` has already sent
        self._sent_bytes = 0
        self._chunk = bytearray(_CHUNK_BYTES)
        self._progress = array("i", (0, 0, 0, len(self.incoming)))

    @property
    def has_partial_frame(self) -> bool:
        """Whether a frame has been partly received."""
        return self._progress[_RECEIVED] > 0

    def send(self, length: int) -> bool:
        """Queue the first `length` bytes of `outgoing`. Return False if the queue is full."""
        if self.queued_bytes + length + _CRC_BYTES + length // 254 + 4 > len(self._queue):
            return False
        self.outgoing[0] = self.version
        _write_crc(self.outgoing, length, _CRC_TABLE)
        self.queued_bytes = _encode_cobs(
            self.outgoing, length + _CRC_BYTES, self._queue, self.queued_bytes
        )
        self.flush()
        return True

    def flush(self) -> None:
        if self.queued_bytes:
            self._sent_bytes += self._port.write(self._queue, self._sent_bytes, self.queued_bytes)
            if self._sent_bytes == self.queued_bytes:
                self._sent_bytes = self.queued_bytes = 0

    def receive(self) -> int:
        """Return the length of the next valid frame, or 0 if none has arrived yet."""
        progress, chunks_left = self._progress, _CHUNKS_PER_CALL
        while True:
            if progress[_READ] == progress[_FILLED]:
                length = self._port.read(self._chunk) if chunks_left else 0
                if not length:
                    return 0
                chunks_left -= 1
                progress[_READ], progress[_FILLED] = 0, length
            length = _copy_until_delimiter(self._chunk, progress, self.incoming)
            length = self._decode_frame(length) if length else 0
            if length:
                return length

    def _decode_frame(self, encoded_length: int) -> int:
        length = _decode_cobs(self.incoming, encoded_length) - _CRC_BYTES
        if not 1 < length <= MAX_FRAME or _write_crc(self.incoming, length, _CRC_TABLE):
            self.bad_frames += 1
            return 0
        self.has_version_mismatch = self.incoming[0] != self.version
        if self.has_version_mismatch:
            return 0
        self.good_frames = self.good_frames + 1 & 0xFFFFFFF
        return length


@micropython.viper
def _write_crc(data: ptr8, length: int, table: ptr32) -> int:
    """Write the CRC-32 after the data. Return 0 if the same CRC was already there."""
    crc = -1
    for index in range(length):
        crc = table[(crc ^ data[index]) & 0xFF] ^ (crc >> 8 & 0xFFFFFF)
    difference = 0
    for index in range(4):
        byte = (crc >> index * 8 & 0xFF) ^ 0xFF
        difference |= data[length + index] ^ byte
        data[length + index] = byte
    return difference


@micropython.viper
def _encode_cobs(data: ptr8, length: int, output: ptr8, offset: int) -> int:
    """Write `data` as COBS between two zeros, starting at `offset`. Return the end offset."""
    output[offset] = 0
    code_offset = offset + 1
    offset += 2
    for index in range(length):
        byte = data[index]
        if byte:
            output[offset] = byte
            offset += 1
        if byte == 0 or offset - code_offset == 255:
            output[code_offset] = offset - code_offset
            code_offset = offset
            offset += 1
    output[code_offset] = offset - code_offset
    output[offset] = 0
    return offset + 1


@micropython.viper
def _copy_until_delimiter(chunk: ptr8, progress: ptr32, frame: ptr8) -> int:
    """Copy from `chunk` into `frame`. Return the frame's length if a zero ends it, or else 0."""
    index = progress[int(_READ)]
    length = progress[int(_RECEIVED)]
    frame_length = 0
    while index < progress[int(_FILLED)] and frame_length == 0:
        byte = chunk[index]
        index += 1
        if byte == 0:
            frame_length = length
            length = 0
        elif length < progress[int(_CAPACITY)]:
            frame[length] = byte
            length += 1
    progress[int(_READ)] = index
    progress[int(_RECEIVED)] = length
    return frame_length


@micropython.viper
def _decode_cobs(data: ptr8, length: int) -> int:
    """Decode COBS in place. Return the new length, or 0 if `data` is not valid COBS."""
    source = 0
    target = 0
    while source < length:
        code = data[source]
        end = source + code
        if end > length:
            return 0
        source += 1
        while source < end:
            data[target] = data[source]
            source += 1
            target += 1
        if code < 255 and source < length:
            data[target] = 0
            target += 1
    return target
