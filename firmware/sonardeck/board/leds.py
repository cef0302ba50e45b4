"""Encodes a frame for a WS2812 panel: wiring order, gamma and the current limit.

Nothing here touches hardware, so `sonardeck panel` uses it on a Raspberry Pi too.
"""

from sonardeck.native import micropython, ptr8
from sonardeck.wiring import COLOUR_ORDERS, LED_COUNT, build_pixel_map

GAMMA = 2.2
PEAK_LEVELS = (8, 12, 18, 27, 40, 60, 90, 135)  # the byte for full colour, by brightness

# A whole console may draw 0.8 A, because more would drop too much voltage in its cable.
MAX_CURRENT_MA = 800
PICO_MA = 50  # 30 at 125 MHz, scaled to 200 MHz
BOARD_MA = PICO_MA + 150  # 80 for a half-lit 2.42 inch OLED, and 70 for Stop!
# On a computer's USB port, a breadboard console has less current and smaller parts.
USB_CURRENT_MA = 500
BREADBOARD_MA = PICO_MA + 30  # 20 for a 0.96 inch OLED, and 10 for a buzzer behind 470 ohm
QUIESCENT_MA = LED_COUNT  # an LED draws about 1 mA even when it is off
CHANNEL_MA = 20  # one colour of one LED at 255
# The two limits, as sums of a frame's bytes.
MAX_LEVEL_SUM = (MAX_CURRENT_MA - BOARD_MA - QUIESCENT_MA) * 255 // CHANNEL_MA
USB_LEVEL_SUM = (USB_CURRENT_MA - BREADBOARD_MA - QUIESCENT_MA) * 255 // CHANNEL_MA


class Encoder:
    def __init__(self, supply_ma: int = MAX_CURRENT_MA) -> None:
        self._max_level_sum = MAX_LEVEL_SUM if supply_ma >= MAX_CURRENT_MA else USB_LEVEL_SUM
        self.frame = bytearray(3 * LED_COUNT)
        self._levels = bytearray(3 * 256)  # for each palette index, its bytes on the wire
        self._wiring = -1
        self.configure(0, 0, 0)

    def configure(self, brightness: int, wiring: int, colour_order: int) -> None:
        if wiring != self._wiring:
            self._wiring = wiring
            self._pixel_map = build_pixel_map(wiring)
        self._peak = PEAK_LEVELS[brightness]
        self._channels = ["RGB".index(letter) for letter in COLOUR_ORDERS[colour_order]]
        self._palette = b""

    def encode_frame(self, pixels: bytearray, palette: bytes) -> None:
        """Fill `frame`, scaled down uniformly if it would exceed the supply's current."""
        if palette is not self._palette:
            self._compute_levels(palette)
        level_sum = _fill_frame(self.frame, pixels, self._pixel_map, self._levels)
        while level_sum > self._max_level_sum:
            # Every lit byte keeps a floor of 1, so that much is reserved.
            scale_256 = (self._max_level_sum - len(self.frame)) * 256 // level_sum
            level_sum = _dim_frame(self.frame, scale_256)

    def _compute_levels(self, palette: bytes) -> None:
        self._palette = palette
        for offset in range(0, len(palette), 3):
            fractions = [(palette[offset + channel] / 255) ** GAMMA for channel in self._channels]
            # A faint colour is raised until it shows at all, and keeps its hue.
            peak = max(self._peak, 1 / (max(fractions) or 1))
            self._levels[offset : offset + 3] = bytes(
                int(fraction * peak + 0.5) for fraction in fractions
            )


@micropython.viper
def _fill_frame(frame: ptr8, pixels: ptr8, pixel_map: ptr8, levels: ptr8) -> int:
    level_sum = 0
    offset = 0
    for led in range(256):
        colour = 3 * pixels[pixel_map[led]]
        first, second, third = levels[colour], levels[colour + 1], levels[colour + 2]
        frame[offset], frame[offset + 1], frame[offset + 2] = first, second, third
        level_sum += first + second + third
        offset += 3
    return level_sum


@micropython.viper
def _dim_frame(frame: ptr8, scale_256: int) -> int:
    level_sum = 0
    for offset in range(768):
        if frame[offset]:
            frame[offset] = 1 + ((frame[offset] - 1) * scale_256 >> 8)
            level_sum += frame[offset]
    return level_sum
