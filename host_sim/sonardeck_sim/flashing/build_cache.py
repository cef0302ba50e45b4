"""A disk cache of builds and compiled modules, so that only changed sources are compiled again.

A cache that is missing, corrupt or read-only costs only time.
"""

import gc
import marshal
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
lazy from importlib.metadata import version

import platformdirs

CACHE_DIRECTORY = platformdirs.user_cache_path("sonardeck")
MAX_BYTES = 30_000_000  # about ten builds
_CHECKSUM_BYTES = sha256().digest_size

type Files = dict[str, bytes]


@cache
def get_compiler_version() -> str:
    return version("mpy-cross")


def compute_key(source_directory: Path, extra_sources: Iterable[Path]) -> bytes:
    """A digest of all that a build depends on: the sources, this package and the compilers."""
    digest = sha256(f"{sys.version} {get_compiler_version()}".encode())
    builder_sources = Path(__file__).parent.glob("*.py")
    for path in sorted([*source_directory.rglob("*.py"), *extra_sources, *builder_sources]):
        is_source = path.is_relative_to(source_directory)
        name = path.relative_to(source_directory).as_posix() if is_source else path.name
        digest.update(name.encode() + sha256(path.read_bytes()).digest())
    return digest.digest()


def load_or_build(name: str, key: bytes, build_files: Callable[[], Files]) -> Files:
    entry_key = name.encode() + key
    if entry := read_entry(entry_key):
        return dict(marshal.loads(entry))
    gc.disable()  # A build allocates a million syntax nodes, and collections would free none.
    try:
        files = build_files()
    finally:
        gc.enable()
    write_entry(entry_key, marshal.dumps(files))
    _evict_oldest_entries()
    return files


def read_entry(key: bytes) -> bytes | None:
    path = _get_entry_path(key)
    with suppress(OSError):
        entry = path.read_bytes()
        checksum, content = entry[:_CHECKSUM_BYTES], entry[_CHECKSUM_BYTES:]
        if checksum == sha256(content).digest():
            path.touch()
            return content
    return None


def write_entry(key: bytes, content: bytes) -> None:
    """The write need not be atomic, since `read_entry` verifies the checksum."""
    path = _get_entry_path(key)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(sha256(content).digest() + content)


def _get_entry_path(key: bytes) -> Path:
    return CACHE_DIRECTORY / "builds" / sha256(key).hexdigest()


def _evict_oldest_entries() -> None:
    """Keep the most recently used entries, up to MAX_BYTES."""
    with suppress(OSError):
        stats = {path: path.stat() for path in (CACHE_DIRECTORY / "builds").iterdir()}
        total_bytes = 0
        for path in sorted(stats, key=lambda path: stats[path].st_mtime, reverse=True):
            total_bytes += stats[path].st_size
            if total_bytes > MAX_BYTES:
                path.unlink()
