"""The filesystem of a board as `sonardeck flash` leaves it, and one-off scripts on such a board."""

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from sonardeck.board import pins
from sonardeck.board.startup import IMAGE, LOADER_PASSED
from sonardeck_sim.errors import FAILED, CommandError
from sonardeck_sim.flashing.bootsel import Image
from sonardeck_sim.flashing.bundle import MAIN_PATH, MAIN_SOURCE, Bundle
from tools.emulator import volume
from tools.emulator.chip import FILESYSTEM_RANGES, Chip, Emulator

PROMPT = b">>> "
LOADER_TEST = b"""
import machine
from sonardeck.board import startup
startup.try_loader(machine.WDT(timeout=8000).feed)
"""
LOADER_TEST_TIMEOUT_MS = 20_000
PROBE_TIMEOUT_MS = 600_000


def build_filesystem(uf2: Path, files: Bundle) -> bytearray:
    """If files has the image, the loader has passed its test and the board has started once."""
    firmware = {path: data for path, data in files.items() if path.startswith("/sonardeck/")}
    other_files = {path: data for path, data in files.items() if path not in firmware}
    return volume.add_files(_install_firmware(uf2, tuple(firmware.items())), other_files)


class ProbeResult(NamedTuple):
    value: Any  # the JSON that the probe printed
    files: Bundle
    stack_bytes: int  # the peak depth


def run_probe(uf2: Path, files: Bundle, is_hub: bool = False) -> ProbeResult:
    """Run a main.py that prints JSON and then "done".

    Flash writes take no time, so that a probe's timings are of the processor alone.
    """
    with Emulator() as emulator:
        chip = Chip(emulator, uf2, build_filesystem(uf2, files), flash_timing=False)
        chip.set_switch(pins.STRAP, is_hub)
        output = _run_to_prompt(chip, PROBE_TIMEOUT_MS)
        if "done" not in output:
            raise CommandError(f"the probe failed on the emulator:\n{output}", FAILED)
        value, _ = json.JSONDecoder().raw_decode(output)
        return ProbeResult(value, chip.read_files(), chip.measure_stack_bytes())


def _run_to_prompt(chip: Chip, timeout_ms: int) -> str:
    """Run until main.py has returned. Returns all that the chip has printed."""
    chip.emulator.run_until(f"{MAIN_PATH} to return", lambda: PROMPT in chip.usb_output, timeout_ms)
    return chip.usb_output.decode()


@cache
def _install_firmware(uf2: Path, firmware: tuple[tuple[str, bytes], ...]) -> bytes:
    start, end = FILESYSTEM_RANGES[Image.load(uf2).model]
    files = dict(firmware)
    filesystem = volume.pack(files, (end - start) // volume.BLOCK_BYTES)
    if IMAGE not in files:
        return bytes(filesystem)
    with Emulator() as emulator:
        chip = Chip(emulator, uf2, volume.add_files(filesystem, {MAIN_PATH: LOADER_TEST}))
        output = _run_to_prompt(chip, LOADER_TEST_TIMEOUT_MS)
        if LOADER_PASSED not in chip.read_files():
            raise CommandError(f"the loader failed its test on {uf2.name}: {output}", FAILED)
        filesystem = volume.add_files(chip.read_filesystem(), {MAIN_PATH: MAIN_SOURCE})
    # The first start links the image again, as it has interned other strings than the test.
    with Emulator() as emulator:
        chip = Chip(emulator, uf2, filesystem)
        emulator.run_until("the first start", lambda: chip.has_started, LOADER_TEST_TIMEOUT_MS)
        return bytes(chip.read_filesystem())
