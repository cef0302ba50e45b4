"""Estimates how many littlefs blocks files take, and explains a full flash."""

from collections import Counter
from pathlib import PurePosixPath

from sonardeck.board.store import DATA_DIRECTORY as DATA_DIRECTORY
from sonardeck_sim.flashing.image import BLOCK_BYTES

type FileSizes = dict[str, int]  # in bytes, keyed by path on the board

DIRECTORY_BLOCKS = 2
_MAX_INLINE_BYTES = 512  # littlefs stores a file up to this size in its directory's blocks
_POINTER_BYTES = 8  # the mean size of the skip list at the start of a block


def count_blocks(sizes: FileSizes) -> int:
    """A lower bound: a directory with many entries takes more than DIRECTORY_BLOCKS."""
    directories = {parent for path in sizes for parent in PurePosixPath(path).parents[:-1]}
    file_blocks = sum(
        -(-(size - _POINTER_BYTES) // (BLOCK_BYTES - _POINTER_BYTES))
        for size in sizes.values()
        if size > _MAX_INLINE_BYTES
    )
    return file_blocks + DIRECTORY_BLOCKS * len(directories)


def describe_full_flash(other_files: FileSizes, missing_blocks: int = 0) -> str:
    """The error message for a board whose `other_files`, which are not firmware, fill it."""
    totals: Counter[str] = Counter()
    for path, size in other_files.items():
        totals["/" + path.split("/")[1]] += size
    message = "the board's flash is full"
    if missing_blocks:
        message += f": the firmware needs at least {missing_blocks * BLOCK_BYTES // 1024} KB more"
    if largest := dict(totals.most_common(3)):
        entries = ", ".join(f"{path} ({-(-size // 1024)} KB)" for path, size in largest.items())
        message += f". The largest other entries are {entries}. Copy what you need with "
        message += "`sonardeck pull` or " if DATA_DIRECTORY in largest else ""
        message += "`mpremote cp -r :PATH .`, then delete some with `mpremote rm -r :PATH`"
    return message
