"""The cases for a board's power-on. Both of their times are the emulated chip's."""

from functools import partial
from pathlib import Path

from sonardeck.rules import BLUE
from sonardeck_sim.flashing import bundle
from sonardeck_sim.flashing.bootsel import PICO, Image
from tools.benchmarks.timing.inputs import Inputs
from tools.benchmarks.timing.processes import Case, Timing
from tools.emulator.chip import Emulator
from tools.emulator.flashing import build_filesystem
from tools.emulator.game import BOOT_TIMEOUT_MS, ScriptedGame
from tools.emulator.rig import Rig


def list_cases(uf2: Path) -> list[Case]:
    return [
        Case(f"power-on to a seat, {name}", "1 record", partial(_time_power_on, uf2, has_hub))
        for name, has_hub in (("lone console", False), ("hub and two consoles", True))
    ]


def _time_power_on(uf2: Path, has_hub: bool, inputs: Inputs) -> Timing:
    record = (inputs.directory / inputs.base_game).read_bytes()
    files = bundle.build_bundle(plain=Image.load(uf2).model != PICO)
    files |= {f"/data/game-{number + 1:04}.game": record for number in range(inputs.scale)}
    filesystem = build_filesystem(uf2, files)
    with Emulator() as emulator:
        rig = Rig(emulator, uf2, filesystem, has_hub)
        ScriptedGame(rig, emulator.log).wait_for_text(BLUE, "OK: join", BOOT_TIMEOUT_MS)
        return Timing(rig.now_ms / 1000, rig.now_ms / 1000)
