"""`sonardeck match`: bots play each other."""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import asdict

from sonardeck.rules import Refused
from sonardeck_sim.arguments import parse_game_count
from sonardeck_sim.errors import DONE, FAILED, CommandError
from sonardeck_sim.matches import series
from sonardeck_sim.matches.arguments import (
    PATROL_SCENARIO,
    PLAYER_HELP,
    add_series_arguments,
    load_player,
    resolve_setup_lines,
)
from sonardeck_sim.matches.bot_file import BotFault
from sonardeck_sim.matches.record_writer import make_record_writer
from sonardeck_sim.uboat.match import play_patrols

_GAMES_PER_LOG_LINE = 100  # of progress, when standard error is not a terminal
_COMMAND = "sonardeck match"


def configure_parser(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    for flag in ("--blue", "--yellow"):
        add(flag, default="normal", metavar="BOT", help=f"{PLAYER_HELP} (default: normal)")
    add("--games", type=parse_game_count, default=100, metavar="N", help="default: 100")
    add_series_arguments(parser)


def run_command(arguments: argparse.Namespace) -> int:
    blue = load_player(arguments.blue, f"{_COMMAND}: --blue")
    yellow = load_player(arguments.yellow, f"{_COMMAND}: --yellow")
    run_series = _run_patrols if arguments.scenario == PATROL_SCENARIO else _run_crew_match
    return run_series(arguments, (blue, yellow))


def _run_crew_match(
    arguments: argparse.Namespace, players: tuple[series.Player, series.Player]
) -> int:
    chart, lines = resolve_setup_lines(arguments, _COMMAND)
    setups = [series.build_setup(chart, arguments.pace, parity, lines) for parity in (0, 1)]
    tally, write_record = series.Tally(), make_record_writer(arguments.records, "match")
    for number in _iter_game_numbers(arguments.games):
        try:
            result = series.play_game(setups[number % 2], players, arguments.seed, number)
        except BotFault as error:
            if write_record and error.partial_record:
                write_record(number, error.partial_record)
            raise CommandError(f"{error} (in game {number})", FAILED) from error
        except Refused as reason:
            fault = f"a bot's order was refused in game {number}: {reason}"
            raise CommandError(f"{_COMMAND}: {fault}", FAILED) from reason
        tally.add_result(result)
        if write_record:
            write_record(number, result.record)
    print(json.dumps(tally.to_json()) if arguments.json else tally.format_table(players))
    return FAILED if tally.results["unfinished"] else DONE


def _run_patrols(
    arguments: argparse.Namespace, players: tuple[series.Player, series.Player]
) -> int:
    for flag in ("set", "chart", "box"):
        if getattr(arguments, flag):
            raise CommandError(f"{_COMMAND}: --{flag} is for two crews, and a patrol has one")
    if any(isinstance(player, series.Guest) for player in players):
        raise CommandError(f"{_COMMAND}: a bot of yours plays Captain Sonar, not a patrol")
    write_record = make_record_writer(arguments.records, "match")
    outcome = play_patrols(_iter_game_numbers(arguments.games), arguments.seed, write_record)
    print(json.dumps(asdict(outcome)) if arguments.json else outcome)
    return DONE


def _iter_game_numbers(game_count: int) -> Iterator[int]:
    """Yield the game numbers, from 1, and print progress on standard error."""
    for number in range(1, game_count + 1):
        yield number
        if sys.stderr.isatty():
            print(
                f"\r{number}/{game_count} games", end="\n" * (number == game_count), file=sys.stderr
            )
        elif number % _GAMES_PER_LOG_LINE == 0:
            print(f"{number}/{game_count} games", file=sys.stderr)
