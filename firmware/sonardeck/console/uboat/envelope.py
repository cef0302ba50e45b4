"""The envelope of the game's stored files: a magic number, a format version and a checksum."""

import struct
from binascii import crc32

from ...uboat.orders import DIRECTIONS, Order
from ...uboat.tables import COLUMNS

MAGIC = b"U-Boat"
FORMAT = 1
_CRC_BYTES = 4
ENVELOPE_BYTES = len(MAGIC) + 1 + _CRC_BYTES

# The verbs' stored codes, which never change. Those above "fire" stand for its salvos.
_CODES = {"move": 0, "stay": 1, "home": 2, "pass": 3, "identify": 4, "fire": 5}
_VERBS = {code: verb for verb, code in _CODES.items()}
_FIRE = _CODES["fire"]


class Damaged(ValueError):
    pass


class TooNew(ValueError):
    pass


def wrap_body(body: bytes) -> bytes:
    data = MAGIC + bytes([FORMAT]) + body
    return data + _compute_checksum(data)


def unwrap_body(data: bytes) -> bytes:
    """Raises Damaged or TooNew."""
    if len(data) < ENVELOPE_BYTES or not data.startswith(MAGIC):
        raise Damaged("not a U-Boat file")
    if _compute_checksum(data[:-_CRC_BYTES]) != data[-_CRC_BYTES:]:
        raise Damaged("its checksum is wrong")
    if data[len(MAGIC)] > FORMAT:
        raise TooNew(f"format {data[len(MAGIC)]}")
    return data[len(MAGIC) + 1 : -_CRC_BYTES]


def _compute_checksum(data: bytes) -> bytes:
    return struct.pack("<I", crc32(data))


def pack_order(order: Order) -> int:
    """One byte: the verb plus any second column, then the way or the first column."""
    first, second = (order.args + (0, 0))[:2]
    return (_CODES[order.verb] + second) << 4 | first


def unpack_order(code: int) -> Order:
    """Raises Damaged."""
    high, first = code >> 4, code & 15
    verb = _VERBS[min(high, _FIRE)]
    if high > _FIRE + COLUMNS or (verb == "move" and first >= len(DIRECTIONS)):
        raise Damaged("it holds an unknown order")
    if high > _FIRE:
        return Order(verb, first, high - _FIRE)
    return Order(verb, first) if verb in ("move", "identify", "fire") else Order(verb)
