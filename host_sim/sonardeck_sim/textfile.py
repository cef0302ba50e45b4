"""Reads users' files, up to a size limit."""

import io
from pathlib import Path

import chardet

from sonardeck_sim.errors import CommandError

MAX_BYTES = 5_000_000
# Our files have too few words to tell one 8-bit code page from another, so there is only one here.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# A few control codes make text the latter.
_TEXT_MIME_PREFIXES = ("text/", "application/octet-stream")


def read_bytes(path: Path) -> bytes:
    """Raises CommandError if the file cannot be read or has more than MAX_BYTES."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror or error}") from error
    if len(data) > MAX_BYTES:
        raise CommandError(f"{path}: the file is over 5 MB")
    return data


def read_lines(path: Path, kind: str = "text file") -> list[str]:
    """Return the file's lines. `kind` names the expected type in errors, such as "game record"."""
    data = read_bytes(path)
    detection = chardet.detect(
        data, include_encodings=ENCODINGS, no_match_encoding="utf-8", max_bytes=MAX_BYTES
    )
    file_type = detection["mime_type"] or "text/plain"
    if not file_type.startswith(_TEXT_MIME_PREFIXES):
        description = "a picture" if file_type.startswith("image/") else "not plain text"
        raise CommandError(f"{path}: this is no {kind}: it is {description} ({file_type})")
    text = io.TextIOWrapper(io.BytesIO(data), detection["encoding"] or "utf-8", errors="replace")
    return [line.removesuffix("\n") for line in text]
