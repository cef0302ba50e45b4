"""Plays boards' logs on the unix port, in a Pico's heap and then in smaller ones."""

import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from sonardeck_sim.flashing import build_cache, bundle
from sonardeck_sim.key_scripts.parsing import Word

from . import unix_port
from .board_log import BoardLog
from .heap_sizes import KB, PICO_HEAP_BYTES, compute_unix_heap_bytes
from .playback import DIVERGED

_TOLERANCE_BYTES = 2 * KB
_FRAME = re.compile(r'File "(sonardeck[^"]*)", line (\d+)')


class Failure(NamedTuple):
    reason: str
    word: Word | None  # of the script. None at boot


@dataclass(frozen=True)
class Pico:
    """One board, or a lone console: the hub's log and then the console's."""

    name: str
    logs: Sequence[BoardLog]


def build_firmware() -> bundle.Bundle:
    """Return the firmware's image for the unix port, with playback.py."""
    package, here = bundle.PACKAGE_DIRECTORY, Path(__file__).parent

    def build_files() -> bundle.Bundle:
        playback = {"playback.py": (here / "playback.py").read_text(encoding="utf-8")}
        return unix_port.build_bundle(bundle.load_sources()) | bundle.compile_files(playback)

    key = build_cache.compute_key(package, [*package.parent.glob("main.py"), *here.glob("*.py")])
    return build_cache.load_or_build("unix", key, build_files)


def measure_free_heap(pico: Pico, interpreter: Path, files: bundle.Bundle) -> int | Failure:
    """Return how many bytes a Pico's heap could lose before the script fails, or else its failure.

    That counts a step's temporary objects, and the fragments that are too small to use.
    """
    events = sorted(
        ((event, index) for index, log in enumerate(pico.logs) for event in log.events),
        key=lambda entry: entry[0].sequence,
    )
    files = files | {"/events": b"".join(event.pack(index) for event, index in events)}
    for index, log in enumerate(pico.logs):
        files |= {f"/store-{index}/{name}": content for name, content in log.files.items()}
    boots = [(log.boot_ms, log.seed, log.board.number if log.board else 0) for log in pico.logs]
    script = f"import playback; playback.play_log({boots!r})"
    role = "lone" if len(pico.logs) > 1 else "hub"  # the hub's ratio is the less favourable

    def find_failure(spare_bytes: int) -> Failure | None:
        heap_bytes = compute_unix_heap_bytes(role, spare_bytes)
        with tempfile.TemporaryDirectory(prefix="sonardeck-") as directory:
            try:
                unix_port.run_script(interpreter, files, script, Path(directory), heap_bytes)
            except (MemoryError, RuntimeError) as error:
                match = re.search(r"^events: (\d+)", str(error), re.MULTILINE)
                event_count = int(match[1]) if match else 0
                word = events[event_count - 1][0].word if event_count else None
                return Failure(_describe_error(str(error)), word)
        return None

    if failure := find_failure(0):
        return failure
    passing_bytes, failing_bytes = 0, PICO_HEAP_BYTES
    while failing_bytes - passing_bytes > _TOLERANCE_BYTES:
        middle = (passing_bytes + failing_bytes) // 2
        if find_failure(middle):
            failing_bytes = middle
        else:
            passing_bytes = middle
    return passing_bytes


def _describe_error(output: str) -> str:
    last_line = output.strip().rpartition("\n")[2]
    if last_line.endswith(DIVERGED):
        return "it did not do as on CPython; a board refuses a game or a page that would not fit"
    if frames := _FRAME.findall(output):
        module, line_number = frames[-1]
        path = module.removesuffix(".py").replace(".", "/")
        is_package = (bundle.PACKAGE_DIRECTORY.parent / path).is_dir()
        return f"{last_line} ({path}{'/__init__' * is_package}.py:{line_number})"
    return last_line
