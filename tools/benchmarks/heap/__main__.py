"""Prints the free heap at the worst moment of whole games with bots, each beside its target."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from sonardeck_sim.errors import CommandError
from tools.benchmarks.heap.cases import CASES, Case, measure_free_heap
from tools.benchmarks.measuring.lobby import (
    BASE_GAME,
    EVERY_MISSION,
    LARGE_MISSION,
)
from tools.benchmarks.measuring.solo import ROLES


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.benchmarks.heap", description=__doc__)
    add = parser.add_argument
    add("choices", nargs="*", metavar="ROW=VALUE", help="one game, such as mission=dragon-7")
    add("--case", choices=CASES, help="only this one")
    add("--role", choices=ROLES, help="only this board")
    add("--uf2", type=Path, help="MicroPython for the Pico; else the unix port alone")
    arguments = parser.parse_args()
    cases = {name: case for name, case in CASES.items() if arguments.case in (None, name)}
    if arguments.choices:
        game = BASE_GAME | dict(choice.partition("=")[::2] for choice in arguments.choices)
        if game.get("mission", LARGE_MISSION) not in EVERY_MISSION:
            parser.error(f"the missions are {', '.join(EVERY_MISSION)}")
        cases = {"hub": Case("hub", [game], 50), "lone": Case("lone", [game], 45)}
    cases = {name: case for name, case in cases.items() if arguments.role in (None, case.role)}
    with ProcessPoolExecutor() as pool:
        for name, line in zip(
            cases, pool.map(partial(measure_free_heap, arguments.uf2), cases.values())
        ):
            print(f"{name:<14} {line}", flush=True)


if __name__ == "__main__":
    try:
        main()
    except CommandError as error:
        print(error, file=sys.stderr)
        sys.exit(error.status)
