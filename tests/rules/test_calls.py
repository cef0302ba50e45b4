"""Calls made aloud, in the rulebook's own forms."""

import pytest

from sonardeck.rules import BLUE, YELLOW, Malformed, Setup, parse_order
from sonardeck.rules.descriptions import describe_event
from tests.support.scenes import Scene


def describe_full_gauge_events(team, **setup):
    scene = Scene(**setup)
    scene.blue.gauges[:2] = [0, 2]
    events = scene.play("blue move N", "blue charge mine")
    assert events == []
    events = scene.make_owed_marks().play("blue move N", "blue charge torpedo")
    heard = [event for event in events if event.heard_by(team)]
    return [str(describe_event(event, scene.game.setup)) for event in heard]


@pytest.mark.parametrize("setup", [{}, {"calls": "quiet"}])
def test_a_full_gauge_is_a_secret_while_calls_are_quiet(setup):
    assert describe_full_gauge_events(BLUE, **setup) == ["Blue's torpedo: charged"]
    assert describe_full_gauge_events(YELLOW, **setup) == []
    assert "calls" not in str(Setup(**setup))


def test_the_enemy_hears_a_full_gauge_when_calls_are_aloud():
    assert describe_full_gauge_events(YELLOW, calls="aloud") == ["Blue: torpedo ready!"]
    assert "calls: aloud" in str(Setup(calls="aloud")).splitlines()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("answer line N sector 7", "answer column N sector 7"),
        ("answer sector 7 LINE 12", "answer sector 7 row 12"),
        ("answer line c line 4", "answer column C row 4"),
        ("note line C", "note column C"),
    ],
)
def test_a_line_is_a_column_by_its_letter_and_a_row_by_its_number(text, expected):
    assert parse_order("blue " + text) == parse_order("blue " + expected)


@pytest.mark.parametrize("text", ["line", "line N12 row 3", "line ? row 3", "row 3 line"])
def test_a_line_that_is_neither_is_malformed(text):
    with pytest.raises(Malformed, match="a row's number or a column's letter"):
        parse_order("blue answer " + text)
