"""`sonardeck standings`: each player's games, wins and rating, from a directory of records."""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path

from sonardeck.rules.verbs import CREW
from sonardeck_sim.errors import DONE
from sonardeck_sim.records.players import STATION_TITLES
from sonardeck_sim.standings.aliases import Aliases
from sonardeck_sim.standings.games import Season, SeasonReader
from sonardeck_sim.standings.table import Score, Standing, Standings
from sonardeck_sim.terminal import make_printable

_OMISSION_LABELS = {"unnamed": "with no names"}


def configure_parser(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("directory", metavar="DIR", type=Path, help="a directory of *.game files")
    parser.add_argument("--json", action="store_true", help="print the standings as JSON")
    parser.add_argument("--station", choices=CREW, help="rank the players at one station")
    parser.add_argument(
        "--merge",
        nargs=2,
        metavar=("SPELLING", "NAME"),
        help="from now on, count SPELLING's games as NAME's",
    )
    parser.add_argument("--unmerge", metavar="SPELLING", help="undo a merge")


def run_command(arguments: argparse.Namespace) -> int:
    season, aliases = SeasonReader(arguments.directory).read_season(), Aliases(arguments.directory)
    if arguments.unmerge is not None:
        aliases.unmerge_name(arguments.unmerge)
    if arguments.merge:
        Standings(season.games, aliases).merge_names(*arguments.merge)
    for omission in season.omissions:
        if omission.error:
            print(make_printable(f"{omission.error} (left out)"), file=sys.stderr)
    ranked = Standings(season.games, aliases).list_ranked()
    rows = [(standing, standing.overall) for standing in ranked]
    if arguments.station:
        rows = [(standing, standing.stations[CREW.index(arguments.station)]) for standing in ranked]
        rows = sorted((row for row in rows if row[1].games), key=lambda row: -row[1].rating.mean)
    if arguments.json:
        print(json.dumps([standing.to_json() | score.to_json() for standing, score in rows]))
    else:
        print(*_format_table(rows), _format_totals(season), sep="\n")
    return DONE


def _format_table(rows: list[tuple[Standing, Score]]) -> list[str]:
    """The name comes last, so that no width or writing direction disturbs the columns."""
    if not rows:
        return []
    titles = "".join(f"{title:>12}" for title in STATION_TITLES.values())
    lines = [f"Rating  Games   Wins{titles}   Player"]
    for standing, score in rows:
        stations = "".join(
            f"{f'{at.rating.mean:.0f} ({at.games})' if at.games else '-':>12}"
            for at in standing.stations
        )
        name = make_printable(standing.player.name)
        lines.append(f"{score.rating.mean:6.0f}{score.games:7}{score.wins:7}{stations}   {name}")
    return [*lines, ""]


def _format_totals(season: Season) -> str:
    counts = Counter(omission.reason for omission in season.omissions)
    left_out = ", ".join(
        f"{count} {_OMISSION_LABELS.get(reason, reason)}"
        for reason, count in sorted(counts.items())
    )
    totals = f"Games counted: {len(season.games)}." + f" Left out: {left_out}." * bool(left_out)
    return totals + " `sonardeck players FILE` adds names." * ("unnamed" in counts)
