import pytest

from sonardeck.board.oled import Oled
from tools.emulator.oled import OledController

SSD1306, SH1106, SSD1309 = KINDS = range(3)
PICTURE = [bytearray((page * 16 + column) % 256 for column in range(128)) for page in range(8)]


def draw_picture(oled):
    for page, columns in enumerate(PICTURE):
        oled.show_page(page, columns)


def resync_module(oled):
    oled.probe_module()
    for _ in range(8):
        oled.send_stale_page()


@pytest.mark.parametrize("address", [0x3C, 0x3D])
@pytest.mark.parametrize("kind", KINDS)
def test_each_controller_at_either_address_shows_the_picture(chip, kind, address):
    module = chip.i2c_devices[address] = OledController(kind == SH1106, kind == SSD1309)
    oled = Oled()
    oled.configure(kind)
    draw_picture(oled)
    resync_module(oled)
    assert module.get_visible_pages() == PICTURE


def test_the_wrong_type_only_shifts_the_picture_and_the_right_one_corrects_it(chip):
    module = chip.i2c_devices[0x3C] = OledController(sh1106=False)
    oled = Oled()
    oled.configure(SH1106)
    draw_picture(oled)
    resync_module(oled)
    assert module.get_visible_pages()[3][2:] == PICTURE[3][:-2]
    oled.configure(SSD1306)
    resync_module(oled)
    assert module.get_visible_pages() == PICTURE


@pytest.mark.parametrize("setting", KINDS)
@pytest.mark.parametrize("kind", KINDS)
def test_no_setting_blanks_any_controller(chip, kind, setting):
    module = chip.i2c_devices[0x3C] = OledController(kind == SH1106, kind == SSD1309)
    oled = Oled()
    oled.configure(setting)
    draw_picture(oled)
    resync_module(oled)
    assert bytes(PICTURE[3][2:-2]) in module.get_visible_pages()[3]


def test_an_ssd1309_gets_its_own_drive_at_once_and_after_it_is_plugged_in_again(chip):
    module = chip.i2c_devices[0x3C] = OledController(ssd1309=True)
    oled = Oled()
    assert module.contrast == 0xCF
    oled.configure(SSD1309)
    assert module.contrast == 0x8F
    chip.i2c_devices.clear()
    resync_module(oled)
    module = chip.i2c_devices[0x3C] = OledController(ssd1309=True)
    resync_module(oled)
    assert module.contrast == 0x8F


def test_no_call_blocks_for_longer_than_one_page_transfer(chip):
    chip.i2c_devices[0x3C] = OledController()
    oled = Oled()
    for call in (lambda: oled.show_page(0, PICTURE[0]), oled.send_stale_page):
        chip.blocked_us = 0
        call()
        assert chip.blocked_us < 3100


def test_a_module_that_is_plugged_in_late_or_again_gets_the_whole_frame(chip):
    oled = Oled()
    draw_picture(oled)
    for _ in range(2):
        chip.i2c_devices.clear()
        resync_module(oled)
        module = chip.i2c_devices[0x3C] = OledController()
        resync_module(oled)
        assert module.get_visible_pages() == PICTURE


def test_a_stuck_bus_costs_one_short_timeout_and_is_not_retried(chip):
    chip.i2c_devices[0x3C] = OledController()
    oled = Oled()
    chip.i2c_stuck, chip.blocked_us = True, 0
    draw_picture(oled)
    oled.send_stale_page()
    assert chip.blocked_us == 10_000
