"""A littlefs image laid out as MicroPython lays out a Pico's flash."""

import posixpath

from littlefs import LittleFS, UserContext

BLOCK_BYTES = 4096
PICO_BLOCKS = 352


def pack(files: dict[str, bytes], block_count: int = PICO_BLOCKS) -> bytearray:
    return add_files(b"\xff" * block_count * BLOCK_BYTES, files)


def add_files(filesystem: bytes | bytearray, files: dict[str, bytes]) -> bytearray:
    """Returns a copy of filesystem with files added. Existing files keep their blocks."""
    image = bytearray(filesystem)
    volume = _mount(image)
    for path, content in files.items():
        volume.makedirs(posixpath.dirname(path), exist_ok=True)
        with volume.open(path, "wb") as file:
            file.write(content)
    return image


def unpack(image: bytearray) -> dict[str, bytes]:
    volume = _mount(image)
    files = {}
    for directory, _, names in volume.walk("/"):
        for path in (posixpath.join(directory, name) for name in names):
            with volume.open(path, "rb") as file:
                files[path] = bytes(file.read())
    return files


def _mount(image: bytearray) -> LittleFS:
    return LittleFS(
        UserContext(buffer=image),
        block_size=BLOCK_BYTES,
        block_count=len(image) // BLOCK_BYTES,
        read_size=32,
        prog_size=256,
        cache_size=1024,
    )
