"""The spellings that stand for one player. A merge is kept in a file, and changes no record."""

import json
import unicodedata
from pathlib import Path

from sonardeck_sim.errors import CommandError
from sonardeck_sim.output import write_output
from sonardeck_sim.textfile import read_bytes

FILE_NAME = "aliases.json"


def normalize_name(name: str) -> str:
    """Names that differ only in letter case, spacing or Unicode form are the same."""
    return unicodedata.normalize("NFC", " ".join(name.split()).casefold())


class Aliases:
    def __init__(self, directory: Path) -> None:
        """Raises CommandError if the directory's file is malformed."""
        self._path = directory / FILE_NAME
        self.merges: dict[str, str] = {}  # the name to show, by the spelling that it replaces
        if self._path.exists():
            self.merges = _parse_merges(self._path)
        self._index_merges()

    def resolve_name(self, name: str) -> str:
        return self._targets.get(normalize_name(name), name)

    def merge_names(self, spelling: str, name: str) -> None:
        """Count the games of `spelling` as those of `name`, and save that. Raises CommandError."""
        replaced = normalize_name(spelling)
        if normalize_name(self.resolve_name(name)) != replaced:  # or this reverses an earlier merge
            name = self.resolve_name(name)
        merges = {
            old: name if normalize_name(new) == replaced else new
            for old, new in self.merges.items()
            if normalize_name(old) not in (replaced, normalize_name(name))
        }
        self._save_merges(merges | {spelling: name})

    def unmerge_name(self, spelling: str) -> None:
        """Raises CommandError if `spelling` is not merged."""
        key = normalize_name(spelling)
        if key not in self._targets:
            raise CommandError(f"{spelling!r} is not merged into another name")
        self._save_merges(
            {old: new for old, new in self.merges.items() if normalize_name(old) != key}
        )

    def _save_merges(self, merges: dict[str, str]) -> None:
        text = json.dumps(merges, indent=2, ensure_ascii=False) + "\n"
        write_output(self._path, text.encode(errors="backslashreplace"), can_replace=Path.is_file)
        self.merges = merges
        self._index_merges()

    def _index_merges(self) -> None:
        self._targets = {normalize_name(old): new for old, new in self.merges.items()}


def _parse_merges(path: Path) -> dict[str, str]:
    try:
        merges = json.loads(read_bytes(path))
    except ValueError as error:
        raise CommandError(f"{path}: invalid JSON: {error}") from error
    if not isinstance(merges, dict) or not all(isinstance(name, str) for name in merges.values()):
        raise CommandError(f'{path}: expected an object of names, such as {{"Annie": "Ann"}}')
    return merges
