"""Runs the real main.py and USB driver on MicroPython's unix port, with stdin and stdout as USB.

The other devices are virtual. A hub has one virtual console on its wire, as Yellow 1.
Arguments: "hub" or "console", a directory for the flash, and two descriptors. Keys' codes come in
on the first, and the OLED's text goes out on the second.
"""

import select
import sys
import time

from sonardeck_sim.virtual import devices, wires
from sonardeck_sim.virtual.table import Board
from tools.oled_text import read_page

role, flash, keys_descriptor, text_descriptor = sys.argv[1:]
keys = open(int(keys_descriptor), "rb")  # noqa: SIM115
text = open(int(text_descriptor), "wb")  # noqa: SIM115
keyboard = select.poll()
keyboard.register(keys, select.POLLIN)
RESTART_EXIT_STATUS = 75

clock = devices.Clock()
start_us = time.ticks_us()
hub_ports = [wires.HubPort(clock), wires.HubPort(clock)]
console = Board(clock, 0xC0FFEE)
console.panel.has_power = False
shown = []


def step_devices():
    global shown
    time.sleep_ms(1)
    clock.true_us = time.ticks_diff(time.ticks_us(), start_us)
    for _ in keyboard.ipoll(0):
        console.keys.press(keys.read(1)[0])
    if console.console:
        console.console.step()
    if console.screen.pages != shown:
        shown = list(console.screen.pages)
        text.write(" ".join(read_page(page) for page in shown) + "\n")


class Stub:
    """A fake module or device. Any attribute not in `members` is a function that does nothing."""

    def __init__(self, **members):
        for name, member in members.items():
            setattr(self, name, member)

    def __getattr__(self, name):
        return lambda *arguments, **options: None


class CheckedInput:
    """Standard input that rejects Ctrl-C, which would stop the program on a Pico."""

    def readinto(self, buffer):
        count = sys.stdin.buffer.readinto(buffer)
        assert buffer[0] != 3, "Ctrl-C"
        return count


def restart():
    sys.exit(RESTART_EXIT_STATUS)


def wrap_with_device_step(step):
    def step_with_devices(board):
        step(board)
        step_devices()

    return step_with_devices


panel, screen = console.panel, console.screen
oled = Stub(show_page=screen.show_page, configure=screen.configure)
buzzer = Stub(set_tone=console.buzzer.set_tone, configure=console.buzzer.configure)
keypad = Stub(read=lambda: -1) if role == "hub" else console.keys
lamp = Stub(STEADY=0, SLOW=1, FAST=2)
sys.modules.update(
    {
        "machine": Stub(
            WDT=lambda timeout: Stub(),
            reset=restart,
            soft_reset=restart,
            unique_id=lambda: role.encode(),
        ),
        "sonardeck.board.buzzer": Stub(Buzzer=lambda: buzzer),
        "sonardeck.board.keypad": Stub(Keypad=lambda *_: keypad),
        "sonardeck.board.lamp": Stub(Lamp=lambda is_hub: lamp),
        "sonardeck.board.oled": Stub(Oled=lambda: oled),
        "sonardeck.board.panel": Stub(Panel=lambda *_: panel),
    }
)

import main  # noqa: E402
from sonardeck.board import store, usb  # noqa: E402
from sonardeck.console import Console  # noqa: E402
from sonardeck.hub import Hub  # noqa: E402

main.startup.is_hub = lambda: role == "hub"
main.Store = lambda: store.Store(flash)
main.HubPort = lambda team, baud: hub_ports[team]
main.Port = lambda *_: wires.ConsolePort(clock, wires.Cable())
main.heap = Stub()  # it assumes a Pico's heap size
original_usb_init = usb.UsbPort.__init__


def init_checked_usb(port, clock):
    usb.sys = sys
    original_usb_init(port, clock)
    usb.sys = Stub(stdin=Stub(buffer=CheckedInput()), stdout=sys.stdout)


usb.UsbPort.__init__ = init_checked_usb
if role == "hub":
    console.port.cable = hub_ports[1].cables[0]
    console.port.cable.set_plugged(True)
    console.boot(1)
    Hub.step = wrap_with_device_step(Hub.step)
else:
    Console.step = wrap_with_device_step(Console.step)
main.run_main_loop(main.create_board())
