"""One open serial port: sends greetings, parses the board's introductions, and carries frames."""

import queue
import threading
import time
from contextlib import suppress

import serial

from .line import (
    GREETING,
    GREETING_INTERVAL_S,
    INITIAL_GREETING_INTERVAL_S,
    Introduction,
    escape_bytes,
    find_introduction,
    move_bytes,
)

_MAX_QUEUED_WRITES = 16
_MAX_UNREAD_BYTES = 65_536


class SerialLine:
    """Blocking I/O runs in two threads, so that no board can stall the table."""

    def __init__(self, name: str) -> None:
        """Raises OSError or ValueError if the port cannot be opened."""
        self._serial = serial.Serial(name, 115_200, exclusive=True)
        self.introduction: Introduction | None = None  # the latest
        self.is_open = True
        self._introduced_at = time.monotonic()
        self._read_buffer = bytearray()
        self._write_queue: queue.Queue[bytes] = queue.Queue(_MAX_QUEUED_WRITES)
        self._threads = [
            threading.Thread(target=target, daemon=True)
            for target in (self._run_reader, self._run_writer)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def silent_s(self) -> float:
        """The time since the board last answered a greeting, or else since the port was opened."""
        return time.monotonic() - self._introduced_at

    def read(self, buffer: bytearray) -> int:
        return move_bytes(self._read_buffer, buffer)

    def write(self, buffer: bytearray, start: int, end: int) -> int:
        try:
            self._write_queue.put_nowait(escape_bytes(bytes(buffer[start:end])))
        except queue.Full:
            return 0
        return end - start

    def close(self) -> None:
        self.is_open = False
        self._serial.cancel_read()
        self._serial.cancel_write()
        self._drop_output()  # a write blocked on a full buffer cannot be cancelled
        for thread in self._threads:
            thread.join()
        self._drop_output()  # closing would wait for a board that is not reading
        self._serial.close()

    def _drop_output(self) -> None:
        with suppress(Exception):  # an unplugged port raises a platform-specific error
            self._serial.reset_output_buffer()

    def _run_reader(self) -> None:
        recent = b""
        with suppress(OSError):
            while self.is_open:
                data = self._serial.read(self._serial.in_waiting or 1)
                if len(self._read_buffer) < _MAX_UNREAD_BYTES:
                    self._read_buffer += data
                introduction, recent = find_introduction(recent + data)
                if introduction:
                    self.introduction, self._introduced_at = introduction, time.monotonic()
        self.is_open = False

    def _run_writer(self) -> None:
        greeting_due = 0.0
        with suppress(OSError):
            while self.is_open:
                if time.monotonic() >= greeting_due:
                    self._serial.write(GREETING)
                    wait_s = (
                        GREETING_INTERVAL_S if self.introduction else INITIAL_GREETING_INTERVAL_S
                    )
                    greeting_due = time.monotonic() + wait_s
                with suppress(queue.Empty):
                    self._serial.write(
                        self._write_queue.get(timeout=INITIAL_GREETING_INTERVAL_S / 2)
                    )
        self.is_open = False
