"""Shared code of the benchmarks that run a probe on an emulated standalone console."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sonardeck_sim.errors import CommandError
from sonardeck_sim.flashing import bundle
from sonardeck_sim.flashing.folding import ConstantFolder
from tools.emulator import flashing


def run_probe(uf2: Path, probe: str, files: bundle.Bundle) -> tuple[Any, bundle.Bundle]:
    """Returns the JSON that the probe's `measure` printed, and the files that it left."""
    text = ConstantFolder(bundle.PACKAGE_DIRECTORY.parent).fold_module(
        Path(__file__).with_name(probe)
    )
    scripts = {
        "/probe.mpy": bundle.compile_module(text, "probe"),
        bundle.MAIN_PATH: bundle.INSTALL + b"import probe; probe.measure()",
    }
    result = flashing.run_probe(uf2, bundle.build_bundle() | scripts | files)
    return result.value, result.files


def main(measure: Callable[[Path], None], description: str | None) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("uf2", type=Path, help="MicroPython for the Pico")
    try:
        measure(parser.parse_args().uf2)
    except CommandError as error:
        print(error, file=sys.stderr)
        sys.exit(error.status)
