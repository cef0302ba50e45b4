"""Parsers for numeric command-line options."""

from argparse import ArgumentTypeError
from contextlib import suppress

MAX_DIGITS = 40  # enough for a 128-bit seed, and short enough for a file name
MAX_GAME_COUNT = 1_000_000


def parse_integer(text: str) -> int:
    """The parser that cli.py registers for every option with `type=int`."""
    with suppress(ValueError):
        if abs(value := int(text)) < 10**MAX_DIGITS:
            return value
    excerpt = text if len(text) <= MAX_DIGITS else text[:MAX_DIGITS] + "..."
    raise ArgumentTypeError(f"expected an integer of at most {MAX_DIGITS} digits, not {excerpt!r}")


def parse_game_count(text: str) -> int:
    game_count = parse_integer(text)
    if not 1 <= game_count <= MAX_GAME_COUNT:
        raise ArgumentTypeError(f"must be at least 1 and at most {MAX_GAME_COUNT:,}")
    return game_count
