"""Adafruit's NeoPixel library as a reference for our driver, and under `sonardeck panel`."""

import io
import sys
from random import Random
from types import SimpleNamespace

import pytest

from sonardeck import wiring
from sonardeck.board.leds import GAMMA, PEAK_LEVELS
from sonardeck.board.panel import Panel
from sonardeck_sim import cli
from sonardeck_sim.commands import panel as command
from tests.support.led_frames import decode_last_frame, estimate_milliamps


@pytest.fixture
def written(monkeypatch):
    """Each buffer that the library sends to a fake Raspberry Pi pin."""
    buffers = []
    pin = SimpleNamespace(deinit=lambda: None)
    modules = {
        "board": {"D18": 18},
        "microcontroller": {"Pin": int},
        "digitalio": {"DigitalInOut": lambda _: pin, "Direction": SimpleNamespace(OUTPUT=1)},
        "neopixel_write": {"neopixel_write": lambda _, buffer: buffers.append(bytes(buffer))},
    }
    for name, contents in modules.items():
        monkeypatch.setitem(sys.modules, name, SimpleNamespace(**contents))
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n"))
    monkeypatch.setattr(command, "FRAME_DURATION_S", 0)
    yield buffers
    sys.modules.pop("neopixel", None)


@pytest.mark.parametrize("order", wiring.COLOUR_ORDERS)
def test_our_driver_sends_the_bytes_that_adafruits_does(chip, clock, written, order):
    import neopixel

    rng = Random(order)
    colours = [[rng.randrange(100, 256) for _ in "RGB"] for _ in range(20)]
    colours += [[0, 0, 0]] * 10  # so that the current cap dims nothing
    pixels = bytearray(rng.randrange(len(colours)) for _ in range(256))
    strip = neopixel.NeoPixel(18, 256, auto_write=False, pixel_order=order)
    strip[:] = [
        [round((level / 255) ** GAMMA * PEAK_LEVELS[1]) for level in colours[pixel]]
        for pixel in pixels
    ]
    strip.show()

    panel = Panel(clock)
    panel.configure(1, wiring.STRAIGHT, wiring.COLOUR_ORDERS.index(order))
    chip.advance_ms(9)
    panel.show(pixels, bytes(level for colour in colours for level in colour))
    assert decode_last_frame(chip) == written[0]


def test_the_test_pattern_follows_the_options_and_the_panel_ends_dark(written):
    assert cli.main(["panel", "--wiring", "9", "--order", "bgr"]) == 0
    pattern, dark = written
    assert list(pattern[3 * 15 :][:3]) == [40, 40, 40]  # the corner, at the first row's far end
    assert list(pattern[3 * (5 * 16 + 14) :][:3]) == [0, 0, 40]  # the top of the R
    assert dark == bytes(768)


def test_a_record_is_replayed_move_by_move_within_the_current_cap(written, tmp_path):
    record = tmp_path / "short.game"
    record.write_text("blue start A1\nyellow start O15\nblue move E\nblue charge mine\n")
    assert cli.main(["panel", str(record)]) == 0
    white = [
        [index // 3 for index in range(0, 768, 3) if min(frame[index : index + 3]) > 20]
        for frame in written
    ]
    assert white == [[0], [0, 238], [1, 238], []]
    assert max(map(estimate_milliamps, written)) <= 800


def test_each_route_is_in_its_teams_colour(written, tmp_path):
    record = tmp_path / "both.game"
    record.write_text("blue start A1\nyellow start O1\nblue move E\nyellow move W\n")
    assert cli.main(["panel", str(record), "--wiring", "8", "--order", "rgb"]) == 0
    blue, yellow = (written[-2][3 * index :][:3] for index in (0, 14))
    assert blue[2] > 10 > blue[0]
    assert yellow[0] > 10 > yellow[2]


def test_a_refused_order_lights_nothing(written, tmp_path, capsys):
    record = tmp_path / "wrong.game"
    record.write_text("blue start A1\nblue move E\n")
    assert cli.main(["panel", str(record)]) == 1
    assert capsys.readouterr().err.startswith(f"{record}:2: ")
    assert not written


def test_without_the_extra_it_says_how_to_install_it(written, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "neopixel", None)
    assert cli.main(["panel"]) == 1
    assert "pip install '.[panel]'" in capsys.readouterr().err


def test_a_computer_that_is_not_a_raspberry_pi_is_an_error(written, capsys):
    del sys.modules["board"].D18
    assert cli.main(["panel"]) == 1
    assert capsys.readouterr().err == "this needs a Raspberry Pi, with the panel on GPIO18\n"
