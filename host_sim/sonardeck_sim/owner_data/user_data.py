"""The user's data, from a board's files or from `--box` and `--chart`."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
lazy from tempfile import TemporaryDirectory

from sonardeck.user_data import FILES, HEADER, compute_edition, parse_entries, user_data
lazy from sonardeck.rules.charts import NAMES
lazy from sonardeck_sim.owner_data.charts import read_chart_files
lazy from sonardeck_sim.owner_data.reading import read_box

Entries = dict[str, str]


@dataclass(frozen=True)
class UserData:
    charts: Entries
    box: Entries

    @classmethod
    def from_files(cls, files: dict[str, bytes]) -> UserData:
        texts = [files.get(name, b"").decode(errors="replace") for name in FILES]
        charts, box = (dict(parse_entries(text.split("\n"))) for text in texts)
        return cls(charts, box)

    def to_files(self) -> dict[str, bytes]:
        """Sort the entries, so that boards with the same data have identical files."""
        return {
            name: "\n".join([HEADER, *map(": ".join, sorted(entries.items())), ""]).encode()
            for name, entries in zip(FILES, (self.charts, self.box), strict=True)
            if entries
        }

    @property
    def edition(self) -> str:
        return f"{compute_edition([*self.charts.items(), *self.box.items()]):04X}"

    def __str__(self) -> str:
        keys = [key.partition(" ") for key in self.box | self.charts]
        names = sorted(name for kind, _, name in keys if kind == "chart")
        charts = [name + self._describe_override(name) for name in names]
        value_count = len(keys) - len(names)
        parts = [f"chart{'s' * (len(charts) > 1)} {', '.join(charts)}"] * bool(charts)
        parts += [f"{value_count} printed value{'s' * (value_count > 1)}"] * bool(value_count)
        return " and ".join(parts) or "none"

    def _describe_override(self, name: str) -> str:
        if f"chart {name}" in self.charts.keys() & self.box.keys():
            return " (in place of the box file's)"
        return " (in place of ours)" if name in NAMES else ""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--box",
        type=Path,
        metavar="FILE",
        help="the printed values, as `sonardeck box` checks them",
    )
    parser.add_argument(
        "--chart",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="a chart of your own, called after its file; may be repeated",
    )


def load_from_arguments(arguments: argparse.Namespace) -> UserData:
    """Raises CommandError if a file is bad."""
    box = read_box(arguments.box) if arguments.box else {}
    return UserData(read_chart_files(arguments.chart) if arguments.chart else {}, box)


@contextmanager
def use_user_data(data: UserData) -> Iterator[None]:
    """Give `data` to every virtual board of this process, for the duration of the block."""
    with TemporaryDirectory(prefix="sonardeck-") as directory:
        for name, content in data.to_files().items():
            Path(directory, name).write_bytes(content)
        user_data.set_directory(directory)
        try:
            yield
        finally:
            user_data.set_directory(None)
