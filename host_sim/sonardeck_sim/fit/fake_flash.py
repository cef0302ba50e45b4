"""Runs on the unix port as `rp2`: gives the board a flash outside the heap, with the image on it.

Its littlefs becomes the root, as on a Pico. The working directory is unchanged.
"""

import gc
import os
import sys

import ffi
import uctypes
import vfs

_BLOCK_BYTES = 4096
_IOCTL_BLOCK_COUNT, _IOCTL_BLOCK_SIZE = 4, 5  # the requests that littlefs makes

_size = 352 * _BLOCK_BYTES  # a Pico's filesystem
_memory = memoryview(uctypes.bytearray_at(ffi.open(None).func("p", "malloc", "L")(_size), _size))


def Flash() -> memoryview:
    return _memory


class _Device:
    def readblocks(self, block: int, buffer: bytearray, offset: int = 0) -> None:
        start = block * _BLOCK_BYTES + offset
        buffer[:] = _memory[start : start + len(buffer)]

    def writeblocks(self, block: int, buffer: bytearray, offset: int = 0) -> None:
        start = block * _BLOCK_BYTES + offset
        _memory[start : start + len(buffer)] = buffer

    def ioctl(self, request: int, argument: int) -> int:
        return {_IOCTL_BLOCK_COUNT: _size // _BLOCK_BYTES, _IOCTL_BLOCK_SIZE: _BLOCK_BYTES}.get(
            request, 0
        )


_host_filesystem = vfs.VfsPosix(os.getcwd())
vfs.umount("/")
vfs.VfsLfs2.mkfs(_Device(), progsize=256)
vfs.mount(vfs.VfsLfs2(_Device(), progsize=256), "/")
vfs.mount(_host_filesystem, "/host")
os.chdir("/host")
sys.path[:] = [""]
os.mkdir("/sonardeck")
with open("sonardeck/image", "rb") as _source, open("/sonardeck/image", "wb") as _copy:
    while _chunk := _source.read(_BLOCK_BYTES):
        _copy.write(_chunk)
del _source, _copy
gc.collect()
