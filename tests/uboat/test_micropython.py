import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
MICROPYTHON = ROOT / ".tools/micropython/bin/micropython"


def run_session(interpreter):
    path = os.pathsep.join(str(ROOT / directory) for directory in (".", "firmware", "host_sim"))
    result = subprocess.run(
        [interpreter, ROOT / "tests/uboat/scripted_session.py"],
        env=os.environ | {"MICROPYPATH": path, "PYTHONPATH": path},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert result.returncode == 0, result.stderr
    return result


def test_micropython_gives_the_same_pictures_records_and_saves():
    micropython, cpython = run_session(MICROPYTHON), run_session(sys.executable)
    assert micropython.stdout == cpython.stdout
    assert micropython.stdout.count("game: uboat\ntype-viic: on") == 3
    assert "\nfire " in micropython.stdout
    assert micropython.stdout.endswith("restart\n")
    unloaded = {"sonardeck.hub.table", "sonardeck.crew", "sonardeck.console.stations.captain"}
    assert not unloaded & set(micropython.stderr.split())
    assert unloaded < set(cpython.stderr.split())
