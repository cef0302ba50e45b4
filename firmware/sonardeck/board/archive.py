"""A read-only filesystem that serves ordinary .mpy modules from one file, the archive.

littlefs gives each file whole 4 KB blocks, so separate files would overflow a Pico's flash. Only
MicroPython's public VFS interface is used here, so unlike the loader this needs no test on a board.

The archive holds BUCKET_COUNT + 1 offsets of 4 bytes, then the buckets that they delimit, then the
modules. A bucket has a line `PATH OFFSET` for each path that hashes to it. An offset counts from
the end of the buckets, and is DIRECTORY for a package. No part of the index stays in the heap.
"""

import errno
import struct
import sys

from sonardeck.board.startup import ARCHIVE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

MOUNT_POINT = "/sonardeck-modules"
BUCKET_COUNT = 64
DIRECTORY = -1
_DIRECTORY_MODE, _FILE_MODE = 0x4000, 0x8000


def get_bucket_index(path: str) -> int:
    return sum(path.encode()) % BUCKET_COUNT


def mount_archive() -> None:
    """Make imports of the package's modules read the archive."""
    import vfs

    package: Any = sys.modules["sonardeck"]
    if not package.__path__.startswith(MOUNT_POINT):
        vfs.mount(_ArchiveFilesystem(), MOUNT_POINT)
        package.__path__ = MOUNT_POINT + "/sonardeck"
        package.board.__path__ = MOUNT_POINT + "/sonardeck/board"


class _ArchiveFilesystem:
    def __init__(self) -> None:
        with open(ARCHIVE, "rb") as file:
            file.seek(4 * BUCKET_COUNT)
            self._modules_offset = struct.unpack("<I", file.read(4))[0]

    def mount(self, is_read_only: bool, should_format: bool) -> None:
        pass

    def ilistdir(self, path: str) -> "Iterator[Any]":
        return iter(())  # so that a walk of the board's files counts the archive only once

    def stat(self, path: str) -> "tuple[int, ...]":
        mode = _DIRECTORY_MODE if self._find_offset(path) == DIRECTORY else _FILE_MODE
        return (mode, 0, 0, 0, 0, 0, 0, 0, 0, 0)

    def open(self, path: str, mode: str) -> "Any":
        """The .mpy format is self-delimiting, so the importer stops at the module's end."""
        offset = self._find_offset(path)
        file = open(ARCHIVE, "rb")  # noqa: SIM115
        file.seek(self._modules_offset + offset)
        return file

    def _find_offset(self, path: str) -> int:
        if not path.endswith(".py"):  # an import looks for source first
            with open(ARCHIVE, "rb") as file:
                file.seek(4 * get_bucket_index(path))
                start, end = struct.unpack("<II", file.read(8))
                file.seek(start)
                entry = file.read(end - start).split(f"\n{path} ".encode())
            if len(entry) == 2:
                return int(entry[1].split(None, 1)[0])
        raise OSError(errno.ENOENT)
