"""Runs ngspice on a netlist, and returns waveforms."""

import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float64]

MODELS = Path(__file__).with_name("models.lib")
MISSING_MESSAGE = "ngspice was not found. On Debian, install the package ngspice"


class SimulationError(Exception):
    """ngspice is missing, or did not finish."""


def is_installed() -> bool:
    return shutil.which("ngspice") is not None


def run_transient(
    lines: Sequence[str], seconds: float, probes: Mapping[str, str], start: float = 0
) -> dict[str, Wave]:
    """Return each probe's values by name, for `seconds` from `start`.
    `time` counts from `start`.
    """
    if not is_installed():
        raise SimulationError(MISSING_MESSAGE)
    netlist = [
        "Sonardeck",
        *lines,
        MODELS.read_text(encoding="utf-8"),
        ".options method=gear rshunt=1e9 abstol=1e-9 vntol=1e-5 itl1=500 itl4=100",
        ".control",
        "set wr_singlescale",
        "set num_threads=1",
        f"tran {(start + seconds) / 500} {start + seconds} {start} uic",
        *(f"let probe{n} = {expression}" for n, expression in enumerate(probes.values())),
        "wrdata waves.txt " + " ".join(f"probe{n}" for n in range(len(probes))),
        ".endc",
        ".end",
    ]
    with tempfile.TemporaryDirectory() as temp_directory:
        Path(temp_directory, "case.cir").write_text("\n".join(netlist), encoding="utf-8")
        command = ["ngspice", "--batch", "--no-spiceinit", "case.cir"]
        result = subprocess.run(
            command, cwd=temp_directory, capture_output=True, text=True, check=False
        )
        waves = Path(temp_directory, "waves.txt")
        columns = np.loadtxt(waves, ndmin=2).T if waves.exists() else None
    # Its exit status does not tell whether the analysis ran to the end.
    if columns is None or columns[0][-1] < start + 0.999 * seconds:
        raise SimulationError(f"ngspice did not finish:\n{result.stderr.strip()}")
    return {"time": columns[0] - start, **dict(zip(probes, columns[1:], strict=True))}
