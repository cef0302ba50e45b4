"""`sonardeck box`: write the default values as a box file template, or check a box file."""

import argparse
from pathlib import Path

from sonardeck_sim.errors import DONE
from sonardeck_sim.output import write_output
from sonardeck_sim.owner_data import defaults
from sonardeck_sim.owner_data.reading import read_box


def configure_parser(parser: argparse.ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a box file to check")
    group.add_argument(
        "--out", type=Path, metavar="NEW", help="save our values, and not print them"
    )


def run_command(arguments: argparse.Namespace) -> int:
    if arguments.file:
        _print_changes(read_box(arguments.file))
    elif arguments.out:
        write_output(arguments.out, defaults.format_template().encode())
        print("Saved. Type the printed values over ours, then check it with `sonardeck box FILE`.")
    else:
        print(defaults.format_template(), end="")
    return DONE


def _print_changes(changes: dict[str, str]) -> None:
    print("The file is sound. " + ("It changes:" if changes else "All of it is the same as ours."))
    default_entries = defaults.build_entries()
    for key, value in changes.items():
        if key.startswith("chart "):
            print(f"  {key}: {'in place of ours' if key in default_entries else 'a new one'}")
        else:
            print(f"  {key}: {value}")
