"""`sonardeck soak`: whole virtual tables play whole evenings under injected faults."""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path

from sonardeck_sim.arguments import parse_game_count
from sonardeck_sim.errors import DONE, FAILED
from sonardeck_sim.output import create_directory, write_output
from sonardeck_sim.soak.run import run_soak
from sonardeck_sim.workers import map_in_workers


def configure_parser(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--games", type=parse_game_count, required=True, metavar="N", help="evenings"
    )
    parser.add_argument("--seed", type=int, required=True, metavar="S", help="of the first one")
    parser.add_argument(
        "--records", type=Path, metavar="DIR", help="write each evening's last record here"
    )
    parser.add_argument("--json", action="store_true", help="print the totals as JSON")


def run_command(arguments: argparse.Namespace) -> int:
    game_count = arguments.games
    if arguments.records:
        create_directory(arguments.records)
    faults: Counter[str] = Counter()
    endings: Counter[str] = Counter()
    coverage: Counter[str] = Counter()
    finished = diverged = 0
    for done_count, outcome in enumerate(
        map_in_workers(run_soak, range(arguments.seed, arguments.seed + game_count)), 1
    ):
        faults += outcome.faults
        endings += outcome.endings
        coverage += outcome.coverage
        finished += outcome.finished
        if arguments.records and outcome.record:
            path = arguments.records / f"soak-{outcome.seed}.game"
            write_output(path, outcome.record.encode(), auto_rename=True)
        if outcome.divergence:
            diverged += 1
            replay_command = f"sonardeck soak --games 1 --seed {outcome.seed}"
            _print_progress(
                f"seed {outcome.seed}: {outcome.divergence} (replay it with: {replay_command})",
                "\n",
            )
        if sys.stderr.isatty():
            _print_progress(
                f"{done_count}/{game_count} evenings, {diverged} diverged",
                "\n" * (done_count == game_count),
            )
        elif done_count % 50 == 0:
            _print_progress(f"{done_count}/{game_count} evenings, {diverged} diverged", "\n")

    counts = {"faults": faults, "endings": endings, "met": coverage}
    if arguments.json:
        totals = {"games": game_count, "finished": finished, "diverged": diverged}
        print(
            json.dumps(
                totals | {name: dict(sorted(counter.items())) for name, counter in counts.items()}
            )
        )
    else:
        print(f"{game_count} evenings, {finished} finished, {diverged} diverged.")
        for name, counter in counts.items():
            print(f"{name.capitalize()}:")
            for kind, count in sorted(counter.items()):
                print(f"{count:10,}  {kind}")
    return DONE if finished == game_count else FAILED


def _print_progress(text: str, end: str) -> None:
    print("\r" * sys.stderr.isatty() + text, end=end, file=sys.stderr, flush=True)
