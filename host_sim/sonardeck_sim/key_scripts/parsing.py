"""Reads a key script, and checks every word before any is played."""

import re
import shlex
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
lazy import difflib

from sonardeck.keys import LEGENDS
from sonardeck.rules.orders import TEAMS
from sonardeck.table import SOCKETS
from sonardeck_sim.errors import BAD_INPUT, CommandError
from sonardeck_sim.textfile import read_lines

SEATS = tuple(f"{team}-{socket + 1}" for team in TEAMS for socket in range(SOCKETS))
MAX_TIME_S = 86_400

KEYS = (*LEGENDS, "EXPLAIN", "N+", "E+", "S+", "W+")
ACTIONS = (
    "START", "UNPLUG", "DISCONNECT", "PLUG", "NOISE", "REBOOT", "REBOOT-HUB",
    "POWER-OFF", "POWER-ON", "SAVE", "RESUME", "RESUME-PAUSED", "LEAVE",
)  # fmt: skip
_NUMBER = r"\d{1,9}"
# Each NAME:ARGUMENT word, with a pattern of its argument and that pattern's description.
_SETUP_WORDS = {
    "from": (r".+", "a record's path"),
    "at": (_NUMBER, "a line number"),
    "stations": (r"[a-z,]+", "stations, such as captain,mate"),
    "option": (r"\w+=.+", "KEY=VALUE, such as bots=hard"),
    "seed": (_NUMBER, "a number"),
    "pace": (r"turns|real-time", "turns or real-time"),
    "table": (r"web", "web"),
    "file": (rf"(hub|{'|'.join(SEATS)})/[^:]+:[\w+/]*=*", "BOARD/NAME:BASE64"),
    "skip-crashes": (_NUMBER, "a number"),
}
_STEP_WORDS = {
    "screen": (r"\S+", "a screen's id"),
    "item": (r"\S+", "an item's id"),
    "picture": (r"(?i).+\.png", "a file name that ends with .png"),
    "tap": (r"(?i)[a-p](1[0-6]|[1-9])", "an LED, from A1 to P16"),
    "order": (r".+", "an order, such as 'order:blue move N'"),
    "show": (r"captain|mate|engineer|radio", "captain, mate, engineer or radio"),
    "open": (r"training|radio-aid|uboat|none", "training, radio-aid, uboat or none"),
    "lobby": (r"([0-9a-f]{2}){8,}", "the stations and options in hexadecimal"),
    "name": (r".{0,8}", "at most 8 characters"),
    "tick": (r"[1-9]\d?ms", "a duration from 1ms to 99ms"),
}
SETUP_KINDS = frozenset(_SETUP_WORDS)
_PREFIX_KINDS = {">": "row", "?": "text", "!": "no-text"}


class Word(NamedTuple):
    kind: str
    argument: str
    text: str  # as written
    path: Path
    line_number: int

    def create_error(self, reason: str, status: int = BAD_INPUT) -> CommandError:
        return CommandError(f"{self.path}:{self.line_number}: {self.text[:60]!r}: {reason}", status)


def read_script(path: Path, including_paths: tuple[Path, ...] = ()) -> list[Word]:
    """Raises CommandError. A first word +NAME stands for the words of that script beside `path`."""
    words = parse_script(read_lines(path, "key script"), path)
    if not words or words[0].kind != "base":
        return words
    base_path = path.parent / words[0].argument
    if not base_path.is_file():
        base_path = path.parent / (words[0].argument + path.suffix)
    including_paths += (path.resolve(),)
    if not base_path.is_file():
        raise words[0].create_error(f"there is no script {base_path}")
    if base_path.resolve() in including_paths:
        raise words[0].create_error("a script cannot extend itself")
    return read_script(base_path, including_paths) + words[1:]


def parse_script(lines: Iterable[str], path: Path) -> list[Word]:
    """Raises CommandError. `path` is for messages, and for the paths that the script names."""
    words: list[Word] = []
    for line_number, line in enumerate(lines, 1):
        lexer = shlex.shlex(line, posix=True)
        lexer.whitespace_split, lexer.escape = True, ""  # a Windows path keeps its backslashes
        try:
            texts = list(lexer)
        except ValueError:
            raise CommandError(f"{path}:{line_number}: a quotation is not closed") from None
        for text in texts:
            word = Word("", "", text, path, line_number)
            kind, argument = _classify_word(word)
            if kind == "base" and words:
                raise word.create_error("+NAME must be the first word of a script")
            words.append(word._replace(kind=kind, argument=argument))
    return words


def _classify_word(word: Word) -> tuple[str, str]:
    """Return the word's kind and its argument. A time's argument is in milliseconds."""
    text = word.text
    name, colon, argument = text.partition(":")
    if text.upper() in KEYS + ACTIONS:
        return "key" if text.upper() in KEYS else "action", text.upper()
    if text.startswith("@") and text[1:].lower() in SEATS:
        return "seat", text[1:].lower()
    if match := re.fullmatch(r"@(\d+(?:\.\d+)?)|(\d+(?:\.\d+)?)(m?s)", text, re.ASCII | re.I):
        time_ms = float(match[1] or match[2]) * (1 if (match[3] or "").lower() == "ms" else 1000)
        if time_ms > MAX_TIME_S * 1000:
            raise word.create_error(f"a time is at most {MAX_TIME_S:,} s")
        return "time" if match[1] else "wait", str(round(time_ms))
    if len(text) > 1 and text[0] in _PREFIX_KINDS:
        return _PREFIX_KINDS[text[0]], text[1:]
    if len(text) > 1 and text[0] == "+":
        return "base", text[1:]
    if colon and (syntax := (_SETUP_WORDS | _STEP_WORDS).get(name.lower())):
        if not re.fullmatch(syntax[0], argument):
            raise word.create_error(f"{name.lower()}: needs {syntax[1]}")
        return name.lower(), argument
    if re.fullmatch(r"[^=]+=.+", text):
        return "value", text
    choices = [*KEYS, *ACTIONS, *(f"@{seat}" for seat in SEATS)]
    choices += [f"{name}:" for name in _SETUP_WORDS | _STEP_WORDS]
    by_lower_case = {choice.lower(): choice for choice in choices}
    [nearest] = difflib.get_close_matches((name[:30] + colon).lower(), by_lower_case, 1, cutoff=0)
    raise word.create_error(f"unknown word; did you mean '{by_lower_case[nearest]}'?")
