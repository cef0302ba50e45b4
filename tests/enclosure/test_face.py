import string
from itertools import combinations

import pytest

from enclosure.model.plan import Plan
from enclosure.pictures import screens
from sonardeck import keys
from sonardeck.console.ui.font import FIRST_CODE, GLYPH_WIDTH, build_glyph_columns
from sonardeck_sim.face import FACE, Spacing, compute_layout


def test_web_table_and_the_enclosure_have_the_same_face(default):
    assert Plan(default.dimensions).face == FACE


def test_capitals_and_digits_are_at_least_2_5_mm_tall(default):
    font = build_glyph_columns()
    for letter in string.ascii_uppercase + string.digits:
        start = (ord(letter) - FIRST_CODE) * GLYPH_WIDTH
        page = bytes(font[start : start + GLYPH_WIDTH]).ljust(128, b"\0")
        pixels = screens.get_oled_pixels(Plan(default.dimensions), [page] + [bytes(128)] * 7)
        assert max(pixel.bottom for pixel in pixels) - min(pixel.y for pixel in pixels) >= 2.5


def test_renders_show_captain_mid_game():
    captain = screens.play_sample_game()
    assert captain.title.startswith("CAPTAIN F9")
    assert "Your move" in captain.text


def test_heading_keys_follow_compass_layout():
    n, e, s, w, ok = (
        FACE.keys[code].centre for code in (keys.NORTH, keys.EAST, keys.SOUTH, keys.WEST, keys.OK)
    )
    assert n[0] == ok[0] == s[0]
    assert w[1] == ok[1] == e[1]
    assert n[1] < ok[1] < s[1]
    assert w[0] < ok[0] < e[0]


def test_stop_is_over_twice_the_size_of_any_other_key():
    *others, largest = sorted(FACE.keys, key=lambda cap: cap.width * cap.height)
    assert largest == FACE.keys[keys.STOP]
    assert largest.width * largest.height > 2 * others[-1].width * others[-1].height


def test_face_items_are_in_bounds_and_do_not_overlap():
    rects = [FACE.panel, FACE.oled, FACE.buzzer, *FACE.keys]
    for rect in rects:
        assert 0 < rect.x < rect.right < FACE.width
        assert 0 < rect.y < rect.bottom < FACE.height
    for a, b in combinations(rects, 2):
        assert a.right < b.x or b.right < a.x or a.bottom < b.y or b.bottom < a.y


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("MENU", ".", "no MENU key"),
        ("N  .", "N  STOP", "STOP key do not make a rectangle"),
        ("MENU", "MENU .", "differ in length"),
    ],
)
def test_invalid_key_plate_is_rejected(old, new, message):
    with pytest.raises(ValueError, match=message):
        compute_layout(Spacing(), [row.replace(old, new) for row in keys.PLATE])
