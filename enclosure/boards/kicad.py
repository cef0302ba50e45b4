"""Runs the scripts of in_kicad/, which need the Python that KiCad's `pcbnew` was built for."""

import json
import os
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2]
PYTHON = os.environ.get("KICAD_PYTHON", "/usr/bin/python3")
SHARE = Path(os.environ.get("KICAD_SHARE", "/usr/share/kicad"))
MISSING_MESSAGE = (
    "KiCad 6 and its libraries were not found. On Debian 12, install kicad, kicad-footprints and"
    " kicad-symbols; elsewhere, also set KICAD_PYTHON and KICAD_SHARE"
)


class KicadError(Exception):
    """KiCad is missing, or could not make or read a board."""


@cache
def is_installed() -> bool:
    if not all(path.exists() for path in (Path(PYTHON), SHARE / "footprints", SHARE / "symbols")):
        return False
    probe = [PYTHON, "-c", "import pcbnew; print(pcbnew.GetMajorMinorVersion())"]
    return subprocess.run(probe, capture_output=True, text=True, check=False).stdout.startswith(
        "6."
    )


def build_board(description: dict[str, Any], path: Path) -> None:
    """Place, route and save the board in `description` at `path`."""
    _run_job("build", description=description, path=str(path), library=str(SHARE / "footprints"))


def read_board(path: Path) -> dict[str, Any]:
    """Return a saved board's parts, pads, texts and design rule violations."""
    return dict(_run_job("read", path=str(path)))


def plot_board(path: Path, directory: Path) -> dict[str, Any]:
    """Write Gerbers and drills to `directory`, and return each layer's polygons."""
    return dict(_run_job("plot", path=str(path), directory=str(directory)))


def _run_job(job: str, **arguments: object) -> Any:
    if not is_installed():
        raise KicadError(MISSING_MESSAGE)
    result = subprocess.run(
        [PYTHON, "-m", "enclosure.boards.in_kicad", job],
        input=json.dumps(arguments),
        cwd=ROOT,
        capture_output=True,
        text=True,
        check=False,
    )
    if result.returncode:
        raise KicadError(f"KiCad could not {job} the board: {result.stderr.strip()}")
    return json.loads(result.stdout)
