"""Finds the addresses of a littlefs file's blocks. They are stable until it is rewritten."""

import struct

import uctypes
import vfs

BLOCK_BYTES = 4096
_IOCTL_BLOCK_COUNT, _IOCTL_BLOCK_SIZE = 4, 5  # the requests that littlefs makes


class _TracingDevice:
    """A read-only block device over the flash, which records the last block read."""

    def __init__(self, flash: bytes) -> None:
        self._flash = memoryview(flash)
        self.last_block = 0

    def readblocks(self, block: int, buffer: bytearray, offset: int = 0) -> None:
        self.last_block = block
        start = block * BLOCK_BYTES + offset
        buffer[:] = self._flash[start : start + len(buffer)]

    def ioctl(self, request: int, argument: int) -> int:
        responses = {
            _IOCTL_BLOCK_COUNT: len(self._flash) // BLOCK_BYTES,
            _IOCTL_BLOCK_SIZE: BLOCK_BYTES,
        }
        return responses.get(request, 0)


def count_header_bytes(block_index: int) -> int:
    """Return the size of the skip list that starts each block of a file except the first."""
    pointer_count = 0
    while block_index and block_index % (1 << pointer_count) == 0:
        pointer_count += 1
    return 4 * pointer_count


def find_block_addresses(flash: bytes, path: str) -> list[int]:
    """Return the address of each block of the file at `path`."""
    device = _TracingDevice(flash)
    volume = vfs.VfsLfs2(device, progsize=256)  # type: ignore[abstract,arg-type]
    with volume.open(path, "rb") as file:
        remaining = file.seek(0, 2)
        if not remaining:
            return []
        file.seek(remaining - 1)
        file.read(1)
    block_count = 0
    while remaining > 0:
        remaining -= BLOCK_BYTES - count_header_bytes(block_count)
        block_count += 1
    blocks = [device.last_block]
    while len(blocks) < block_count:  # a skip list's first entry is the previous block
        blocks.insert(0, struct.unpack_from("<I", flash, blocks[0] * BLOCK_BYTES)[0])
    return [uctypes.addressof(flash) + block * BLOCK_BYTES for block in blocks]
