"""Parses one order of a game record."""

from .cells import HEADINGS, get_cell
from .chart import COLUMN, FACTS, ROW
from .orders import TEAMS, Order
from .sheets import NO_SYMBOL, PANEL_SIZE, PANELS
from .verbs import Verb, get_verb, iter_verbs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_ALPHABET = "abcdefghijklmnopqrstuvwxyz"
_HEADINGS = tuple(PANELS.lower()) + tuple(name.lower() for name in HEADINGS)
_OUT_OF_RANGE = 255  # exceeds every chart

_EXAMPLES = {
    "cell": "C5",
    "heading": "N",
    "system": "torpedo",
    "symbol": "S1",
    "sector": "5",
    "distance": "3",
    "count": "2",
    "fact": "row 4",
    "row": "4",
    "column": "C",
}


class Malformed(ValueError):
    """Text that is not an order. If a word is unknown, `word` is it and `choices` are the valid
    ones.
    """

    def __init__(self, reason: str, word: str = "", choices: "Sequence[str]" = ()) -> None:
        super().__init__(reason)
        self.word = word
        self.choices = choices


def parse_order(text: str) -> Order:
    """Parse a line such as `blue move N`, with or without a time and a comment."""
    words = text.split("#")[0].split()
    if words and words[0].startswith("@"):
        time = words.pop(0)
        if not _is_number(time[1:].replace(".", "", 1)):
            raise Malformed(f"{_quote_word(time)} is not a time in seconds, such as @12.5")
    if not words:
        raise Malformed("an order is missing, such as 'blue move N'")
    team = _parse_keyword(words[0], TEAMS, "team")
    if len(words) == 1:
        raise Malformed(f"an order must follow the team, such as '{TEAMS[team]} move N'")
    verb = _parse_verb(words[1])

    args: list[int] = []
    rest = words[2:]
    for kind in verb.kinds:
        if kind == "value":
            kind = FACTS[args[-1]]
        if not rest:
            example = _EXAMPLES.get(kind) or verb.get_keywords(kind)[1]
            raise Malformed(f"'{verb.name}' lacks a {kind}, such as {example}")
        if kind == "fact" and rest[0].lower() == "line":
            rest[0] = _infer_line_kind(rest[1:])
        args.append(_parse_argument(verb, kind, rest.pop(0)))
    if rest:
        raise Malformed(f"{_quote_word(rest[0])} is one word too many for '{verb.name}'")
    return Order(team, verb.name, *args)


def _parse_keyword(word: str, choices: "Sequence[str]", noun: str) -> int:
    """Return the index of `word` in `choices`, ignoring case."""
    if word.lower() not in choices:
        raise Malformed(f"unknown {noun} {_quote_word(word)}", word.lower(), choices)
    return choices.index(word.lower())


def _parse_verb(word: str) -> Verb:
    try:
        return get_verb(word.lower())
    except ValueError:
        names = sorted(verb.name for verb in iter_verbs())
        raise Malformed(f"unknown order {_quote_word(word)}", word.lower(), names) from None


def _infer_line_kind(words: list[str]) -> str:
    """Return "row" for a number and "column" for a letter. The rulebook calls both a "line"."""
    if words and _is_number(words[0]):
        return FACTS[ROW]
    if words and len(words[0]) == 1 and words[0].lower() in _ALPHABET:
        return FACTS[COLUMN]
    raise Malformed("'line' needs a row's number or a column's letter, such as line 12 or line N")


def _parse_argument(verb: Verb, kind: str, word: str) -> int:
    if kind == "heading":
        return _parse_keyword(word, _HEADINGS, kind) % len(HEADINGS)
    if verb.get_keywords(kind):
        return _parse_keyword(word, verb.get_keywords(kind), kind)

    lower = word.lower()
    letter = _ALPHABET.find(lower[0])
    if kind == "cell":
        if letter >= 0 and _is_number(lower[1:]):
            return get_cell(letter, _parse_index(lower[1:]))
    elif kind == "symbol":
        if lower[0] in _HEADINGS and _is_number(lower[1:]):
            index = _parse_index(lower[1:])
            return (
                _HEADINGS.index(lower[0]) * PANEL_SIZE + index if index < PANEL_SIZE else NO_SYMBOL
            )
    elif kind in ("distance", "count"):
        if _is_number(word):
            return _parse_number(word)
    elif kind != FACTS[ROW] and letter >= 0 and len(lower) == 1:
        return letter
    elif kind != FACTS[COLUMN] and _is_number(word):
        return _parse_index(word)
    raise Malformed(f"{_quote_word(word)} is not a {kind}, such as {_EXAMPLES[kind]}")


def _is_number(word: str) -> bool:
    return bool(word) and not word.strip("0123456789")


def _parse_number(digits: str) -> int:
    return min(int("0" + digits.lstrip("0")[:4], 10), _OUT_OF_RANGE)


def _parse_index(digits: str) -> int:
    """Convert a 1-based row, sector or symbol number to a 0-based index."""
    return (_parse_number(digits) - 1) % 256


def _quote_word(word: str) -> str:
    return repr(word if len(word) <= 30 else word[:30] + "...")
