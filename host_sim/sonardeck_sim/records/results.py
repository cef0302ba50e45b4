"""A record's result: from a replay, or from a note that an earlier replay left in the file.

The note holds a checksum of the set-up and the orders, so an edited game is replayed again.
"""

import zlib
from collections.abc import Sequence
from pathlib import Path

from sonardeck.rules import Game, Refused
from sonardeck.rules.orders import TEAMS
from sonardeck_sim.errors import CommandError
from sonardeck_sim.records.players import PLAYER_LINES, RESULT_NOTE, get_line_name
from sonardeck_sim.records.record import Record

RESULTS = (*TEAMS, "draw")  # by `Game.winner`


def count_header_lines(lines: Sequence[str]) -> int:
    """Return the number of lines before the first order."""
    for index, line in enumerate(lines):
        if line.partition("#")[0].strip() and not get_line_name(line):
            return index
    return len(lines)


def replay_record(path: Path, record: Record) -> Game:
    """Raises CommandError, naming the line, if an order is refused."""
    game = Game(record.setup)
    for line_number, order in record.orders:
        try:
            game.play(order)
        except Refused as reason:
            raise CommandError(f"{path}:{line_number}: {reason}") from reason
    return game


def format_result_note(lines: Sequence[str], winner: int) -> str:
    return f"# Result: {RESULTS[winner]}, checksum {_compute_checksum(lines, RESULTS[winner])}"


def read_result_note(lines: Sequence[str]) -> str | None:
    """Return the noted result, or None if there is no note or the game has changed since."""
    for note in filter(None, map(RESULT_NOTE.fullmatch, lines[: count_header_lines(lines)])):
        if note[2] == _compute_checksum(lines, note[1]):
            return note[1]
    return None


def _compute_checksum(lines: Sequence[str], result: str) -> str:
    header_count = count_header_lines(lines)
    setup_lines = [
        line for line in lines[:header_count] if get_line_name(line) not in ("", *PLAYER_LINES)
    ]
    text = "\n".join([result, *setup_lines, *lines[header_count:]]).rstrip()
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"
