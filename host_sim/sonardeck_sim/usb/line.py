"""A serial line to one board on USB, and the handshake and escape bytes around the link's
frames.
"""

import re
from typing import NamedTuple, Protocol

from sonardeck.board import usb

GREETING = bytes((usb.GREETING,))
INITIAL_GREETING_INTERVAL_S = 0.25  # until the board has answered
GREETING_INTERVAL_S = 1.0  # from then on

_CTRL_C = 0x03
_ESCAPED = re.compile(b"[%s]" % bytes((_CTRL_C, usb.ESCAPE, usb.GREETING)))
_INTRODUCTION = re.compile(rf"\n{usb.INTRODUCTION} (\S+) ([0-9a-f]{{6}}) (\d+) (\S+)\n".encode())
_MAX_INTRODUCTION_BYTES = 80


class Introduction(NamedTuple):
    role: str
    board: int
    version: int  # of the link
    powered: bool  # whether a console's panel has its 5 V


class Line(Protocol):
    """A port of the link, with a board at its far end. The soak has a virtual one."""

    introduction: Introduction | None

    def read(self, buffer: bytearray) -> int: ...

    def write(self, buffer: bytearray, start: int, end: int) -> int: ...


def move_bytes(source: bytearray, buffer: bytearray) -> int:
    """Move as many of the source's first bytes as the buffer holds, and return how many."""
    chunk = source[: len(buffer)]
    del source[: len(chunk)]
    buffer[: len(chunk)] = chunk
    return len(chunk)


def escape_bytes(data: bytes) -> bytes:
    return _ESCAPED.sub(lambda match: bytes((usb.ESCAPE, match[0][0] ^ usb.ESCAPED_BIT)), data)


def find_introduction(data: bytes) -> tuple[Introduction | None, bytes]:
    """Return the last introduction in `data`, and the bytes after it that may begin another."""
    introduction, end = None, 0
    for match in _INTRODUCTION.finditer(data):
        role, board, version, power = (part.decode(errors="replace") for part in match.groups())
        introduction = Introduction(role, int(board, 16), int(version), power == usb.POWERED)
        end = match.end()
    return introduction, data[end:][-_MAX_INTRODUCTION_BYTES:]
