"""`make timing` runs. Its times are never asserted."""

import re

import pytest

from sonardeck_sim.cli import COMMANDS
from tools.benchmarks.timing import commands, inputs, pages, processes
from tools.benchmarks.timing.__main__ import main


def test_every_command_has_a_case():
    assert {re.split("[, ]", case.name)[0] for case in commands.CASES + pages.CASES} >= {*COMMANDS}


def test_a_command_and_a_page_are_timed_at_each_scale(monkeypatch, capsys):
    monkeypatch.setattr(inputs, "ORDER_COUNT", 4)
    monkeypatch.setattr(inputs, "RECORD_COUNT", 1)
    monkeypatch.setattr(inputs, "_DISTINCT_GAME_COUNT", 1)
    main(["--runs", "1", "--only", "players", "pull, missing", "page /watch"])
    rows = [line.split("|") for line in capsys.readouterr().out.splitlines()[2:]]
    figure_counts = {row[1].strip(): len(re.findall(r"\d\.\d\d", str(row))) for row in rows}
    assert figure_counts == {"players": 4, "pull, missing port": 2, "page /watch": 4}


def test_a_command_that_fails_gives_no_time(tmp_path):
    with pytest.raises(RuntimeError, match=r"missing\.game"):
        processes.time_command(inputs.Inputs(tmp_path, 1), ["replay", "missing.game"])
