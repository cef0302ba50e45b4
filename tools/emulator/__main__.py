"""`make emulate`: emulated Picos boot the flashed files, play whole games, and talk over USB."""

import argparse
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from sonardeck_sim.errors import DONE, CommandError
from sonardeck_sim.flashing import bundle
from sonardeck_sim.flashing.bootsel import PICO, Image
from tools.emulator import breadboard, over_usb
from tools.emulator.flashing import build_filesystem
from tools.emulator.whole_game import play_game

PARTS: dict[str, Callable[[Path, bytearray], None]] = {
    "lone": partial(play_game, has_hub=False),
    "hub": partial(play_game, has_hub=True),
    "breadboard": breadboard.play_on_matrix_and_tiles,
    "bare-hub": breadboard.play_without_multiplexers,
    "usb-console": over_usb.play_as_console,
    "usb-hub": over_usb.play_as_hub,
}
LONE_PARTS = ("lone", "breadboard")  # a Pico with ordinary files lacks the heap for these


def run_parts(uf2: Path, part_names: list[str], plain: bool) -> None:
    is_pico = Image.load(uf2).model == PICO
    files = bundle.build_bundle(plain)
    if plain and is_pico:
        files = bundle.filter_for_pico(files)
        if not part_names:
            part_names = [name for name in PARTS if name not in LONE_PARTS]
    filesystem = build_filesystem(uf2, files)
    for name in part_names or PARTS:
        print(f"{name}:", flush=True)
        start_s = time.monotonic()
        PARTS[name](uf2, filesystem)
        print(f"{name} passed in {time.monotonic() - start_s:.0f} s", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(prog="make emulate", description=__doc__)
    parser.add_argument("uf2", type=Path, help="MicroPython for the Pico or the Pico 2")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=[], help="run these parts")
    parser.add_argument("--plain", action="store_true", help="ordinary .mpy files, and no loader")
    arguments = parser.parse_args()
    try:
        run_parts(arguments.uf2, arguments.only, arguments.plain)
    except CommandError as error:
        print(error, file=sys.stderr)
        return error.status
    return DONE


if __name__ == "__main__":
    sys.exit(main())
