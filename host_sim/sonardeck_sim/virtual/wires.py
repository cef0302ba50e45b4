"""Byte-level UART wires: a baud rate, buffers that fill, a multiplexer and seeded faults."""

from sonardeck.link import BAUD
from sonardeck.seeded_random import SeededRandom
from sonardeck.table import SOCKETS

from .devices import Clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

BYTE_US = -(-10_000_000 // BAUD)  # a start bit, eight data bits and a stop bit, rounded up
TX_BYTES = 1024
RX_BYTES = 2048


class Noise:
    """Flips, drops or inserts one byte in `one_in`, on average."""

    def __init__(self, one_in: int, rng: SeededRandom) -> None:
        self._one_in = one_in
        self._rng = rng
        self._bytes_until_fault = rng.randrange(2 * one_in)
        self.faults = {"flipped": 0, "lost": 0, "junk": 0}

    def corrupt_bytes(self, data: bytes) -> bytes:
        rng, output = self._rng, b""
        while self._bytes_until_fault < len(data):
            output += data[: self._bytes_until_fault]
            byte, data = data[self._bytes_until_fault], data[self._bytes_until_fault + 1 :]
            kind = rng.choice(("flipped", "lost", "junk"))
            self.faults[kind] += 1
            if kind == "flipped":
                output += bytes((byte ^ 1 << rng.randrange(8),))
            elif kind == "junk":
                output += bytes((rng.randrange(256), byte))
            self._bytes_until_fault = rng.randrange(2 * self._one_in)
        self._bytes_until_fault -= len(data)
        return output + data


class Line:
    """One direction of a cable, with the bytes in transit on it."""

    def __init__(self) -> None:
        self.in_transit: list[tuple[int, bytes]] = []  # each chunk's start time and bytes
        self.noise: Noise | None = None
        self.delay_us = 0
        self.is_cut = False  # unplugged, or stuck

    def transmit_bytes(self, start_us: int, data: bytes) -> None:
        if not self.is_cut:
            delivered = self.noise.corrupt_bytes(data) if self.noise else data
            self.in_transit.append((start_us + self.delay_us, delivered))

    def pop_arrived(self, now_us: int) -> bytes:
        arrived = b""
        while self.in_transit:
            start_us, data = self.in_transit[0]
            count = max(0, (now_us - start_us) // BYTE_US)
            arrived += data[:count]
            if count < len(data):
                self.in_transit[0] = (start_us + count * BYTE_US, data[count:])
                break
            self.in_transit.pop(0)
        return arrived


class Cable:
    def __init__(self) -> None:
        self.down = Line()  # from the hub
        self.up = Line()

    def set_plugged(self, plugged: bool) -> None:
        for line in (self.down, self.up):
            line.is_cut = not plugged
            line.in_transit.clear()


class _Uart:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._idle_us = 0  # when the last byte written will have left
        self._received = b""
        self.on_send: Callable[[bytes], None] | None = None  # gets every byte sent

    def _send_on_lines(self, buffer: bytearray, start: int, end: int, lines: list[Line]) -> int:
        now_us = self._clock.true_us
        start_us = max(now_us, self._idle_us)
        count = max(0, min(end - start, TX_BYTES - (start_us - now_us) // BYTE_US))
        data = bytes(buffer[start : start + count])
        self._idle_us = start_us + count * BYTE_US
        for line in lines:
            line.transmit_bytes(start_us, data)
        if self.on_send:
            self.on_send(data)
        return count

    def _receive_arrived(self, line: Line) -> None:
        if line.in_transit:
            self._received = (self._received + line.pop_arrived(self._clock.true_us))[:RX_BYTES]

    def _drain_into(self, buffer: bytearray) -> int:
        if not self._received:
            return 0
        count = min(len(buffer), len(self._received))
        buffer[:count], self._received = self._received[:count], self._received[count:]
        return count


class ConsolePort(_Uart):
    def __init__(self, clock: Clock, cable: Cable) -> None:
        super().__init__(clock)
        self.cable = cable

    def has_data_within(self, delay_us: int) -> bool:
        """Return whether bytes are waiting, or a whole write will have arrived in `delay_us`."""
        if self._received or not self.cable.down.in_transit:
            return bool(self._received)
        start_us, data = self.cable.down.in_transit[0]
        return start_us + len(data) * BYTE_US <= self._clock.true_us + delay_us

    def read(self, buffer: bytearray) -> int:
        self._receive_arrived(self.cable.down)
        return self._drain_into(buffer)

    def write(self, buffer: bytearray, start: int, end: int) -> int:
        return self._send_on_lines(buffer, start, end, [self.cable.up])


class CableEnd(_Uart):
    """The hub's end of one cable, with no multiplexer."""

    def __init__(self, clock: Clock, cable: Cable) -> None:
        super().__init__(clock)
        self._cable = cable

    def read(self, buffer: bytearray) -> int:
        self._receive_arrived(self._cable.up)
        return self._drain_into(buffer)

    def write(self, buffer: bytearray, start: int, end: int) -> int:
        return self._send_on_lines(buffer, start, end, [self._cable.down])


class HubPort(_Uart):
    """Broadcasts on all its cables, and receives only what arrives on the selected socket."""

    def __init__(self, clock: Clock, socket_count: int = SOCKETS) -> None:
        super().__init__(clock)
        self.cables = [Cable() for _ in range(socket_count)]
        for cable in self.cables:
            cable.set_plugged(False)
        self._down_lines = [cable.down for cable in self.cables]
        self._socket = 0

    def select(self, socket: int) -> None:
        self._receive_arrived(self.cables[self._socket].up)
        self.cables[socket].up.pop_arrived(self._clock.true_us)  # discarded
        self._socket = socket

    def read(self, buffer: bytearray) -> int:
        self._receive_arrived(self.cables[self._socket].up)
        return self._drain_into(buffer)

    def write(self, buffer: bytearray, start: int, end: int) -> int:
        return self._send_on_lines(buffer, start, end, self._down_lines)

    def reset(self) -> None:
        """Discard whatever arrived while the hub was off, as at power-on."""
        self._received = b""
        for cable in self.cables:
            cable.up.in_transit.clear()
