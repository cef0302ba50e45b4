"""Reads a catalogue's buckets from a file, on a board that would copy constants to the heap.

The file holds BUCKET_COUNT + 1 offsets of 4 bytes, and then the buckets that they delimit.
"""

from struct import unpack


class BucketFile:
    def __init__(self, path: str) -> None:
        self._file = open(path, "rb")  # noqa: SIM115 (littlefs is too slow to open it per lookup)

    def __getitem__(self, index: int) -> bytes:
        file = self._file
        file.seek(4 * index)
        start, end = unpack("<II", file.read(8))
        file.seek(start)
        bucket: bytes = file.read(end - start)
        return bucket
