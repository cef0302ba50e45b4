"""`sonardeck example`: copies out an example bot, to start a bot of your own from."""

import argparse
import shlex
from pathlib import Path

from sonardeck_sim.errors import DONE
from sonardeck_sim.matches.examples import SHARED_MODULE, SUMMARIES, get_example_path
from sonardeck_sim.output import write_output
from sonardeck_sim.terminal import make_printable


def configure_parser(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", nargs="?", type=str.lower, choices=SUMMARIES, help="without it, they are listed")
    add("--out", type=Path, metavar="DIR", help="a new directory (default: the example's name)")


def run_command(arguments: argparse.Namespace) -> int:
    name: str | None = arguments.name
    if name is None:
        for example_name, summary in SUMMARIES.items():
            print(f"{example_name:<10}{summary}")
        return DONE
    sources = map(get_example_path, (name, SHARED_MODULE))
    directory = write_output(
        arguments.out or Path(name), {source.name: source.read_bytes() for source in sources}
    )
    path = shlex.quote(make_printable(str(directory / f"{name}.py")))
    print(f"Wrote {path}. Edit it, and then run: sonardeck tournament {path} {name} normal")
    return DONE
