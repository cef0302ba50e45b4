"""Reads a patrol's record: set-up lines, then one order a line."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from sonardeck.rules import Malformed
from sonardeck.rules.notation import _parse_keyword
from sonardeck.uboat.orders import DIRECTIONS, VERBS, Order
from sonardeck.uboat.record import GAME, OPTIONS
from sonardeck_sim.records.record import parse_setup_line, report_errors_at

SETUP_LINES = ("game", "seed", *dict(OPTIONS))

_BOOLEAN_WORDS = ("off", "on", "no", "yes")
_DIRECTION_WORDS = (*DIRECTIONS, "n", "e", "s", "w", "north", "east", "south", "west")
_MAX_ARGUMENT_COUNTS = {"move": 1, "identify": 1, "fire": 2}
_MAX_DIGITS = 18
_GAME_LINE = re.compile(r"\s*game\s*:|\s*game\s+u-?boat", re.IGNORECASE)
_TIME = re.compile(r"@(\d+\.?\d*|\.\d+)\s+")


@dataclass(frozen=True)
class Line:
    order: Order
    dice: tuple[int, ...] = ()  # all that are rolled up to the next choice


@dataclass
class PatrolRecord:
    options: int = 0
    seed: int | None = None
    orders: list[tuple[int, Line]] = field(default_factory=list)  # with line numbers, from 1


def is_patrol(lines: list[str]) -> bool:
    """A Captain Sonar record has no `game:` line."""
    return any(_GAME_LINE.match(line) for line in lines)


def read_patrol(path: Path, lines: list[str]) -> PatrolRecord:
    """Raises CommandError, naming the line, if anything in the file is malformed."""
    record = PatrolRecord()
    line_numbers: dict[str, int] = {}
    for line_number, line in enumerate(lines, 1):
        text = line.partition("#")[0].strip()
        with report_errors_at(path, line_number):
            if setting := parse_setup_line(text, SETUP_LINES, line_numbers, bool(record.orders)):
                line_numbers[setting[0]] = line_number
                _apply_setting(record, *setting)
            elif text:
                order = _parse_order_line(text)
                if order.dice and record.seed is not None:
                    raise Malformed(f"dice cannot go with the seed on line {line_numbers['seed']}")
                record.orders.append((line_number, order))
    return record


def _apply_setting(record: PatrolRecord, name: str, value: str) -> None:
    if name == "game":
        _parse_keyword(value, (GAME,), name)
    elif name == "seed":
        record.seed = _parse_number(value, "seed")
    elif _parse_keyword(value, _BOOLEAN_WORDS, "setting") % 2:
        record.options |= dict(OPTIONS)[name]


def _parse_order_line(text: str) -> Line:
    time = _TIME.match(text)
    first, *words = text[time.end() if time else 0 :].lower().split()
    verb = VERBS[_parse_keyword(first, VERBS, "order")]
    dice: list[str] = []
    if "dice" in words:
        words, dice = words[: words.index("dice")], words[words.index("dice") + 1 :]
        if not dice:
            raise Malformed("'dice' lacks their faces, such as dice 5 2")
    max_arguments = _MAX_ARGUMENT_COUNTS.get(verb, 0)
    if len(words) > max_arguments:
        word = words[max_arguments][:30]
        raise Malformed(f"{word!r} is one word too many for '{verb}'; dice follow the word 'dice'")
    if max_arguments and not words:
        expected = "way, such as down" if verb == "move" else "column, such as 2"
        raise Malformed(f"'{verb}' lacks a {expected}")
    if verb == "move":
        order = Order(verb, _parse_keyword(words[0], _DIRECTION_WORDS, "way") % len(DIRECTIONS))
    else:
        order = Order(verb, *(_parse_number(word, "column") for word in words))
    return Line(order, tuple(_parse_number(word, "die's face") for word in dice))


def _parse_number(word: str, description: str) -> int:
    if not (word.isascii() and word.isdigit()):
        raise Malformed(f"{word[:30]!r} is not a {description}, such as 2")
    if len(word) > _MAX_DIGITS:
        raise Malformed(f"a {description} has at most {_MAX_DIGITS} digits")
    return int(word)
