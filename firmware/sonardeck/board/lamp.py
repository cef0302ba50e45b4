"""The status LEDs: the Pico's own, and on a hub the one in its case."""

from machine import PWM, Pin

from sonardeck.board import pins

_GLOW_HERTZ, _GLOW_DUTY = 1000, 8192  # PWM cannot blink slowly enough: its minimum is 12 Hz


class Lamp:
    # Each is a one-second blink pattern of eight bits, with at most three flashes.
    STEADY, SLOW, FAST = 0b11111111, 0b00001111, 0b00110011
    FAILED = 0b00000101  # two short flashes

    def __init__(self, is_hub: bool) -> None:
        gpios = (pins.PICO_LED, pins.HUB_LED) if is_hub else (pins.PICO_LED,)
        self._pins = [Pin(gpio, Pin.OUT, value=0) for gpio in gpios]

    def show_pattern(self, pattern: int, now_ms: int) -> None:
        for pin in self._pins:
            pin.value(pattern >> (now_ms >> 7 & 7) & 1)

    def start_dim_glow(self) -> None:
        """It lasts until a reset, and needs no code to run."""
        for pin in self._pins:
            PWM(pin, freq=_GLOW_HERTZ, duty_u16=_GLOW_DUTY)
