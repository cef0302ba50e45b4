"""The USB serial port, as one more port of the link. See docs/develop/protocol.md.

mpremote uses the same port, so Ctrl-C must still interrupt the program.
The computer therefore escapes that byte in its frames.

MicroPython's reads and writes block until they complete, and polling reports only whether one byte
can be transferred. So each call transfers a few bytes, one at a time, and none can stall the board.
"""

import select
import sys

from sonardeck.ticks import get_elapsed_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sonardeck.devices import Clock

# The REPL ignores this byte, so it is harmless to a board with other firmware.
GREETING = 0xFE
ESCAPE = 0xFD  # the next byte has had ESCAPED_BIT flipped
ESCAPED_BIT = 0x20
INTRODUCTION = "Sonardeck on USB:"  # then the board's role, its id, its link version and its power

# A board's role. Only the first two can join the computer's table.
HUB, CONSOLE, ON_A_HUB, IN_U_BOAT = "hub", "console", "on-a-hub", "in-u-boat"
POWERED, UNPOWERED = "5V", "no-5V"

GREETING_TIMEOUT_MS = 10_000
_READ_BYTES, _WRITE_BYTES = 16, 48  # in one call


class UsbPort:
    def __init__(self, clock: "Clock") -> None:
        self._clock = clock
        self._input, self._output = select.poll(), select.poll()
        self._input.register(sys.stdin, select.POLLIN)
        self._output.register(sys.stdout, select.POLLOUT)
        self._byte = bytearray(1)
        self._discarded = bytearray(_READ_BYTES)
        self._xor_mask = 0  # for the next byte
        self._greeted_ms: int | None = None
        self._is_mid_frame = False  # part of one has been written
        self._is_introduction_due = False

    def discard_input(self) -> None:
        """For a board that reads no frames. Greetings still count. A full input blocks Ctrl-C."""
        self.read(self._discarded)

    def is_computer_connected(self) -> bool:
        greeted_ms = self._greeted_ms
        if (
            greeted_ms is not None
            and get_elapsed_ms(greeted_ms, self._clock.now_ms()) >= GREETING_TIMEOUT_MS
        ):
            self._greeted_ms = None
            self._is_mid_frame = False
        return self._greeted_ms is not None

    def send_introduction(
        self, role: str, board_id: int, version: int, powered: bool = True
    ) -> None:
        """Answer a greeting, if one has come. A computer that misses this greets again."""
        if self._is_mid_frame or not self._is_introduction_due:
            return
        self._is_introduction_due = False
        power = POWERED if powered else UNPOWERED
        line = bytearray(f"\n{INTRODUCTION} {role} {board_id:06x} {version} {power}\n".encode())
        self._write_available(line, 0, len(line))

    def read(self, buffer: bytearray) -> int:
        byte, count = self._byte, 0
        for _ in range(min(len(buffer), _READ_BYTES)):
            if not (_is_ready(self._input) and sys.stdin.buffer.readinto(byte)):
                break
            if byte[0] == GREETING:
                self._greeted_ms, self._is_introduction_due = self._clock.now_ms(), True
            elif byte[0] == ESCAPE:
                self._xor_mask = ESCAPED_BIT
            else:
                buffer[count], self._xor_mask = byte[0] ^ self._xor_mask, 0
                count += 1
        return count

    def write(self, buffer: bytearray, start: int, end: int) -> int:
        sent = self._write_available(buffer, start, min(end, start + _WRITE_BYTES))
        self._is_mid_frame = start + sent < end
        return sent

    def _write_available(self, buffer: bytearray, start: int, end: int) -> int:
        offset = start
        while offset < end and _is_ready(self._output):
            self._byte[0] = buffer[offset]
            sys.stdout.buffer.write(self._byte)
            offset += 1
        return offset - start


def _is_ready(stream: "select.poll") -> bool:
    for _ in stream.ipoll(0):  # unlike `poll`, this allocates nothing
        return True
    return False
