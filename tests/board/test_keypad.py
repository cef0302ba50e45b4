import pytest

from sonardeck import keys
from sonardeck.board import pins
from sonardeck.board.keypad import Keypad


@pytest.fixture
def play(chip, clock):
    """Takes each key's contact as text, one character for each read, and returns (ms, code)
    pairs.
    """
    keypad = Keypad(pins.KEYS, clock)

    def play(contacts, step_ms=1):
        reports = []
        for index in range(max(map(len, contacts.values()))):
            closed = [key for key, trace in contacts.items() if trace[index : index + 1] == "#"]
            chip.grounded = {pins.KEYS[key] for key in closed}
            if (code := keypad.read()) != keys.NO_KEY:
                reports.append((index * step_ms, code))
            chip.advance_ms(step_ms)
        return reports

    return play


@pytest.mark.parametrize("key", [key for key in range(16) if key != keys.MENU])
def test_a_key_acts_on_its_first_edge(play, key):
    assert play({key: "...###"}) == [(3, key)]


def test_bouncing_contacts_give_one_press(play):
    assert play({keys.OK: "#.#..#" + "#" * 60 + ".#..#.#" + "." * 40}) == [(0, keys.OK)]


def test_a_bounce_seen_just_before_a_long_step_is_no_second_press(play):
    assert play({keys.OK: "#.###.."}, step_ms=30) == [(0, keys.OK)]


def test_quick_taps_all_count(play):
    assert [ms for ms, _ in play({keys.OK: ("#" * 30 + "." * 30) * 3})] == [0, 60, 120]


def test_keys_that_close_together_all_count_and_stop_is_first(play):
    presses = play({keys.NORTH: "####", keys.STOP: "####", keys.OK: "####"})
    assert [code for _, code in presses] == [keys.STOP, keys.OK, keys.NORTH]


def test_a_held_direction_repeats_until_it_is_released(play):
    repeat_code = keys.EAST + keys.REPEAT
    reports = play({keys.EAST: "#" * 600 + "." * 600})
    assert reports == [(0, keys.EAST), (350, repeat_code), (460, repeat_code), (570, repeat_code)]


def test_other_keys_do_not_repeat(play):
    assert play({keys.TORPEDO: "#" * 1000}) == [(0, keys.TORPEDO)]


def test_menu_acts_once_its_release_has_settled(play):
    assert play({keys.MENU: "#.#" + "#" * 97 + ".#" + "." * 600}) == [(117, keys.MENU)]


def test_menu_held_explains_once_and_opens_no_menu(play):
    assert play({keys.MENU: "#" * 2000 + "." * 40}) == [(500, keys.EXPLAIN)]


def test_a_tap_of_menu_before_a_long_step_is_no_hold(play):
    assert play({keys.MENU: "#..."}, step_ms=600) == [(1200, keys.MENU)]


def test_stop_does_not_wait_for_a_held_menu(play):
    presses = play({keys.MENU: "#" * 600, keys.STOP: "." * 100 + "#" * 50})
    assert presses == [(100, keys.STOP), (500, keys.EXPLAIN)]
