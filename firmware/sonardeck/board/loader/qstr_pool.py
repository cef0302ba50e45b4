"""Registers all the image's qstrs at once, as one sorted pool whose text stays in flash.

A qstr is an interned string. The interpreter identifies it by an id, and looks it up in a chain of
pools. A pool is six words and then a pointer to each qstr's text.
"""

import gc
import struct
import sys

import uctypes

from sonardeck.board.loader.layout import WORD_BYTES, read_words, require_layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

FIRST_QSTR_ID = 0x2000  # above every id that the interpreter has assigned
PREVIOUS, FIRST, CAPACITY, COUNT, HASHES, LENGTHS, TEXTS = 0, 1, 2, 3, 4, 5, 6
_SORTED = 1 << 8 * WORD_BYTES - 1  # the sign bit of FIRST
_MAX_SEARCH_WORDS = 100


def add_pool(pool: "array[int]", hashes: "array[int]", lengths: "array[int]") -> dict[int, int]:
    """Link `pool`. A qstr that exists already keeps its id: return those ids, keyed by new id."""
    root = _find_root()
    previous_pool = read_words(root, 1)[0]
    header = read_words(previous_pool, TEXTS)
    hash_bytes = len(hashes) // len(lengths)
    require_layout(header[LENGTHS] - header[HASHES] == header[CAPACITY] * hash_bytes, "names")
    require_layout(header[FIRST] + header[COUNT] <= FIRST_QSTR_ID, "names")
    pool[PREVIOUS], pool[FIRST] = previous_pool, FIRST_QSTR_ID - _SORTED
    # It must appear full, or the next qstr would be written past its end. The next pool gets twice
    # its capacity.
    pool[CAPACITY], pool[COUNT] = min(10, len(lengths)), len(lengths)
    pool[HASHES], pool[LENGTHS] = uctypes.addressof(hashes), uctypes.addressof(lengths)

    root_pointer = uctypes.bytearray_at(root, WORD_BYTES)
    try:
        struct.pack_into("P", root_pointer, 0, uctypes.addressof(pool))
        existing_ids = _find_duplicates(previous_pool)
    finally:  # even after Ctrl-C, or the REPL could not look up its qstrs
        struct.pack_into("P", root_pointer, 0, previous_pool)
    for qstr_id in existing_ids:  # no qstr has hash 0, so these never match
        for byte in range(hash_bytes):
            hashes[(qstr_id - FIRST_QSTR_ID) * hash_bytes + byte] = 0
    struct.pack_into("P", root_pointer, 0, uctypes.addressof(pool))
    return existing_ids


def _find_root() -> int:
    """Return the address of the pointer to the newest pool. It is shortly before sys.modules."""
    hasattr(sys, f"?{id(sys)}")  # interns a new qstr
    count = (id(f"?{id(sys)}") >> 3) + 1
    heap_address, heap_bytes = id([]), gc.mem_alloc() + gc.mem_free()
    for distance in range(1, _MAX_SEARCH_WORDS):
        root = id(sys.modules) - distance * WORD_BYTES
        pool = read_words(root, 1)[0]
        if pool % 16 == 0 and abs(pool - heap_address) < heap_bytes:
            header = read_words(pool, TEXTS)
            if header[FIRST] + header[COUNT] == count:
                return root
    require_layout(False, "names")
    return 0


def _find_duplicates(pool: int) -> dict[int, int]:
    """Intern each qstr of `pool` and its predecessors, and map those that the new pool has."""
    existing_ids, bytes_at = {}, uctypes.bytes_at
    while pool:
        header = read_words(pool, TEXTS)
        qstr_id, count = header[FIRST] & _SORTED - 1, header[COUNT]
        for text, length in zip(
            read_words(pool + TEXTS * WORD_BYTES, count), bytes_at(header[LENGTHS], count)
        ):
            new_id = id(str(bytes_at(text, length), "utf8")) >> 3
            if new_id >= FIRST_QSTR_ID:
                existing_ids[new_id] = qstr_id
            qstr_id += 1
        pool = header[PREVIOUS]
    return existing_ids
