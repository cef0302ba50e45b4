"""Runs a script on real MicroPython, which `make test` installs."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
MICROPYTHON = ROOT / ".tools/micropython/bin/micropython"


def run_micropython(script, *arguments, heap="16M"):
    assert MICROPYTHON.exists(), "MicroPython is not installed: run `make test`"
    path = ":".join(str(ROOT / directory) for directory in ("firmware", "host_sim", "."))
    result = subprocess.run(
        [MICROPYTHON, "-X", f"heapsize={heap}", script, *map(str, arguments)],
        env={"MICROPYPATH": path + ":.frozen"},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout
