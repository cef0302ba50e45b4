"""Renders the debrief of a record, with the record's comments beside its orders."""

import sys
from collections.abc import Iterator
from pathlib import Path

from sonardeck.hub.saves.files import HEADER
from sonardeck.rules import Game, Refused
from sonardeck_sim.errors import FAILED, CommandError
from sonardeck_sim.records.players import is_remark_line
from sonardeck_sim.records.record import Record
from sonardeck_sim.terminal import make_printable

from .page import render_page
from .timeline import Entry


def render_record(
    path: Path, lines: list[str], record: Record, title: str, keep_going: bool = False
) -> str:
    """Return the page. A refused order raises CommandError, or with `keep_going` is skipped."""
    header_line_count = record.orders[0][0] - 1 if record.orders else len(lines)
    entries = list(_iter_entries(path, record, lines, header_line_count, keep_going))
    notes = record.lineup.describe() + _extract_comments(lines[:header_line_count])
    return render_page(record.setup, entries, title, notes)


def _iter_entries(
    path: Path, record: Record, lines: list[str], lines_read: int, keep_going: bool
) -> Iterator[Entry]:
    """Yield the legal orders, each with the comments on its line and on those just above it."""
    game = Game(record.setup)
    for (line, order), seconds in zip(record.orders, record.times, strict=True):
        try:
            game.play(order)
        except Refused as reason:
            if not keep_going:
                raise CommandError(
                    f"{path}:{line}: {reason}{record.refusal_hint}", FAILED
                ) from reason
            print(make_printable(f"{path}:{line}: {reason}"), file=sys.stderr)
        else:
            is_last = line == record.orders[-1][0]
            order_lines = lines[lines_read:] if is_last else lines[lines_read:line]
            yield Entry(order, seconds, " ".join(_extract_comments(order_lines)))
        lines_read = line


def _extract_comments(lines: list[str]) -> list[str]:
    comments = (
        line.partition("#")[2].strip() for line in lines if line != HEADER and is_remark_line(line)
    )
    return [comment for comment in comments if comment]
