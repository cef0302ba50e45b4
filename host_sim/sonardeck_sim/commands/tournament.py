"""`sonardeck tournament`: every bot plays every other, on all cores."""

import argparse
import json
from collections import Counter
from contextlib import closing
from functools import partial

from tqdm import tqdm

from sonardeck_sim.arguments import MAX_GAME_COUNT, parse_game_count
from sonardeck_sim.errors import DONE, FAILED, CommandError
from sonardeck_sim.matches import tournament
from sonardeck_sim.matches.arguments import PLAYER_HELP, add_series_arguments, resolve_setup_lines
from sonardeck_sim.matches.record_writer import make_record_writer
from sonardeck_sim.workers import map_in_workers

_COMMAND = "sonardeck tournament"


def configure_parser(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("players", nargs="+", metavar="BOT", help=f"two or more of {PLAYER_HELP}")
    add("--games", type=parse_game_count, default=50, metavar="N", help="a pair (default: 50)")
    add_series_arguments(parser)


def run_command(arguments: argparse.Namespace) -> int:
    names, round_count = arguments.players, (arguments.games + 1) // 2
    _validate_players(names, round_count)
    chart, lines = resolve_setup_lines(arguments, _COMMAND)
    settings = tournament.Settings(chart, arguments.pace, lines, arguments.seed)
    schedule = tournament.build_schedule(names, round_count)
    results = tournament.Results(names)
    write_record = make_record_writer(arguments.records, "tournament")
    outcomes = map_in_workers(partial(tournament.play_pairing, settings), schedule)
    with closing(outcomes), tqdm(total=len(schedule), unit="game", disable=None) as progress:
        for outcome in outcomes:
            if write_record and outcome.record:
                write_record(outcome.pairing.number, outcome.record)
            if outcome.error:
                blue, yellow = outcome.pairing.names
                game = f"game {outcome.pairing.number}, {blue} against {yellow}"
                raise CommandError(f"{outcome.error} (in {game})", FAILED)
            results.add_outcome(outcome)
            progress.update()
    print(json.dumps(results.to_json()) if arguments.json else results.format_table())
    return FAILED if results.unfinished_count else DONE


def _validate_players(names: list[str], round_count: int) -> None:
    ((most_common_name, name_count),) = Counter(names).most_common(1)
    if name_count > 1:
        raise CommandError(f"{_COMMAND}: {most_common_name[:30]!r} is given twice")
    if len(names) < 2:
        raise CommandError(f"{_COMMAND}: give at least two players")
    game_count = len(names) * (len(names) - 1) * round_count
    if game_count > MAX_GAME_COUNT:
        raise CommandError(f"{_COMMAND}: {game_count:,} games exceed the limit, {MAX_GAME_COUNT:,}")
    for name in names:  # so that a bad file is reported before any game
        tournament.get_player(name)
