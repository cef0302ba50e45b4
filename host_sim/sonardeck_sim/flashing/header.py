"""The Pico's 40 header pins, which are numbered from 1 at the left of its USB socket."""

_HEADER = (
    "GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15 "
    "GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 GND GP28 VREF 3V3 3V3_EN GND "
    "VSYS VBUS"
)
PIN_NAMES = _HEADER.split()


def get_pin_number(gpio: int) -> int:
    return PIN_NAMES.index(f"GP{gpio}") + 1


def format_pin(gpio: int) -> str:
    return f"GP{gpio} (pin {get_pin_number(gpio)})"
