"""Runs a script on the checkout's copy of MicroPython's unix port."""

from functools import partial
from pathlib import Path

from sonardeck_sim.fit import unix_port
from sonardeck_sim.fit.unix_port import build_bundle as build_bundle

MICROPYTHON = Path(__file__).parents[1] / ".tools/micropython/bin/micropython"

run_script = partial(unix_port.run_script, MICROPYTHON)
