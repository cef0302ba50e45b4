"""Settings and self-test, by key presses on the virtual table."""

from itertools import combinations
from math import dist

import pytest

from sonardeck import keys, wiring
from sonardeck.console.settings import FILE, HEADER
from sonardeck.console.settings.colour_blind import COLOUR_BLIND
from sonardeck.console.settings.pattern import draw_pattern
from sonardeck.console.ui import palette
from sonardeck.console.ui.canvas import Canvas
from sonardeck.rules.cells import apart
from sonardeck_sim.virtual.devices import FailingStore
from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.table import Table


@pytest.fixture
def player():
    table = Table((1, 0))
    table.run(400)
    return Player(table, table.boards[0])


def open_page(player, label):
    player.press("MENU")
    player.select_row(label)
    player.press("OK")


def reboot_console(player):
    player.table.reboot(player.board)
    player.table.run(400)


def test_each_setting_acts_at_once_and_outlasts_a_reboot(player):
    board = player.board
    open_page(player, "settings")
    player.press("W W S E")
    player.table.run(300)
    assert board.buzzer.tones[-2][1] > 0  # a sample of the new volume
    player.set_row_value("palette", "1")
    player.set_row_value("oled", "1")
    dimmed = board.panel.palette
    assert dimmed == bytes(level * 70 // 100 for level in COLOUR_BLIND)
    assert board.store.files[FILE].decode().splitlines() == [
        "Sonardeck settings, format 1",
        *["brightness 2", "oled 1", "order 0", "palette 1", "volume 4", "wiring 0"],
    ]
    board.buzzer.configure(0)
    reboot_console(player)
    assert (board.panel.palette, board.buzzer.volume, board.screen.controller) == (dimmed, 4, 1)


def test_volume_stops_at_silence(player):
    open_page(player, "settings")
    player.press("S W W W W")
    player.table.run(800)
    player.board.buzzer.tones.clear()
    player.press("W")
    player.table.run(300)
    assert {hertz for _, hertz in player.board.buzzer.tones} == {0}


def test_looking_at_the_settings_writes_nothing(player):
    open_page(player, "settings")
    player.press("S N BACK")
    assert not player.board.store.files


def test_a_full_flash_is_reported_and_the_setting_still_holds(player):
    player.board.store.capacity = 0
    open_page(player, "settings")
    player.press("S E")
    assert "Not saved" in player.text
    assert player.board.buzzer.volume == 4
    player.table.run(7000, 20_000)
    assert player.title.startswith("! ")
    player.board.store.capacity = 10_000
    player.table.run(4000, 20_000)
    assert not player.title.startswith("! ")
    assert b"volume 4" in player.board.store.read("settings")


@pytest.mark.parametrize(
    ("stored", "volume"),
    [
        (f"{HEADER}\nbrightness 99\nvolume 1\nwiring -3\nsparkle 2\noled\n".encode(), 1),
        (f"{HEADER}\r\nvolume 2\r\n".encode(), 2),
        (b"Sonardeck settings, format 2\nvolume 1\n", 3),
        (b"\xff\xfe\x00", 3),
        (b"", 3),
    ],
)
def test_what_cannot_be_understood_keeps_its_default(player, stored, volume):
    player.board.store.files[FILE] = stored
    reboot_console(player)
    assert (player.board.buzzer.volume, player.board.panel.palette) == (volume, palette.PALETTE)
    assert player.board.store.files[FILE] == stored


@pytest.mark.parametrize("stored", [b"", b"\xff\xfe\x00", b"Sonardeck settings, format 2\n"])
def test_a_file_that_cannot_be_understood_is_reported_and_kept_aside(player, stored):
    files = player.board.store.files
    files[FILE] = stored
    reboot_console(player)
    open_page(player, "settings")
    assert "A change keeps it aside" in player.text
    player.press("W W")
    assert files["settings.bad"] == stored
    assert b"brightness 2" in files[FILE]


def test_a_second_damaged_file_does_not_replace_the_first(player):
    files = player.board.store.files
    files.update({FILE: b"second", "settings.bad": b"first"})
    reboot_console(player)
    open_page(player, "settings")
    player.press("W W")
    assert (files["settings.bad"], files["settings.bad2"]) == (b"first", b"second")


def test_settings_that_could_not_be_read_at_boot_are_not_written_over(player):
    store = player.board.store = FailingStore()
    store.files[FILE] = f"{HEADER}\nvolume 1\nwiring 3\n".encode()
    store.failing = ("read",)
    reboot_console(player)
    open_page(player, "settings")
    player.press("W")
    assert b"wiring 3" in store.files[FILE]
    store.failing = ()
    player.table.run(3500)
    assert {b"brightness 3", b"volume 1", b"wiring 3"} <= set(store.files[FILE].split(b"\n"))
    assert player.board.buzzer.volume == 1


def test_every_brightness_step_can_be_seen(player):
    open_page(player, "settings")
    player.press("W W W W")
    levels = []
    for _ in range(8):
        levels.append(sum(player.board.panel.palette))
        player.press("E")
    assert levels == sorted(set(levels))


def test_reset_needs_ok_and_leaves_the_hardware_as_it_was_set_up(player):
    files = player.board.store.files
    files[FILE] = f"{HEADER}\nbrightness 0\nvolume 0\npalette 1\nwiring 3\noled 1\n".encode()
    reboot_console(player)
    open_page(player, "settings")
    player.select_row("reset")
    player.press("E W")
    assert player.board.buzzer.volume == 0
    player.press("OK")
    assert (player.board.buzzer.volume, player.board.panel.palette) == (3, palette.PALETTE)
    assert files[FILE].decode().splitlines()[1:] == [
        *["brightness 4", "oled 1", "order 0", "palette 0", "volume 3", "wiring 3"]
    ]


class Browser:
    def get_player_name(self, _team, _socket):
        return ""


def test_a_browser_has_no_rows_for_hardware_and_no_setting_scrambles_it(player):
    player.board.browser = Browser()
    player.board.store.files[FILE] = f"{HEADER}\nwiring 3\norder 2\n".encode()
    reboot_console(player)
    player.press("MENU")
    with pytest.raises(LookupError):
        player.select_row("self_test")
    player.select_row("settings")
    player.press("OK")
    for label in ("panel", "oled"):
        with pytest.raises(LookupError):
            player.select_row(label)
    draw_pattern(pattern := Canvas())
    assert (player.board.panel.pixels, player.board.panel.palette) == (pattern.lit, palette.PALETTE)


def answer_from_leds(player):
    """Answer the finder's questions from the LEDs alone."""

    def give_answer(answer):
        player.select_row(answer)
        player.press("OK")

    def get_sides(pixels):
        rows = {pixel // 16 % size for pixel in pixels}
        columns = {pixel % size for pixel in pixels}
        named = {"top": rows == {0}, "bottom": rows == {size - 1}, "left": columns == {0}}
        return {side for side, holds in (named | {"right": columns == {size - 1}}).items() if holds}

    size = 16
    if not get_sides(player.get_lit_pixels(palette.WHITE)):
        give_answer("tiles")
        size = 8
        for _ in range(3):
            row, column = divmod(min(player.get_lit_pixels(palette.WHITE)), 16)
            give_answer(("bottom" if row else "top") + ("_right" if column else "_left"))
    phases = []
    for _ in range(3):
        phases.append(set(player.get_lit_pixels(palette.WHITE)))
        player.table.run(180, 20_000)
    (edge,) = get_sides(phases[0])
    give_answer(edge)
    (end,) = get_sides(set.union(*phases) - set.intersection(*phases)) - {edge}
    give_answer(end)
    pixel, other = player.get_lit_pixels(palette.WHITE)
    give_answer("side_by_side" if apart(pixel, other) == 1 else "far_apart")
    for _ in range(2):
        rgb = player.board.panel.to_rgb()
        give_answer(
            max(("red", "green", "blue"), key=lambda name: sum(rgb["rgb".index(name[0]) :: 3]))
        )


@pytest.mark.parametrize("way", [*range(16), *(16 * (1 + rank) + rank % 16 for rank in range(24))])
def test_the_answers_set_up_any_panel_or_any_order_of_tiles(player, way):
    panel = player.board.panel
    panel.wiring, panel.colour_order = way, way % len(wiring.COLOUR_ORDERS)
    open_page(player, "settings")
    player.select_row("panel")
    player.press("OK")
    answer_from_leds(player)
    draw_pattern(pattern := Canvas())
    assert player.title.startswith("SETTINGS")
    assert not way or f"wiring {way}\n".encode() in player.board.store.files[FILE]
    assert (panel.pixels, panel.palette) == (pattern.lit, palette.PALETTE)


def test_leaving_the_finder_half_way_changes_nothing(player):
    open_page(player, "settings")
    before = player.board.panel.to_rgb()
    player.select_row("panel")
    player.press("OK S OK OK BACK")
    assert player.board.panel.to_rgb() == before


def test_the_self_test_asks_for_each_key_and_beeps_for_it(player):
    open_page(player, "self_test")
    for tried, legend in enumerate(keys.LEGENDS):
        assert f"{tried}/16 keys Press {legend}" in player.text
        player.press(legend)
        player.table.run(120, 10_000)
    assert "Every key works" in player.text
    assert len({hertz for _, hertz in player.board.buzzer.tones} - {0}) == 16
    player.press("BACK BACK")
    assert player.title.startswith("SONARDECK")


def test_the_self_test_counts_the_links_errors_as_they_come(player):
    open_page(player, "self_test")
    assert "Link socket 1" in player.text
    assert "Bad frames 0" in player.text
    player.board.port.cable.down.transmit_bytes(player.table.clock.true_us, b"\0noise\0")
    player.table.run(700)
    assert "Bad frames 1" in player.text
    player.table.unplug(player.board, on_usb=True)
    player.table.run(2100, 10_000)
    assert "Link NO HUB" in player.text


def test_a_console_on_usb_alone_says_that_its_panel_has_no_power(player):
    player.board.panel.has_power = False
    player.table.run(400)
    assert "The panel has no 5 V" in player.text
    open_page(player, "self_test")
    assert "Panel 5 V NO" in player.text


# Viénot, Brettel and Mollon's projections (1999): red and green collapse to one mixture.
@pytest.mark.parametrize("red_share", [0.112, 0.293], ids=["protanopia", "deuteranopia"])
@pytest.mark.parametrize(
    "together",
    [
        palette.KINDS,
        palette.FAINT_KINDS,
        (palette.ISLAND, palette.RED, palette.TARGET, palette.LEG_SHADES[0]),
    ],
    ids=["systems", "faint systems", "chart"],
)
def test_the_colour_blind_palette_parts_the_colours_that_such_eyes_confuse(red_share, together):
    def find_closest_pair(colours):
        seen = []
        for colour in together:
            red, green, blue = ((level / 255) ** 2.2 for level in colours[3 * colour :][:3])
            mixture = red_share * red + (1 - red_share) * green
            seen.append((mixture ** (1 / 2.2), blue ** (1 / 2.2)))
        return min(dist(first, other) for first, other in combinations(seen, 2))

    assert find_closest_pair(COLOUR_BLIND) > 1.3 * find_closest_pair(palette.PALETTE)
