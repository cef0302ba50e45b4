from itertools import combinations, count, product

import pytest

from sonardeck import keys
from sonardeck.board import pins
from sonardeck.board.matrix_keypad import MatrixKeypad

CONTACTS = dict(
    zip(" ".join(keys.MATRIX).split(), product(pins.MATRIX_ROWS, pins.MATRIX_COLUMNS), strict=True)
)


@pytest.fixture
def hold_keys(chip, clock):
    """Closes just these keys for a while, and returns the legends that are reported meanwhile."""
    keypad = MatrixKeypad(clock)

    def hold_keys(legends, read_count=3):
        chip.joined = {CONTACTS[legend] for legend in legends}
        codes = []
        for _ in range(read_count):
            codes.append(keypad.read())
            chip.advance_ms(16)
        return [keys.LEGENDS[code % keys.REPEAT] for code in codes if code != keys.NO_KEY]

    return hold_keys


def test_each_key_is_reported_once_and_the_layout_has_all_sixteen(hold_keys):
    for legend in keys.LEGENDS:
        assert hold_keys([legend]) + hold_keys([]) == [legend]


def test_an_idle_read_does_not_block(chip, hold_keys):
    chip.blocked_us = 0
    assert (hold_keys([]), chip.blocked_us) == ([], 0)


def test_any_two_keys_are_both_reported(hold_keys):
    for pair in combinations(keys.LEGENDS, 2):
        assert sorted(hold_keys(pair) + hold_keys([])) == sorted(pair)


def test_no_three_keys_report_a_fourth(hold_keys):
    for triple in combinations(keys.LEGENDS, 3):
        reported = hold_keys(triple[:2], 2) + hold_keys(triple, 2) + hold_keys([])
        assert set(triple[:2]) <= set(reported) <= set(triple)
        assert len(reported) == len(set(reported))


def test_an_ambiguous_key_is_reported_once_another_is_released(hold_keys):
    assert hold_keys(["SONAR", "MINE"]) == ["SONAR", "MINE"]
    assert hold_keys(["SONAR", "MINE", "BACK"]) == []
    assert hold_keys(["SONAR", "BACK"]) == ["BACK"]


def test_stop_gets_through_beside_an_ambiguous_rectangle(hold_keys):
    assert hold_keys(["MINE", "BACK", "TORPEDO", "STOP"]) == ["STOP"]


def test_a_released_direction_does_not_repeat_as_a_ghost(hold_keys):
    assert hold_keys(["W"], 24) == ["W", "W"]
    assert hold_keys(["W", "MINE", "BACK", "TORPEDO"]) == []
    assert hold_keys(["MINE", "BACK", "TORPEDO"], 30) == []


@pytest.mark.parametrize("read_index", range(10))
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["MINE", "SONAR"], ["MINE", "SONAR", "BACK"]),
        (["MINE", "SONAR", "SILENCE"], []),
        (["SILENCE"], ["MINE", "SONAR", "BACK"]),
    ],
)
def test_contacts_that_change_during_a_scan_give_no_false_key(
    chip, hold_keys, before, after, read_index
):
    def change_contacts():
        if next(reads) == read_index:
            chip.joined = {CONTACTS[legend] for legend in after}

    reads = count()
    chip.on_pin_read = change_contacts
    assert set(hold_keys(before, 6)) <= {*before, *after}
