"""Emulated Picos. This is the whole interface to backend/, which runs rp2350js under Node.js."""

import json
import math
import subprocess
from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from sonardeck.board import pins
from sonardeck.board.startup import STARTED
from sonardeck.link import BAUD
from sonardeck_sim.errors import FAILED, CommandError
from sonardeck_sim.flashing.bootsel import PICO, PICO_2, Image
from sonardeck_sim.flashing.bundle import Bundle
from tools.emulator import volume
from tools.emulator.oled import OledController

BACKEND = Path(__file__).with_name("backend") / "main.js"
# The offsets in flash at which each model's littlefs starts and ends.
FILESYSTEM_RANGES = {PICO: (640 << 10, 2 << 20), PICO_2: (1 << 20, 4 << 20)}
STACK_BYTES = 8192
OLED_ADDRESS = 0x3C
PANEL_POWER_LEVEL = round(2.5 / 3.3 * 4095)  # 5 V, halved by the divider, in ADC counts
FIRST_ADC_GPIO = 26
POLL_MS = 5


class Event(NamedTuple):
    """An output of a chip. By kind, the value is:

    "frame": whether the frame that the panel latched differs from the one before;
    "i2c", "uart0", "uart1": the bytes in the transfer, or the link's frame, that has just ended;
    "tone": the buzzer's new frequency.
    """

    time_ms: float
    kind: str
    value: int


class Emulator:
    """A backend process, whose chips share one clock. Use it as a context manager."""

    def __init__(self) -> None:
        self.now_ms = 0.0
        self.chips: list[Chip] = []
        self.after_run: Callable[[], None] = lambda: None
        self.max_run_ms = math.inf  # between calls of after_run, except in skip_time
        self._process = subprocess.Popen(
            ["node", BACKEND], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._process.kill()
        self._process.communicate()

    def call_backend(self, method: str, *arguments: object) -> Any:
        assert self._process.stdout
        print(json.dumps([method, *arguments]), file=self._process.stdin, flush=True)
        if not (reply := self._process.stdout.readline()):
            raise CommandError(f"the emulator's backend exited during {method}", FAILED)
        return json.loads(reply)

    def log(self, message: str) -> None:
        print(f"{self.now_ms / 1000:6.2f} s  {message}", flush=True)

    def run_for(self, duration_ms: float) -> None:
        while duration_ms > 0:
            self._dispatch_outputs(self.call_backend("run", min(duration_ms, self.max_run_ms)))
            duration_ms -= self.max_run_ms

    def skip_time(self, duration_ms: float) -> None:
        """Advance the clocks without executing code. The firmware sees one long loop iteration."""
        self._dispatch_outputs(self.call_backend("skip", duration_ms))

    def run_until(self, description: str, condition: Callable[[], object], timeout_ms: int) -> None:
        """Raises CommandError if condition is still false after timeout_ms of emulated time."""
        deadline_ms = self.now_ms + timeout_ms
        while not condition():
            if self.now_ms >= deadline_ms:
                last_output = [bytes(chip.usb_output[-200:]) for chip in self.chips]
                message = f"timeout after {timeout_ms} ms waiting for {description}"
                raise CommandError(f"{message}; last USB output: {last_output}", FAILED)
            self.run_for(POLL_MS)

    def cycle_power(self) -> None:
        """Cut the power of every chip and restore it. Only the flash keeps its content."""
        self.call_backend("cyclePower")
        for chip in self.chips:
            chip.oled = OledController()

    def _dispatch_outputs(self, reply: dict[str, Any]) -> None:
        self.now_ms = reply["nowMs"]
        for chip, output in zip(self.chips, reply["outputs"], strict=True):
            chip.store_output(output)
        self.after_run()


class Chip:
    """A Pico or a Pico 2, as uf2 requires, with a console's OLED, panel and buzzer attached."""

    def __init__(
        self,
        emulator: Emulator,
        uf2: Path,
        filesystem: bytes | bytearray,
        *,
        has_panel: bool = False,
        flash_timing: bool = True,
    ) -> None:
        """With has_panel, the PIO runs and its WS2812 signal is decoded into `frame`.

        With flash_timing, erasing and programming stall the core for their typical durations.
        """
        model = Image.load(uf2).model
        self.emulator = emulator
        self.oled = OledController()
        self.usb_output = bytearray()
        self.frame = b""  # the last that the panel latched, in wire order
        self.tones_hz: list[int] = []
        self.events: list[Event] = []
        self.clock_hz = 0
        self.overrun_count = 0  # bytes lost to a full UART FIFO
        self.reset_count = 0  # by the watchdog or machine.reset
        self._filesystem_range = FILESYSTEM_RANGES[model]
        self._closed_switches: set[tuple[int, int | None]] = set()
        config = {
            "model": model.name,
            "uf2": str(uf2),
            "serialNumber": len(emulator.chips) + 1,
            "baud": BAUD,
            "i2cAddress": OLED_ADDRESS,
            "panelGpio": pins.PANEL_DATA if has_panel else None,
            "buzzerGpio": pins.BUZZER,
            "adcLevels": {pins.PANEL_POWER - FIRST_ADC_GPIO: PANEL_POWER_LEVEL},
            "flashTiming": flash_timing,
        }
        self._index: int = emulator.call_backend("addChip", config)
        emulator.chips.append(self)
        self._call("writeFlash", self._filesystem_range[0], b64encode(filesystem).decode())

    @property
    def has_started(self) -> bool:
        return STARTED.encode() in self.usb_output

    def set_switch(self, gpio: int, closed: bool, other_gpio: int | None = None) -> None:
        """The switch joins gpio to other_gpio, as in a key matrix, or by default to ground."""
        if closed:
            self._closed_switches.add((gpio, other_gpio))
        else:
            self._closed_switches.discard((gpio, other_gpio))
        self._call("setSwitches", list(self._closed_switches))

    def connect_console(
        self, console: Chip, uart_index: int, select_gpios: Sequence[int] = (), socket: int = 0
    ) -> None:
        """select_gpios address a multiplexer, low bit first. Without them the cable is direct."""
        self._call("connectCable", uart_index, console._index, select_gpios, socket)

    def send_usb(self, data: bytes) -> None:
        self._call("sendUsb", b64encode(data).decode())

    def read_filesystem(self) -> bytearray:
        return bytearray(b64decode(self._call("readFlash", *self._filesystem_range)))

    def read_files(self) -> Bundle:
        return volume.unpack(self.read_filesystem())

    def measure_stack_bytes(self) -> int:
        """The peak depth. The stack is at the end of the RAM, which is zero until written."""
        return len(b64decode(self._call("readRamEnd", STACK_BYTES)).lstrip(b"\0"))

    def store_output(self, output: dict[str, Any]) -> None:
        self.usb_output += b64decode(output["usb"])
        for transfer in output["i2c"]:
            self.oled.receive(b64decode(transfer))
        self.frame = b64decode(output["frame"] or "")
        self.tones_hz += output["tones"]
        self.events += map(Event._make, output["events"])
        self.clock_hz = output["clockHz"]
        self.overrun_count = output["overrunCount"]
        self.reset_count = output["resetCount"]

    def _call(self, method: str, *arguments: object) -> Any:
        return self.emulator.call_backend(method, self._index, *arguments)
