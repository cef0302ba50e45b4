"""A few moves over an emulated chip's USB: as a console, and as the hub."""

from functools import partial
from pathlib import Path

from sonardeck.board import pins
from sonardeck.keys import LEGENDS
from sonardeck.rules import BLUE
from sonardeck_sim.usb.registry import BoardRegistry
from sonardeck_sim.usb.table import UsbTable
from sonardeck_sim.virtual.devices import MemoryStore
from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.table import Table
from tools.emulator.chip import Chip, Emulator
from tools.emulator.flashing import PROMPT
from tools.emulator.game import BOOT_TIMEOUT_MS, ScriptedGame
from tools.emulator.rig import CTRL_C, REPL_TIMEOUT_MS, Rig
from tools.emulator.usb_line import ChipLine

# Each key, and the text that the OLED shows once it has had its effect.
SCRIPT = (
    ("OK", "LOBBY"),
    ("OK", "ALL READY"),
    ("TORPEDO", "Where do we start?"),
    ("OK", "Your move, Captain"),
    ("N", "Charge a gauge!"),
    ("TORPEDO", "North: cross one!"),
    ("OK", "OK: end turn"),
)
USB_POLL_MS = 1


class Computer:
    """A virtual table whose clock follows that of the chip on its USB."""

    def __init__(self, chip: Chip, console_counts: tuple[int, int]) -> None:
        self.table = Table(console_counts)
        assert self.table.hub
        self.table.hub.table.set_default_pace()
        self.orders: list[str] = []  # those of an emulated hub
        self._line = ChipLine(chip)
        self._emulator = emulator = chip.emulator
        self._start_ms = emulator.now_ms
        self.usb = UsbTable(
            self.table,
            lambda: {"emulated": self._line},
            BoardRegistry(MemoryStore()),
            has_player=lambda place: False,
            observer=lambda game, order, *_: self.orders.append(str(order)),
            save_record=lambda record: None,
        )
        emulator.after_run = self._advance_table
        emulator.max_run_ms = USB_POLL_MS

    def _advance_table(self) -> None:
        while self.table.clock.true_us < (self._emulator.now_ms - self._start_ms) * 1000:
            self._line.transfer_bytes()
            self.table.tick()


def play_as_console(uf2: Path, filesystem: bytearray) -> None:
    with Emulator() as emulator:
        rig = Rig(emulator, uf2, filesystem, has_hub=False)
        chip = rig.consoles[BLUE]
        emulator.run_until("the boot", lambda: chip.has_started, BOOT_TIMEOUT_MS)
        emulator.log("the console has started alone")
        Computer(chip, (0, 0))
        game = ScriptedGame(rig, emulator.log)
        game.wait_for_text(BLUE, "BLUE 4", BOOT_TIMEOUT_MS)
        emulator.log("greeted over USB, it has restarted and joined the computer's table")
        for legend, expected in SCRIPT:
            game.press_key(BLUE, legend, expected, BOOT_TIMEOUT_MS)
            emulator.log(f"{legend:<8} {expected}")
        _check_ctrl_c(chip)


def play_as_hub(uf2: Path, filesystem: bytearray) -> None:
    with Emulator() as emulator:
        chip = Chip(emulator, uf2, filesystem)
        chip.set_switch(pins.STRAP, True)
        computer = Computer(chip, (1, 0))
        usb = computer.usb
        player = Player(computer.table, computer.table.boards[0])
        wait_until = partial(emulator.run_until, timeout_ms=BOOT_TIMEOUT_MS)

        def accepts_key(key: int) -> bool:
            console = player.board.console
            if not console or not console.link.snapshot:
                return False
            return not console.is_busy and not console.would_ignore_key(key)

        def shows_text(expected: str) -> bool:
            return expected in player.text

        wait_until("the hub", lambda: usb.has_real_hub)
        wait_until("a seat at the hub", lambda: usb.link and usb.link.get_seat((0, 0)).is_present)
        emulator.log("a hub on USB is the referee, and has seated a page's console")
        for legend, expected in SCRIPT:
            key = LEGENDS.index(legend)
            wait_until(f"the console to accept {legend}", partial(accepts_key, key))
            player.board.keys.press(key)
            wait_until(repr(expected), partial(shows_text, expected))
            emulator.log(f"{legend:<8} {expected}")
        wait_until("the record", lambda: any(" mark " in order for order in computer.orders))
        emulator.log(f"the computer has read the record: {'; '.join(computer.orders)}")
        _check_ctrl_c(chip)


def _check_ctrl_c(chip: Chip) -> None:
    chip.emulator.after_run = lambda: None
    chip.usb_output.clear()
    chip.send_usb(CTRL_C)
    chip.emulator.run_until("the prompt", lambda: PROMPT in chip.usb_output, REPL_TIMEOUT_MS)
    chip.emulator.log("Ctrl-C still reaches the prompt, as mpremote requires")
