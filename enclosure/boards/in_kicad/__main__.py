"""Runs one job, with JSON arguments on standard input and a JSON result on standard output."""

import json
import sys
from collections.abc import Callable

from enclosure.boards.in_kicad.build import build_board
from enclosure.boards.in_kicad.plot import plot_board
from enclosure.boards.in_kicad.read import read_board

JOBS: dict[str, Callable[..., object]] = {
    "build": build_board,
    "plot": plot_board,
    "read": read_board,
}

if __name__ == "__main__":
    json.dump(JOBS[sys.argv[1]](**json.load(sys.stdin)), sys.stdout)
