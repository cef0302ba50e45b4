"""Runs on MicroPython's unix port before its prompt, and makes it look like a Pico.

Arguments: the flash image, a descriptor for events, how it was reset ("hard", "soft" or "raw"), the
interpreter's name, version and _mpy, the board's name, "run" or "pretend" for main.py, and any
GPIOs that are grounded.
"""

# mypy: ignore-errors

import os
import select
import sys
import time

import ffi
import uctypes
import vfs

image_path, events_descriptor, boot, interpreter, version, mpy, board, main, *grounded = sys.argv[
    1:
]
image = open(image_path, "r+b")  # noqa: SIM115
events = open(int(events_descriptor), "wb")  # noqa: SIM115
size = os.stat(image_path)[6]
in_memory = memoryview(uctypes.bytearray_at(ffi.open(None).func("p", "malloc", "L")(size), size))
image.readinto(in_memory)
real_sys, real_time = sys, time
keyboard = select.poll()
keyboard.register(sys.stdin, select.POLLIN)


def check_for_ctrl_c(wait_ms=0):
    if keyboard.poll(wait_ms) and real_sys.stdin.buffer.read(1) == b"\x03":
        raise KeyboardInterrupt


class Flash:
    def readblocks(self, block, buffer, offset=0):
        image.seek(block * 4096 + offset)
        image.readinto(buffer)

    def writeblocks(self, block, buffer, offset=0):
        image.seek(block * 4096 + offset)
        image.write(buffer)
        in_memory[block * 4096 + offset : block * 4096 + offset + len(buffer)] = buffer

    def ioctl(self, request, argument):
        return {4: image.seek(0, 2) // 4096, 5: 4096}.get(request, 0)


class rp2:
    @staticmethod
    def Flash():
        return in_memory


class machine:
    class WDT:
        def __init__(self, timeout):
            self.timeout = timeout
            self.feed()

        def feed(self):
            events.write(b"%d\n" % self.timeout)
            if is_running_main:
                check_for_ctrl_c()

    class Pin:
        IN = OUT = OPEN_DRAIN = PULL_UP = 0

        def __init__(self, gpio, mode=None, pull=None, value=None):
            self.gpio = gpio

        def value(self, level=None):
            return int(str(self.gpio) not in grounded)

        __call__ = value

    class UART:
        """With nothing connected."""

        def __init__(self, number, baud, tx, rx, rxbuf, txbuf):
            self.any, self.txdone = lambda: 0, lambda: True

        def write(self, buffer, start, count):
            return count

    class I2C:
        def __init__(self, number, sda, scl, freq, timeout):
            pass

        def writeto(self, address, data):
            events.write(b"i2c=" + bytes(data).hex().encode() + b"\n")
            return len(data)

    mem32 = {0xD0000004: 0x3FFFFFFF, 0x40064000: 0xB1}  # noqa: RUF012

    class PWM:
        def __init__(self, pin, freq, duty_u16):
            pass

    @staticmethod
    def freq(clock_hz=None):
        return 125_000_000

    @staticmethod
    def unique_id():
        return image_path.encode()

    @staticmethod
    def reset():
        events.write(b"reset\n")
        while True:
            real_sys.stdin.buffer.read(1)


class pico_select:
    """Only Ctrl-C is ever typed at a running main.py, and `check_for_ctrl_c` handles that."""

    POLLIN = select.POLLIN

    class poll:
        def register(self, stream, event):
            pass

        def ipoll(self, timeout_ms):
            return ()


class pico_sys:
    platform = "rp2" if interpreter == "micropython" else "RP2040"
    version = f"MicroPython v{version} on a stand-in"

    class implementation:
        name = interpreter
        version = tuple(int(part) for part in version.split("."))
        _machine = board
        _mpy = int(mpy)

    def __getattr__(self, name):
        return getattr(real_sys, name)


class pico_time:
    ticks_ms, sleep_us = time.ticks_ms, time.sleep_us

    @staticmethod
    def sleep_ms(duration_ms):
        if is_running_main and duration_ms > 1:
            check_for_ctrl_c(duration_ms)


vfs.umount("/")
vfs.mount(vfs.VfsLfs2(Flash(), progsize=256), "/")
sys.path[:] = ["", "/lib"]
sys.modules.update({"machine": machine, "rp2": rp2, "sys": pico_sys(), "time": pico_time})
sys.modules["select"] = pico_select

if boot == "raw":
    is_running_main = True  # so that time.sleep_ms takes Ctrl-C
    try:
        if "boot.py" in os.listdir("/"):
            with open("/boot.py") as file:
                exec(file.read(), {})
    except KeyboardInterrupt:
        pass
    print("\0", end="")

is_running_main = boot != "raw" and "main.py" in os.listdir("/")
try:
    if is_running_main and boot == "soft" and main == "run":
        with open("/main.py") as file:
            exec(file.read(), {})
    elif is_running_main:
        # A stub of main.py: it prints that it has started, starts the watchdog, and ignores all
        # input but Ctrl-C.
        print("Sonardeck: started")
        machine.WDT(timeout=5000)
        while True:
            check_for_ctrl_c(1000)
except KeyboardInterrupt:
    pass
is_running_main = False
