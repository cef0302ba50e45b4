"""Emulated boards, wired as a table: a hub with one console for each team, or a lone console."""

import re
from contextlib import suppress
from pathlib import Path, PurePosixPath

from sonardeck.board import pins
from sonardeck_sim.errors import FAILED, CommandError
from sonardeck_sim.flashing.board_settings import Assignments, merge_assignments
from sonardeck_sim.hardware_test.keys import LAYOUTS
from tools.emulator import volume
from tools.emulator.chip import Chip, Emulator
from tools.emulator.flashing import PROMPT
from tools.oled_text import read_page

SOCKETS = (2, 1)  # blue's and yellow's, which between them exercise both address bits
CTRL_C = b"\x03"
REPL_TIMEOUT_MS = 1000
TRACEBACK_MS = 50  # for the rest of a traceback to be printed


class Rig:
    """Implements game.Table."""

    def __init__(
        self,
        emulator: Emulator,
        uf2: Path,
        filesystem: bytearray,
        has_hub: bool,
        settings: Assignments | None = None,
    ) -> None:
        """The boards get `settings` as from `sonardeck flash --set`, and are wired to match."""
        settings = settings or {}
        filesystem = volume.add_files(filesystem, merge_assignments({}, settings))
        layout = LAYOUTS[settings.get("keypad", "direct")]
        self._contacts = {legend: contact for contact, legend in layout.items()}
        self.emulator = emulator
        self.has_hub = has_hub
        self.min_free_heap: dict[str, int] = {}  # in bytes, by the chip's name
        self.consoles = [Chip(emulator, uf2, filesystem, has_panel=True)]
        self.referee = self.consoles[0]
        self.chips = {"console": self.referee}
        if has_hub:
            self.consoles.append(Chip(emulator, uf2, filesystem, has_panel=True))
            self.referee = hub = Chip(emulator, uf2, filesystem)
            self.chips = {"hub": hub, "blue": self.consoles[0], "yellow": self.consoles[1]}
            hub.set_switch(pins.STRAP, True)
            for team, console in enumerate(self.consoles):
                select_gpios = () if settings.get("multiplexers") == "no" else pins.HUB_SELECT[team]
                hub.connect_console(console, team, select_gpios, SOCKETS[team])

    @property
    def now_ms(self) -> float:
        return self.emulator.now_ms

    def run_for(self, duration_ms: float) -> None:
        self.emulator.run_for(duration_ms)
        for name, chip in self.chips.items():
            if b"Traceback" in chip.usb_output or chip.reset_count:
                self.emulator.run_for(TRACEBACK_MS)
                output = chip.usb_output.decode(errors="replace")
                problem = f"reset_count={chip.reset_count}, output: {output}"
                raise CommandError(f"the firmware failed on {name}: {problem}", FAILED)

    def skip_time(self, duration_ms: float) -> None:
        self.emulator.skip_time(duration_ms)

    def set_key(self, team: int, legend: str, closed: bool) -> None:
        gpio, *other_gpio = self._contacts[legend]
        self.consoles[team].set_switch(gpio, closed, *other_gpio)

    def read_text(self, team: int) -> str:
        """The OLED as one line. A page that is not text, as at power on, is omitted."""
        words = []
        for page in self.consoles[team].oled.get_visible_pages():
            with suppress(KeyError):
                words += read_page(bytes(page)).split()
        return " ".join(words)

    def cycle_power(self) -> None:
        self.sample_free_heap()
        self.emulator.cycle_power()

    def read_referee_files(self) -> dict[str, bytes]:
        return {PurePosixPath(path).name: data for path, data in self.referee.read_files().items()}

    def sample_free_heap(self) -> None:
        """Stops the firmware with Ctrl-C. The game's objects stay reachable from main.board."""
        chips = self.chips.values()
        for request in (CTRL_C, b"import gc; gc.collect(); print('free', gc.mem_free())\r"):
            for chip in chips:
                chip.usb_output.clear()
                chip.send_usb(request)
            self.emulator.run_until(
                "the prompt",
                lambda: all(PROMPT in chip.usb_output for chip in chips),
                REPL_TIMEOUT_MS,
            )
        for name, chip in self.chips.items():
            [free_bytes] = map(int, re.findall(rb"free (\d+)", chip.usb_output))
            self.min_free_heap[name] = min(free_bytes, self.min_free_heap.get(name, free_bytes))
