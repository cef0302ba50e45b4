"""Every command reports a bad number, a full standard output and Ctrl-C in one line."""

import os
import signal
import subprocess
from pathlib import Path

import pytest

from sonardeck_sim.cli import main
from sonardeck_sim.soak.run import Outcome
from tests.support.server import SONARDECK
from tests.support.web_client import wait_until


@pytest.mark.parametrize(
    ("command", "value"),
    [
        ("soak --seed 1 --games", "9" * 30),
        ("match --games", "9" * 30),
        ("soak --games 2 --seed", "9" * 4300),
        ("match --seed", "9" * 4300),
        ("chart --seed", "9" * 5000),
        ("chart --seed 1 --islands", "9" * 4300),
        ("panel --wiring", "9" * 4300),
        ("sim --no-browser --port", "9" * 4300),
        ("sim --no-browser --away-after", "inf"),
        ("sim --no-browser --away-after", "1e308"),
        ("sim --no-browser --away-after", "nan"),
    ],
    ids=lambda text: text[:30],
)
def test_an_out_of_range_number_gives_one_short_line(capsys, command, value):
    assert main([*command.split(), value]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert command.split()[-1] in line
    assert len(line) < 160


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no /dev/full")
@pytest.mark.parametrize("command", ["--help", "chart alpha", "box"])
def test_a_full_standard_output_gives_one_line(monkeypatch, command):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with open("/dev/full", "w") as full:
        process = subprocess.run([SONARDECK, *command.split()], stdout=full, stderr=subprocess.PIPE)
    expected = b"sonardeck: cannot write the output: No space left on device\n"
    assert (process.returncode, process.stderr) == (1, expected)


def test_ctrl_c_in_the_soak_gives_one_line(tmp_path):
    command = [SONARDECK, "soak", "--games", "999", "--seed", "1", "--records", tmp_path / "out"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as process:
        try:
            wait_until((tmp_path / "out").exists)
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(1)  # for the workers to start
        finally:
            os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        errors = process.communicate(timeout=40)[1]
    assert (process.returncode, errors) == (130, b"sonardeck: interrupted\n")


def test_a_second_soak_keeps_the_first_record(tmp_path, monkeypatch):
    outcome = Outcome(7)
    outcome.finished = True
    monkeypatch.setattr("sonardeck_sim.commands.soak.run_soak", lambda _seed: outcome)
    for outcome.record in ("first", "second"):
        assert main(["soak", "--games", "1", "--seed", "7", "--records", str(tmp_path)]) == 0
    records = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert records == {"soak-7.game": "first", "soak-7-2.game": "second"}
