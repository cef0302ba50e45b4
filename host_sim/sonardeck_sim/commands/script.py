"""`sonardeck script`: play a key script and print the last screen."""

import argparse
import traceback
from pathlib import Path

from sonardeck_sim.errors import DONE, CommandError
from sonardeck_sim.key_scripts.runner import BOX_GLYPHS, BoardCrash, play_script
from sonardeck_sim.locales import add_language_argument, use_language
from sonardeck_sim.owner_data import user_data


def configure_parser(parser: argparse.ArgumentParser) -> None:
    add_script_arguments(parser)
    parser.add_argument(
        "--traceback", action="store_true", help="print the traceback if a board crashes"
    )


def add_script_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a key script")
    parser.add_argument(
        "--from",
        dest="record",
        type=Path,
        metavar="RECORD",
        help="begin in this record's game, at Blue 1, which holds all four stations",
    )
    parser.add_argument("--at", type=int, metavar="LINE", help="the record's last line to play")
    add_language_argument(parser, "the language of the consoles")
    user_data.add_arguments(parser)


def check_script_arguments(arguments: argparse.Namespace) -> None:
    if arguments.at is not None and not arguments.record:
        raise CommandError("sonardeck: --at needs --from RECORD")


def run_command(arguments: argparse.Namespace) -> int:
    check_script_arguments(arguments)
    data = user_data.load_from_arguments(arguments)
    try:
        with use_language(arguments.language):
            player = play_script(arguments.file, arguments.record, arguments.at, data)
    except BoardCrash as crash:
        if arguments.traceback and crash.__cause__:
            traceback.print_exception(crash.__cause__)
        raise
    print("\n".join(player.lines).translate(BOX_GLYPHS))
    return DONE
