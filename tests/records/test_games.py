"""Each record in tests/games must give the result in the JSON file beside it."""

import json
from pathlib import Path

import pytest

from sonardeck_sim.cli import main

RECORDS = sorted((Path(__file__).parents[1] / "games").glob("*.game"))


def select_expected_keys(actual, expected):
    """Return `actual` restricted to the keys of `expected`, with unordered lists sorted."""
    part = {key: actual[key] for key in expected}
    for team in ("blue", "yellow"):
        part[team] = {
            key: sorted(value) if key in ("mines", "breakdowns") else value
            for key, value in actual[team].items()
            if key in expected[team]
        }
    return part


def test_the_records_are_found():
    assert len(RECORDS) >= 21


@pytest.mark.parametrize("record", RECORDS, ids=lambda path: path.stem)
def test_record_gives_its_listed_result(record, capsys):
    assert main(["replay", str(record), "--keep-going", "--json"]) == 0
    expected = json.loads(record.with_suffix(".json").read_text())
    actual = json.loads(capsys.readouterr().out)
    assert select_expected_keys(actual, expected) == select_expected_keys(expected, expected)
