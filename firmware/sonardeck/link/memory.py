"""A wire in memory, which joins a lone console to the hub that runs on the same board."""

from ..native import micropython, ptr8

# Each is a power of two. A console's replies are short, and a writer retries when one is full.
_DOWN_BYTES, _UP_BYTES = 1024, 64


class _RingBuffer:
    def __init__(self, capacity: int) -> None:
        self._data = bytearray(capacity)
        self._mask = capacity - 1
        self._start = self._length = 0

    def write(self, buffer: bytearray, start: int, end: int) -> int:
        count = min(end - start, len(self._data) - self._length)
        _copy_masked(buffer, start, -1, self._data, self._start + self._length, self._mask, count)
        self._length += count
        return count

    def read(self, buffer: bytearray) -> int:
        if not self._length:
            return 0
        count = min(len(buffer), self._length)
        _copy_masked(self._data, self._start, self._mask, buffer, 0, -1, count)
        self._start = self._start + count & self._mask
        self._length -= count
        return count


class MemoryPort:
    """A console's end."""

    def __init__(self, hub: "MemoryHubPort") -> None:
        self._hub = hub
        self.inbox = _RingBuffer(_DOWN_BYTES)

    def read(self, buffer: bytearray) -> int:
        return self.inbox.read(buffer)

    def write(self, buffer: bytearray, start: int, end: int) -> int:
        return self._hub.inbox.write(buffer, start, end) if self._hub.socket == 0 else end - start


class MemoryHubPort:
    """The hub's end. Its first socket may have a console, and the others are empty."""

    def __init__(self) -> None:
        self.inbox = _RingBuffer(_UP_BYTES)
        self.socket = 0
        self._console: MemoryPort | None = None

    def connect_console(self) -> MemoryPort:
        self._console = MemoryPort(self)
        return self._console

    def select(self, socket: int) -> None:
        self.socket = socket

    def read(self, buffer: bytearray) -> int:
        return self.inbox.read(buffer)

    def write(self, buffer: bytearray, start: int, end: int) -> int:
        return self._console.inbox.write(buffer, start, end) if self._console else end - start


@micropython.viper
def _copy_masked(
    source: ptr8,
    start: int,
    source_mask: int,
    target: ptr8,
    target_start: int,
    target_mask: int,
    count: int,
) -> object:
    """Copy `count` bytes. Each mask wraps its indexes around a ring buffer; -1 disables that."""
    for index in range(count):
        target[target_start + index & target_mask] = source[start + index & source_mask]
    return None
