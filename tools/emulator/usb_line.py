"""An emulated chip's USB serial port, as a line of the computer's table."""

from sonardeck_sim.usb.line import (
    GREETING,
    GREETING_INTERVAL_S,
    INITIAL_GREETING_INTERVAL_S,
    Introduction,
    escape_bytes,
    find_introduction,
    move_bytes,
)
from tools.emulator.chip import Chip


class ChipLine:
    def __init__(self, chip: Chip) -> None:
        self.introduction: Introduction | None = None
        self._chip = chip
        self._unread = bytearray()
        self._unsent = bytearray()
        self._recent = b""
        self._seen_bytes = len(chip.usb_output)
        self._greeting_due_ms = 0.0

    def transfer_bytes(self) -> None:
        """Call between runs of the emulator."""
        chip = self._chip
        if chip.emulator.now_ms >= self._greeting_due_ms:
            self._unsent += GREETING
            wait_s = GREETING_INTERVAL_S if self.introduction else INITIAL_GREETING_INTERVAL_S
            self._greeting_due_ms = chip.emulator.now_ms + 1000 * wait_s
        if self._unsent:
            chip.send_usb(self._unsent.take_bytes())
        data, self._seen_bytes = bytes(chip.usb_output[self._seen_bytes :]), len(chip.usb_output)
        self._unread += data
        introduction, self._recent = find_introduction(self._recent + data)
        self.introduction = introduction or self.introduction

    def read(self, buffer: bytearray) -> int:
        return move_bytes(self._unread, buffer)

    def write(self, buffer: bytearray, start: int, end: int) -> int:
        self._unsent += escape_bytes(bytes(buffer[start:end]))
        return end - start
