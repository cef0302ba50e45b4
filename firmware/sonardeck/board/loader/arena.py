"""Allocates the arena at the same address on every boot, so that the linked file stays valid."""

import gc
import sys
from array import array

from sonardeck.board.loader.layout import WORD_BYTES

# From sys.path, which is among the heap's first objects. All that a boot has allocated so far is
# below this, and the long-lived objects that follow will surround it.
_OFFSET_WORDS = 16_384


def allocate_arena(typecode: str, word_count: int) -> "array[int]":
    """If the usual address is taken, the arena lands elsewhere and the image is linked again."""
    zeros = bytes(word_count * WORD_BYTES)
    address = id(sys.path) + _OFFSET_WORDS * WORD_BYTES
    threshold = gc.threshold()
    gc.collect()
    gc.threshold(-1)
    filler: object = None
    while id(filler := (filler,)) < address:  # the allocator takes the lowest free block
        pass
    arena = array(typecode, zeros)
    filler = None
    gc.collect()
    gc.threshold(threshold)
    return arena
