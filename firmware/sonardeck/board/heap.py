"""Keeps MicroPython's allocator fast and its heap unfragmented.

To allocate more than one 16-byte block, it scans up from the lowest free block for a run that fits.
Calling any but the smallest function does that, for its frame. Small free fragments between
long-lived objects can therefore add 0.3 ms to each call, and are too small for a save. Collecting
before much garbage accumulates keeps those objects contiguous.
"""

import gc
import sys

from sonardeck.board.startup import BOOT_GC_THRESHOLD_BYTES

GC_THRESHOLD_BYTES = 24_576
MAX_GARBAGE_BYTES = 32_768
CALLS_PER_MEASUREMENT = 4  # gc.mem_alloc() scans every block, which takes a Pico 5 ms
PROBE_WORDS = 2048  # An allocation of this size lands above all loaded modules.

_fillers: object = None
_fill_end_address = 0
_live_bytes = 0  # in use after the last call of collect_above_threshold that collected
_call_count = 0


def start_loading() -> None:
    gc.threshold(BOOT_GC_THRESHOLD_BYTES)


def finish_loading() -> None:
    # The threshold counts frames too, so even an idle board would collect periodically.
    gc.threshold(-1)
    collect_garbage()


def collect_garbage() -> None:
    gc.collect()
    _allocate_fillers()


def collect_above_threshold() -> None:
    """Collect early, so that long-lived objects stay contiguous on a board with little heap."""
    global _live_bytes, _call_count
    _call_count = (_call_count + 1) % CALLS_PER_MEASUREMENT
    if _call_count:
        return
    used_bytes = gc.mem_alloc()
    if used_bytes > _live_bytes + GC_THRESHOLD_BYTES:
        collect_garbage()
        _live_bytes = gc.mem_alloc()
    elif used_bytes < _live_bytes:  # something else has collected
        _live_bytes = used_bytes


def set_standalone_gc_threshold() -> None:
    """Keep a free run of 15 KB or more on a standalone console that imports .mpy files.

    Each import adds to MicroPython's qstr pool, which doubles when it is full. Only a Pico 2 runs
    standalone that way, and it is fast enough for a collection at any moment.
    """
    if "sonardeck.board.loader" not in sys.modules:
        gc.threshold(MAX_GARBAGE_BYTES)


def fill_heap_fragments() -> None:
    """Fill the free fragments among the loaded modules, now and later. It needs spare heap."""
    global _fillers, _fill_end_address
    _fillers = None
    gc.collect()
    _fill_end_address = id((None,) * PROBE_WORDS)
    collect_garbage()


def _allocate_fillers() -> None:
    """Fill the fragments with a chain of one-block tuples, so that scans start above them."""
    global _fillers
    while id(filler := (_fillers,)) < _fill_end_address:
        _fillers = filler
