"""A record's set-up and its orders up to one line, in the form that a table can play."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from sonardeck.rules import Game, Order, Refused, Setup
from sonardeck_sim.errors import FAILED, CommandError
from sonardeck_sim.records.record import read_record, read_record_lines

from .lobby_options import convert_for_table

_MAX_TIME_S = 1_000_000  # a save has three bytes for the tenths of a second


class TimedOrder(NamedTuple):
    line_number: int
    tenths: int  # of a second, since the game began
    order: Order


@dataclass(frozen=True)
class Position:
    path: Path
    setup: Setup
    orders: list[TimedOrder]

    def truncate(self, order_count: int) -> Position:
        return replace(self, orders=self.orders[:order_count])


def read_position(
    path: Path, last_line: int | None = None, lines: list[str] | None = None
) -> Position:
    """Return the position after line `last_line`, or else at the record's end.

    Raises CommandError if the record is malformed, or an order up to that line is refused.
    """
    lines = read_record_lines(path) if lines is None else lines
    record = read_record(path, lines)
    if last_line is not None and not 1 <= last_line <= len(lines):
        raise CommandError(f"{path}: there is no line {last_line}; the last is {len(lines)}")
    if last_line and record.orders and record.lineup.is_practice:
        # A takeback after that line must not cancel the orders before it.
        record = read_record(path, lines[: max(last_line, record.orders[0][0] - 1)])
    game, tenths, orders = Game(record.setup), 0, []
    for (line_number, order), seconds in zip(record.orders, record.times, strict=True):
        if last_line is not None and line_number > last_line:
            break
        try:
            game.play(order)
        except Refused as reason:
            message = f"{path}:{line_number}: {reason}{record.refusal_hint}"
            raise CommandError(message, FAILED) from reason
        if seconds is not None and seconds <= _MAX_TIME_S:
            tenths = max(tenths, round(seconds * 10))
        orders.append(TimedOrder(line_number, tenths, order))
    return Position(path, convert_for_table(record.setup), orders)
