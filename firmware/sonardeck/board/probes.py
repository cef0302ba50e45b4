"""The board's half of `sonardeck doctor --test`.

The computer sends this source to the prompt, so it works on a board without the firmware, and
imports nothing of it. Each function returns within 2 s, and leaves its pins undriven or low.
"""

import time

import machine
from machine import Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    Contact = tuple[int, ...]  # two joined GPIOs in ascending order, or one that is grounded

_RISE_US = 100
_DEBOUNCE_MS = 30
_WS2812_TIMING_NS = (312, 938, 781, 469)  # the pulses of board/panel.py
_REPLY_TIMEOUT_MS = 20


def read_level(gpio: int, is_pulled_up: bool) -> int:
    pin = Pin(gpio, Pin.IN, Pin.PULL_UP if is_pulled_up else Pin.PULL_DOWN)
    time.sleep_us(_RISE_US)
    return pin.value()


def read_volts(gpio: int, is_pulled_up: bool) -> float:
    converter = machine.ADC(Pin(gpio))
    if is_pulled_up:
        Pin(gpio, Pin.IN, Pin.PULL_UP)
    time.sleep_ms(1)
    return sum(converter.read_u16() for _ in range(8)) / 8 / 65535 * 3.3


def set_output(gpio: int, level: int) -> None:
    Pin(gpio, Pin.OUT, value=level)


def find_stuck_level(gpio: int) -> "int | None":
    """Drive the pin to each level for a moment. Returns the level that it cannot leave, if any."""
    pin = Pin(gpio, Pin.OUT, value=1)
    time.sleep_us(_RISE_US)
    high = pin.value()
    pin.value(0)
    time.sleep_us(_RISE_US)
    return high if pin.value() == high else None


def scan_i2c(sda: int, scl: int, is_swapped: bool) -> list[int]:
    """The addresses that acknowledge. The I2C block cannot swap its pins, but SoftI2C can."""
    if is_swapped:
        return list(machine.SoftI2C(sda=Pin(scl), scl=Pin(sda), timeout=1000).scan())
    bus = machine.I2C(0, sda=Pin(sda), scl=Pin(scl), timeout=5000)
    addresses = []
    for address in range(0x08, 0x78):
        try:
            bus.writeto(address, b"\0")
        except OSError:
            continue
        addresses.append(address)
    return addresses


def write_i2c(sda: int, scl: int, address: int, data: bytes) -> None:
    machine.I2C(0, sda=Pin(sda), scl=Pin(scl)).writeto(address, data)


def fill_panel(gpio: int, led_bytes: bytes, led_count: int) -> None:
    pin = Pin(gpio, Pin.OUT, value=0)
    time.sleep_ms(1)  # the latch
    machine.bitstream(pin, 0, _WS2812_TIMING_NS, led_bytes * led_count)


def play_tones(gpio: int, tones_hz: "tuple[int, ...]") -> None:
    pwm = machine.PWM(Pin(gpio), freq=tones_hz[0], duty_u16=32768)
    for tone_hz in tones_hz:
        pwm.freq(tone_hz)
        time.sleep_ms(250)
    pwm.duty_u16(0)
    set_output(gpio, 0)


def read_contacts(gpios: "tuple[int, ...]") -> "list[Contact]":
    """Every closed contact among `gpios`, whether the keys are wired directly or as a matrix."""
    pins = [(gpio, Pin(gpio, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)) for gpio in sorted(gpios)]
    time.sleep_us(_RISE_US)
    contacts: list[Contact] = [(gpio,) for gpio, pin in pins if not pin.value()]
    pins = [(gpio, pin) for gpio, pin in pins if (gpio,) not in contacts]
    for index, (gpio, pin) in enumerate(pins):
        pin.value(0)
        time.sleep_us(_RISE_US)
        contacts += [(gpio, other) for other, peer in pins[index + 1 :] if not peer.value()]
        pin.value(1)
    return contacts


def wait_for_change(
    gpios: "tuple[int, ...]", previous: "list[Contact]", timeout_ms: int
) -> "list[Contact]":
    """The contacts once they differ from `previous` and are stable, or `previous` on timeout."""
    start_ms = time.ticks_ms()
    while time.ticks_diff(time.ticks_ms(), start_ms) < timeout_ms:
        contacts = read_contacts(gpios)
        if contacts != previous:
            time.sleep_ms(_DEBOUNCE_MS)
            if contacts == read_contacts(gpios):
                return contacts
    return previous


def send_poll(
    uart_index: int, tx: int, rx: int, baud: int, address: dict[int, int], poll: bytes
) -> "bytes | None":
    """`address` has the select pins' levels. Returns what arrives, or None if `rx` is held low."""
    for gpio, level in address.items():
        set_output(gpio, level)
    if not any(read_level(rx, True) for _ in range(50)):
        return None
    uart = machine.UART(uart_index, baud, tx=Pin(tx), rx=Pin(rx))
    uart.write(poll)
    time.sleep_ms(_REPLY_TIMEOUT_MS)
    return uart.read() or b""
