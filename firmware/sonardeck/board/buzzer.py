"""A buzzer on a PWM pin: a magnetic one behind a transistor, or a passive piezo."""

from machine import PWM, Pin

from sonardeck.board import pins
from sonardeck.devices import STOP_HERTZ

# A tone's amplitude is proportional to sin(pi * duty), so half duty is the loudest.
STOP_DUTY = 32768
DUTIES = (0, 1300, 2600, 5300, 10900)  # by volume: 24, 18, 12 and 6 dB quieter than Stop!
MIN_HERTZ = 20  # PWM raises ValueError below about 10


class Buzzer:
    def __init__(self) -> None:
        self._pwm = PWM(Pin(pins.BUZZER), freq=1000, duty_u16=0)
        self._duty = 0

    def configure(self, volume: int) -> None:
        self._duty = DUTIES[volume]

    def set_tone(self, hertz: int) -> None:
        if not hertz or not self._duty:
            # Silence is a duty of 0, because deinit() can leave the pin high and the coil on.
            self._pwm.duty_u16(0)
            return
        self._pwm.freq(max(hertz, MIN_HERTZ))
        self._pwm.duty_u16(STOP_DUTY if hertz == STOP_HERTZ else self._duty)

    def shut_down(self) -> None:
        """Drive the pin low at once, and detach it from PWM until the next Buzzer is created.

        A duty of 0 takes effect only when the counter wraps. Before MicroPython 1.30, a soft reset
        stops the counter first, which can leave the pin high and the coil on.
        """
        self._pwm.duty_u16(0)
        Pin(pins.BUZZER, Pin.OUT, value=0)
