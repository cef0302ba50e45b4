"""`sonardeck replay`: referee a record and print the final position."""

import argparse
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
lazy import json

from sonardeck.rules import Game, Refused
from sonardeck_sim.errors import DONE, FAILED
from sonardeck_sim.records import position
from sonardeck_sim.records.record import read_record, read_record_lines
from sonardeck_sim.terminal import make_printable
from sonardeck_sim.uboat.record import is_patrol, read_patrol
lazy from sonardeck_sim.uboat.replay import Replay


def configure_parser(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", type=Path, help="a game record, or an unfinished save's .tail"
    )
    parser.add_argument(
        "--keep-going", action="store_true", help="skip refused orders, list them and exit 0"
    )
    parser.add_argument("--json", action="store_true", help="print the position as JSON")


def run_command(arguments: argparse.Namespace) -> int:
    lines = read_record_lines(arguments.file)
    if is_patrol(lines):
        patrol = read_patrol(arguments.file, lines)
        replay = Replay(patrol)
        return _replay_orders(
            arguments, patrol.orders, replay.play_line, replay.to_json, replay.format_report
        )
    record = read_record(arguments.file, lines)
    game = Game(record.setup)
    as_json, as_text = partial(position.to_json, game), partial(position.format_position, game)
    return _replay_orders(
        arguments, record.orders, game.play, as_json, as_text, record.refusal_hint
    )


def _replay_orders[AnyOrder](
    arguments: argparse.Namespace,
    orders: Sequence[tuple[int, AnyOrder]],
    play_order: Callable[[AnyOrder], object],
    as_json: Callable[[], dict[str, object]],
    as_text: Callable[[], str],
    advice: str = "",
) -> int:
    refused: dict[int, str] = {}
    for line, order in orders:
        try:
            play_order(order)
        except Refused as reason:
            refused[line] = str(reason)
            if not arguments.keep_going:
                break

    error_messages = [
        make_printable(f"{arguments.file}:{line}: {reason}") for line, reason in refused.items()
    ]
    failed = bool(refused) and not arguments.keep_going
    if arguments.json:
        reasons = list(refused.values())
        print(json.dumps({**as_json(), "refused": list(refused), "reasons": reasons}))
    elif not failed:
        print(as_text())
        if not orders:
            print("\n" + make_printable(f"{arguments.file} has no orders."))
        if refused:
            print("\nRefused and skipped:", *error_messages, sep="\n")
    if failed:
        print(error_messages[0] + advice, file=sys.stderr)
    return FAILED if failed else DONE
