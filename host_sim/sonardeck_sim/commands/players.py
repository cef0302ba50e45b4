"""`sonardeck players`: show who played a recorded game, or write their names into it."""

import argparse
from pathlib import Path

from sonardeck.rules.orders import TEAMS
from sonardeck_sim.errors import DONE, CommandError
from sonardeck_sim.output import write_output
from sonardeck_sim.records.annotation import set_players
from sonardeck_sim.records.players import POSITIONS, Lineup, Player, parse_typed_name
from sonardeck_sim.records.record import read_record, read_record_lines
from sonardeck_sim.terminal import make_printable


def configure_parser(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a game record")
    parser.add_argument(
        "names",
        metavar="STATION=NAME",
        nargs="*",
        help="such as blue-captain=Ann. blue=Ann fills blue's stations that have no bot, "
        "and blue-mate= removes a name",
    )


def run_command(arguments: argparse.Namespace) -> int:
    path: Path = arguments.file
    lines = read_record_lines(path)
    lineup = read_record(path, lines).lineup
    if arguments.names:
        if path.with_suffix(".tail").exists():
            raise CommandError(f"{path}: this game is unfinished, and a change would ruin its save")
        text = set_players(path, lines, _parse_assignments(arguments.names, lineup))
        write_output(path, text.encode(), can_replace=Path.is_file)
        lineup = read_record(path).lineup
    for line in lineup.describe() or [f"{path} names no players. Add them as blue-captain=NAME."]:
        print(make_printable(line))
    return DONE


def _parse_assignments(assignments: list[str], lineup: Lineup) -> dict[str, Player | None]:
    """A station's name takes precedence over its team's."""
    by_team: dict[str, Player | None] = {}
    by_position: dict[str, Player | None] = {}
    for assignment in assignments:
        target, equals, name = assignment.partition("=")
        target = target.strip().lower()
        if not equals or target not in (*TEAMS, *POSITIONS):
            expected = (
                "STATION=NAME, where STATION is blue, blue-captain, -mate, -engineer or -radio"
            )
            raise CommandError(
                f"sonardeck players: expected {expected}, or yellow's, not {assignment[:40]!r}"
            )
        if target in POSITIONS:
            by_position[target] = parse_typed_name(name)
            continue
        for position in POSITIONS:
            held = lineup.players.get(position)
            if position.startswith(target) and not (held and held.is_bot):
                by_team[position] = parse_typed_name(name)
    return by_team | by_position
