"""Plays recordings on the emulated Pico or the unix port, and parses the measurements."""

import json
import struct
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sonardeck_sim.flashing import bundle
from sonardeck_sim.flashing.folding import ConstantFolder
from tools import unix_port
from tools.benchmarks.measuring.input_recording import InputRecording, Step
from tools.benchmarks.measuring.playback import RESULT
from tools.emulator import flashing

SCRIPT_DIRECTORY = Path(__file__).parent


class Result(NamedTuple):
    step_us: int
    used_before: int
    used_after: int
    free: int
    pause_us: int


@dataclass(frozen=True)
class Run:
    measurements: dict[str, int]
    recordings: list[InputRecording]
    results: list[list[Result]]  # by recording, then by step

    def iter_game_steps(self) -> Iterator[tuple[Step, Result]]:
        for recording, results in zip(self.recordings, self.results):
            yield from list(zip(recording.steps, results))[recording.under_way_index :]


def run_on_emulator(
    uf2: Path, role: str, recordings: list[InputRecording], plain: bool = False
) -> Run:
    plan = role, [(recording.role, list(recording.options)) for recording in recordings]
    files = bundle.build_bundle(plain) | {
        bundle.MAIN_PATH: bundle.INSTALL + b"import probe; probe.measure()"
    }
    files["/plan"] = json.dumps(plan).encode()
    for name in ("probe", "playback"):
        files[f"/{name}.mpy"] = bundle.compile_module(_fold_script(name), name)
    for index, recording in enumerate(recordings):
        files[f"/{index}/inputs"] = recording.pack()
    measurements, stored, stack_bytes = flashing.run_probe(uf2, files, is_hub=role == "hub")
    for index, recording in enumerate(recordings):
        _verify_files(
            recording,
            {name: stored.get(f"/{index}/store/{name}") for name in recording.expected_files},
        )
    results = [_parse_results(stored[f"/{index}/results"]) for index in range(len(recordings))]
    return Run(measurements | {"stack": stack_bytes}, recordings, results)


def run_on_unix_port(
    recording: InputRecording, heap_bytes: int, plain: bool = False
) -> list[Result]:
    """Raises MemoryError if the heap is too small."""
    files = _build_unix_firmware(plain) | {
        "/playback.mpy": _build_unix_playback(),
        "/inputs": recording.pack(),
    }
    script = (
        f"import playback; playback.play_recording({recording.role!r}, {recording.options!r}, '.')"
    )
    with tempfile.TemporaryDirectory() as directory:
        unix_port.run_script(files, script, Path(directory), heap_bytes)
        _verify_files(
            recording, {file.name: file.read_bytes() for file in Path(directory).glob("store/*")}
        )
        return _parse_results(Path(directory, "results").read_bytes())


def _verify_files(recording: InputRecording, files: Mapping[str, bytes | None]) -> None:
    """A board that ignored its recording would give falsely good measurements."""
    for name, content in recording.expected_files.items():
        if files.get(name) != content:
            raise RuntimeError(f"the {recording.role} diverged from the recording: {name} differs")


@cache
def _build_unix_firmware(plain: bool) -> bundle.Bundle:
    return unix_port.build_bundle(bundle.load_sources(), plain)


@cache
def _build_unix_playback() -> bytes:
    return unix_port.build_bundle({"playback.py": _fold_script("playback")}, plain=True)[
        "/playback.mpy"
    ]


def _fold_script(name: str) -> str:
    return ConstantFolder(bundle.PACKAGE_DIRECTORY.parent).fold_module(
        SCRIPT_DIRECTORY / f"{name}.py"
    )


def _parse_results(results: bytes) -> list[Result]:
    return [Result(*fields) for fields in struct.iter_unpack(RESULT, results)]
