"""The players' display names."""

import pytest

from sonardeck_sim.virtual.devices import MemoryStore
from sonardeck_sim.web.names import PlayerNames


@pytest.mark.parametrize(
    ("raw_name", "expected_on_page", "expected_on_oled"),
    [
        ("  Zoë\n Müller ", "Zoë Müller", "Zoë Müll"),
        ("Zoe\u0308 Łuk", "Zoe\u0308 Łuk", "Zoë Luk"),
        ("Саша", "Саша", "Sasha"),
        ("Ann 🐙", "Ann 🐙", "Ann"),
        ("\x01\u202eBo\x7f\ud800", "Bo", "Bo"),
        ("{0} %s", "{0} %s", "{0} %s"),
        ("x" * 50, "x" * 20, "x" * 8),
    ],
)
def test_a_name_is_stored_and_transliterated_for_the_oled(
    raw_name, expected_on_page, expected_on_oled
):
    store = MemoryStore()
    PlayerNames(store).set_name("yellow-2", raw_name)
    names = PlayerNames(store)
    assert (names["yellow-2"], names.get_player_name(1, 1)) == (expected_on_page, expected_on_oled)
    assert names["blue-2"] == names.get_player_name(0, 1) == ""
