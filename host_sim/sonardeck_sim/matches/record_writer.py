"""Writes the records of one run, under names that no earlier run has used."""

import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path

from sonardeck_sim.output import create_directory, write_output


def make_record_writer(directory: Path | None, stem: str) -> Callable[[int, str], None] | None:
    """A first run writes STEM-0001.game and so on, and a second STEM-run2-0001.game."""
    if directory is None:
        return None
    create_directory(directory)
    used_prefixes = {path.name.rpartition("-")[0] for path in directory.glob(f"{stem}-*.game")}
    prefixes = (stem if run == 1 else f"{stem}-run{run}" for run in count(1))
    prefix = next(prefix for prefix in prefixes if prefix not in used_prefixes)
    if prefix != stem:
        print(f"Earlier records are kept. This run's begin at {prefix}-0001.game.", file=sys.stderr)

    def write_record(number: int, record: str) -> None:
        content = record.encode(errors="replace")  # a bot's file name may not be UTF-8
        write_output(directory / f"{prefix}-{number:04}.game", content, auto_rename=True)

    return write_record
