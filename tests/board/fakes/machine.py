"""The parts of the rp2 port's `machine` that the drivers may use."""

import errno

from tests.board.fakes.chip import Reset, SoftReset, chip

GPIO_IN, VREG = 0xD0000004, 0x40064000


class Pin:
    IN, OUT, OPEN_DRAIN = 0, 1, 2
    PULL_UP, PULL_DOWN = 1, 2

    def __init__(self, gpio, mode=None, pull=None, *, value=None):
        if gpio not in (*range(23), 25, 26, 27, 28, 29):
            raise ValueError(f"GP{gpio} is not on the header, and is not the LED or VSYS")
        self.gpio, self._mode = gpio, mode
        if mode is not None:
            chip.outputs.pop(gpio, None)
            (chip.pulled_up.add if pull == Pin.PULL_UP else chip.pulled_up.discard)(gpio)
        if mode in (Pin.OUT, Pin.OPEN_DRAIN):
            self.value(bool(value))

    def value(self, level=None):
        if level is None:
            return chip.read_level(self.gpio)
        assert self._mode in (Pin.OUT, Pin.OPEN_DRAIN), f"GP{self.gpio} is not an output"
        chip.outputs[self.gpio] = int(bool(level))
        if level and self._mode == Pin.OPEN_DRAIN:
            del chip.outputs[self.gpio]


class _Memory:
    def __getitem__(self, address):
        if address == VREG:
            return chip.vreg
        assert address == GPIO_IN
        chip.on_pin_read()
        return sum(chip.read_level(gpio) << gpio for gpio in range(30))

    def __setitem__(self, address, value):
        assert address == VREG
        chip.vreg = value
        chip.log_clock()


mem32 = _Memory()


def freq(clock_hz=None):
    if clock_hz:
        assert not chip.pwms, "a PWM's divider is for the previous clock"
        chip.clock_hz = clock_hz
        chip.log_clock()
    return chip.clock_hz


def bitstream(pin, encoding, timing_ns, data):
    chip.bitstreams.append((pin.gpio, bytes(data)))


class UART:
    HEADER_PAIRS = ({(0, 1), (12, 13), (16, 17)}, {(4, 5), (8, 9), (20, 21)})

    def __init__(self, number, baudrate, *, tx, rx, rxbuf=256, txbuf=256):
        if (tx.gpio, rx.gpio) not in self.HEADER_PAIRS[number]:
            raise ValueError("bad TX pin")
        assert rx.gpio in chip.pulled_up, "an unplugged RX would sit in break"
        self.number, self.baudrate = number, baudrate
        self.sent = bytearray()
        self.max_write_bytes = None  # set it to provoke short writes
        self._rxbuf, self._txbuf = rxbuf, txbuf
        self._received = bytearray()
        self._done_us = 0
        chip.uarts[number] = self

    def inject_input(self, data):
        self._received += data[: self._rxbuf + 32 - len(self._received)]

    def any(self):
        return min(len(self._received), self._rxbuf)

    def readinto(self, buffer, requested=None):
        requested = len(buffer) if requested is None else min(requested, len(buffer))
        count = min(requested, len(self._received))
        if count < requested:
            chip.block_us(2000)
        buffer[:count] = self._received[:count]
        del self._received[:count]
        return count or None

    def read(self):
        return bytes(self._received.take_bytes()) or None

    def txdone(self):
        return chip.time_us >= self._done_us

    def write(self, buffer, offset=0, length=None):
        data = bytes(buffer[offset:][:length])
        if not data:
            return 0
        data = data[: self.max_write_bytes]
        byte_us = 10e6 / self.baudrate
        self._done_us = max(self._done_us, chip.time_us) + len(data) * byte_us
        chip.block_us(max(0, round(self._done_us - chip.time_us - self._txbuf * byte_us)))
        self.sent += data
        chip.on_uart_write(self)
        return len(data) or None


class I2C:
    def __init__(self, number, *, sda, scl, freq=400_000, timeout=50_000):
        if (sda.gpio % 4, scl.gpio % 4) != (2 * number, 2 * number + 1):
            raise ValueError("bad SCL pin")
        self._freq, self._timeout_us = freq, timeout

    def writeto(self, address, data):
        needs_us = (len(data) + 1) * 9_000_000 // self._freq
        if chip.i2c_stuck or needs_us > self._timeout_us:
            chip.block_us(self._timeout_us)
            raise OSError(errno.ETIMEDOUT)
        if address not in chip.i2c_devices:
            raise OSError(errno.EIO)
        chip.block_us(needs_us)
        chip.i2c_devices[address].receive(bytes(data))
        return len(data)


class SoftI2C:
    def __init__(self, *, sda, scl, timeout):
        pass

    def scan(self):
        return chip.swapped_i2c_addresses


class PWM:
    def __init__(self, pin, *, freq, duty_u16):
        self.freq(freq)
        self.duty_u16(duty_u16)
        chip.pwms[pin.gpio] = self

    def freq(self, hertz):
        if hertz < 10:
            raise ValueError("freq too small")
        self.hertz = hertz

    def duty_u16(self, duty):
        assert 0 <= duty <= 65535
        self.duty = duty


class ADC:
    def __init__(self, pin):
        if pin.gpio < 26:
            raise ValueError("Pin doesn't have ADC capabilities")
        self._gpio = pin.gpio
        chip.pulled_up.discard(pin.gpio)

    def read_u16(self):
        """`chip.volts` are those of a divider of 5 kohm. A pin that has none floats."""
        volts = chip.volts.get(self._gpio)
        if self._gpio in chip.pulled_up:
            volts = 3.3 if volts is None else volts + (3.3 - volts) * 5 / (5 + 80)
        return round((volts or 0) / 3.3 * 65535)


class WDT:
    def __init__(self, *, timeout):
        if timeout > 8388:
            raise ValueError("timeout exceeds 8388")
        self._timeout_us = timeout * 1000
        self._fed_us = chip.time_us
        chip.watchdog = self

    def feed(self):
        assert chip.time_us - self._fed_us < self._timeout_us, "the watchdog has expired"
        self._fed_us = chip.time_us


def reset():
    raise Reset


def soft_reset():
    raise SoftReset


def unique_id():
    return bytes.fromhex("e660583883724a2e")
