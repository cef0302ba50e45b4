from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sonardeck import wiring
from sonardeck.board import pins
from sonardeck.board.leds import PEAK_LEVELS, Encoder
from sonardeck.board.panel import Panel
from tests.support.led_frames import decode_last_frame, estimate_milliamps

BLACK, RED, GREEN, BLUE, WHITE, GREY, EMBER = range(7)
PALETTE = bytes.fromhex("000000 ff0000 00ff00 0000ff ffffff 808080 200400")
BRIGHTEST = len(PEAK_LEVELS) - 1


def build_pixels(*colours):
    return bytearray(colours).ljust(256, b"\0")


@pytest.fixture
def panel(chip, clock):
    panel = Panel(clock)
    panel.configure(BRIGHTEST, 0, 0)
    chip.advance_ms(9)
    return panel


def test_the_panel_is_blanked_at_boot(chip, panel):
    assert decode_last_frame(chip) == bytes(768)


def test_a_frame_is_sent_green_first_with_gamma_and_without_blocking(chip, panel):
    assert panel.show(build_pixels(RED, GREEN, BLUE, GREY), PALETTE)
    assert list(decode_last_frame(chip)[:12]) == [0, 135, 0, 135, 0, 0, 0, 0, 135, 30, 30, 30]
    assert chip.blocked_us == 0


def test_the_pulses_suit_old_and_new_leds(chip, panel):
    panel.show(build_pixels(WHITE), PALETTE)
    zero_pulse, one_pulse = sorted(set(chip.bursts[-1][1]))
    assert 250 <= zero_pulse[0] <= 380
    assert 650 <= one_pulse[0] <= 950
    assert sum(zero_pulse) == sum(one_pulse) == 1250


@pytest.mark.parametrize("phase_ms", [0, 0.5, 0.99])
def test_a_frame_is_refused_until_the_last_has_latched(chip, panel, phase_ms):
    chip.advance_ms(phase_ms)
    for _ in range(400):
        panel.show(build_pixels(RED), PALETTE)
        chip.advance_ms(0.1)
    starts = [start_us for start_us, _ in chip.bursts[1:]]
    assert len(starts) == 5
    assert min(later - earlier for earlier, later in pairwise(starts)) >= 7680 + 280


@pytest.mark.parametrize(("volts", "powered"), [(0, False), (3.3, False), (4.4, True), (5.2, True)])
def test_the_panels_supply_is_sensed(chip, panel, volts, powered):
    chip.volts[pins.PANEL_POWER] = volts / 2
    assert panel.is_powered() == powered


def test_full_white_is_dimmed_to_just_under_the_cap(chip, panel):
    panel.show(bytearray([WHITE] * 256), PALETTE)
    assert 720 < estimate_milliamps(decode_last_frame(chip)) <= 800


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.binary(min_size=48, max_size=48), st.randoms(), st.integers(0, BRIGHTEST))
def test_no_frame_exceeds_the_current_limit_and_no_lit_pixel_goes_dark(palette, rng, brightness):
    pixels = bytearray(byte % 16 for byte in rng.randbytes(256))
    encoder = Encoder()
    encoder.configure(brightness, wiring.STRAIGHT, 0)
    encoder.encode_frame(pixels, palette)
    assert estimate_milliamps(encoder.frame) <= 800
    for led, colour in enumerate(pixels):
        assert any(encoder.frame[3 * led :][:3]) == any(palette[3 * colour :][:3])


def test_a_faint_colour_keeps_its_hue_at_the_lowest_brightness():
    encoder = Encoder()
    encoder.encode_frame(build_pixels(EMBER), PALETTE)
    assert list(encoder.frame[:3]) == [0, 1, 0]


def test_a_new_brightness_applies_to_the_same_palette():
    encoder = Encoder()
    levels = []
    for brightness in range(len(PEAK_LEVELS)):
        encoder.configure(brightness, 0, 0)
        encoder.encode_frame(build_pixels(GREEN), PALETTE)
        levels.append(encoder.frame[0])
    assert levels == sorted(set(levels))


@pytest.mark.parametrize(
    ("wiring_code", "first", "second", "seventeenth"),
    [
        (0, 0, 1, 31),
        (wiring.STRAIGHT, 0, 1, 16),
        (wiring.LAYOUT_COUNT + wiring.STRAIGHT, 0, 1, 32),
        (wiring.LAYOUT_COUNT * 24 + wiring.FROM_RIGHT, 143, 142, 175),
        (wiring.FROM_RIGHT, 15, 14, 16),
        (wiring.BY_COLUMNS, 0, 16, 241),
        (wiring.FROM_BOTTOM + wiring.BY_COLUMNS + wiring.STRAIGHT, 240, 224, 241),
    ],
)
def test_a_wiring_maps_chain_indexes_to_pixels(wiring_code, first, second, seventeenth):
    chain = wiring.build_pixel_map(wiring_code)
    assert (chain[0], chain[1], chain[16]) == (first, second, seventeenth)


def test_the_wirings_all_differ_and_each_reaches_every_led():
    chains = {
        bytes(wiring.build_pixel_map(wiring_code)) for wiring_code in range(wiring.WIRING_COUNT)
    }
    assert len(chains) == 16 + 16 * 24
    assert all(sorted(chain) == list(range(256)) for chain in chains)
