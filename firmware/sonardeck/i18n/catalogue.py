"""Looks translations up in a compiled catalogue, which on a Pico stays in flash.

A compiled catalogue is BUCKET_COUNT byte strings, and the CRC-32 of a message's id selects one. A
bucket is a run of entries. An entry is ENTRY_START, that CRC in 8 hex digits, and the translation's
plural forms in UTF-8, separated by FORM_SEPARATOR. The ids themselves are not stored.

The entry for PLURAL_TABLE_ID has a digit for each count below 200: the index of its plural form.
"""

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Buckets(Protocol):
        def __getitem__(self, __index: int) -> bytes: ...


BUCKET_COUNT = 256
ENTRY_START, FORM_SEPARATOR = b"\xff", b"\xfe"  # neither byte occurs in UTF-8
PLURAL_TABLE_ID = "\x00"


def locate_entry(message_id: str) -> tuple[int, bytes]:
    """Return the index of the entry's bucket, and the bytes that the entry starts with."""
    checksum = crc32(message_id.encode())
    return checksum % BUCKET_COUNT, b"\xff%08x" % checksum


class CompiledCatalogue:
    def __init__(self, buckets: "Buckets") -> None:
        self._buckets = buckets

    def translate(self, message_id: str, count: int | None) -> str | None:
        entry = self._find_entry(message_id)
        if FORM_SEPARATOR in entry:
            count = 1 if count is None else abs(count)
            digit = self._find_entry(PLURAL_TABLE_ID)[min(count, 100 + count % 100)]
            entry = entry.split(FORM_SEPARATOR)[digit - 48]
        return entry.decode() or None

    def _find_entry(self, message_id: str) -> bytes:
        index, prefix = locate_entry(message_id)
        bucket = self._buckets[index]
        start = bucket.find(prefix)
        if start < 0:
            return b""
        end = bucket.find(ENTRY_START, start + 1)
        return bucket[start + len(prefix) : end if end > 0 else len(bucket)]
