"""Writes every command's output files: atomically, and never over a user's data."""

import os
import secrets
import shutil
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from sonardeck_sim.errors import CommandError

type DirectoryContent = Mapping[str, bytes]  # keyed by relative POSIX path

# On Windows a rename raises PermissionError while a virus scanner or a backup has the file open.
LOCK_TIMEOUT_S = 3.0
LOCK_RETRY_S = 0.05


def write_output(
    path: Path,
    content: bytes | DirectoryContent,
    *,
    can_replace: Callable[[Path], bool] = lambda _path: False,
    auto_rename: bool = False,
) -> Path:
    """Write a file or a directory tree, and return the path written.

    An existing path is replaced only if `can_replace(path)` recognises it as this command's
    earlier output. Otherwise `auto_rename` selects the first unused of NAME-2, NAME-3 and so on,
    and without it the write is refused. Every failure raises CommandError and leaves the
    existing content unchanged.
    """
    is_file = isinstance(content, bytes)
    try:
        if isinstance(content, bytes) and (path.is_char_device() or path.is_fifo()):
            path.write_bytes(content)  # A stream, such as /dev/stdout, has no content to lose.
            return path
        if not is_file:
            create_directory(path.parent)
        for candidate in _generate_candidates(path, auto_rename):
            has_same_type = candidate.is_file() if is_file else candidate.is_dir()
            if has_same_type and (_is_empty_directory(candidate) or can_replace(candidate)):
                _replace_existing(candidate.resolve(), content)
                return candidate
            if not os.path.lexists(candidate) and _try_create(candidate, content):
                return candidate
    except OSError as error:
        raise CommandError(f"{path}: cannot write: {error.strerror or error}") from error
    raise CommandError(f"{path}: this exists already; give --out a new name")


def create_directory(path: Path) -> None:
    """Create an output directory and its parents, or raise CommandError."""
    try:
        path.mkdir(parents=True, exist_ok=True)
    except FileExistsError as error:
        raise CommandError(f"{path}: expected a directory, but this is a file") from error
    except OSError as error:
        raise CommandError(f"{path}: cannot create the directory: {error.strerror}") from error


def _generate_candidates(path: Path, auto_rename: bool) -> Iterator[Path]:
    yield path
    if auto_rename:
        yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def _is_empty_directory(path: Path) -> bool:
    return path.is_dir() and not any(path.iterdir())


def _try_create(path: Path, content: bytes | DirectoryContent) -> bool:
    """Return False if another process created `path` first."""
    with _stage_content(path.parent, content) as staged, ExitStack() as rollback:
        if isinstance(content, bytes):
            # A POSIX rename overwrites, and FAT has no hard links, so reserve the name first.
            try:
                path.touch(exist_ok=False)
            except FileExistsError:
                return False
            rollback.callback(path.unlink)
        _rename_with_retry(staged, path)
        rollback.pop_all()
    return True


def _replace_existing(path: Path, content: bytes | DirectoryContent) -> None:
    if isinstance(content, bytes):
        with _stage_content(path.parent, content) as staged:
            shutil.copymode(path, staged)
            _rename_with_retry(staged, path)
        return
    # Swap the entries and not the directory, which may be a mount point or a working directory.
    old_entries = list(path.iterdir())
    with (
        _stage_content(path, content) as staged,
        _stage_content(path, {}) as backup,
        ExitStack() as rollback,
    ):
        moves = [(entry, backup / entry.name) for entry in old_entries]
        moves += [(entry, path / entry.name) for entry in staged.iterdir()]
        for source, destination in moves:
            _rename_with_retry(source, destination)
            rollback.callback(_rename_with_retry, destination, source)
        rollback.pop_all()


def _rename_with_retry(source: Path, destination: Path) -> None:
    deadline = time.monotonic() + LOCK_TIMEOUT_S
    while True:
        try:
            source.replace(destination)
            return
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(LOCK_RETRY_S)


@contextmanager
def _stage_content(directory: Path, content: bytes | DirectoryContent) -> Iterator[Path]:
    """Yield a temporary path in `directory` that holds `content`. It is removed on exit."""
    staged = directory / f".sonardeck-{secrets.token_hex(4)}.tmp"
    try:
        if isinstance(content, bytes):
            with staged.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        else:
            staged.mkdir()
            for name, data in content.items():
                (staged / name).parent.mkdir(parents=True, exist_ok=True)
                (staged / name).write_bytes(data)
        yield staged
    finally:
        if staged.is_dir():
            shutil.rmtree(staged)
        else:
            staged.unlink(missing_ok=True)
