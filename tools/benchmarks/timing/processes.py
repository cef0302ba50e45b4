"""Starts `sonardeck` in a new interpreter, and measures it."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tools.benchmarks.timing.inputs import Inputs

# A fork server's workers are not the command's children, so their CPU time would go uncounted.
COUNT_WORKERS = "import multiprocessing; multiprocessing.set_start_method('spawn')"


class Timing(NamedTuple):
    cpu_s: float
    wall_s: float


class Case(NamedTuple):
    name: str
    usual_input: str  # empty if the input has no size
    measure: Callable[[Inputs], Timing]


def start_command(inputs: Inputs, arguments: list[str], prelude: str = "") -> subprocess.Popen[str]:
    """Run in `inputs.directory`, which is first on sys.path. `prelude` is Python to run first."""
    code = f"{prelude}\nfrom sonardeck_sim.cli import main\nraise SystemExit(main())"
    environment = os.environ | {
        "PYTHONDONTWRITEBYTECODE": "",  # an installed package has its bytecode
        "XDG_CACHE_HOME": str(inputs.cache_directory),
    }
    return subprocess.Popen(
        [sys.executable, "-c", code, *arguments],
        cwd=inputs.directory,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def time_command(
    inputs: Inputs, arguments: list[str], prelude: str = "", expected_error: str = ""
) -> Timing:
    """Raise RuntimeError unless the command succeeds or, with `expected_error`, prints that."""
    started_s = time.monotonic()
    with start_command(inputs, arguments, prelude) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    timing = Timing(usage.ru_utime + usage.ru_stime, time.monotonic() - started_s)
    if expected_error not in output or bool(status) != bool(expected_error):
        raise RuntimeError(f"sonardeck {arguments} ended with wait status {status}: {output}")
    return timing


def read_cpu_s(pid: int) -> float:
    """The CPU time so far of a running process and its finished children, on Linux."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
