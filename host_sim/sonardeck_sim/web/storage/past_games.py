"""The games in the records directory that are over or abandoned, and their debriefs."""

import os
from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from sonardeck.rules import BLUE, YELLOW
from sonardeck.rules.orders import TEAMS
from sonardeck_sim.debrief.from_record import render_record
from sonardeck_sim.debrief.timeline import describe_rules, format_verdict, get_chart_title
from sonardeck_sim.errors import CommandError
from sonardeck_sim.locales import get_language, translate
from sonardeck_sim.positions.position import Position, read_position
from sonardeck_sim.records.annotation import set_players
from sonardeck_sim.records.players import Player
from sonardeck_sim.records.record import read_record, read_record_lines
from sonardeck_sim.records.results import replay_record
from sonardeck_sim.terminal import make_printable

from .hub_store import HubStore
from .writer import DirectoryWriter

Lines = tuple[str, ...]


class PastGames:
    """A game's name is its file name without the suffix, with any non-UTF-8 bytes escaped.

    `describe_game` and `render_debrief` replay a whole game, so call them in a thread.
    """

    def __init__(self, records: DirectoryWriter, hub: HubStore) -> None:
        self._records = records
        self._hub = hub
        self._file_names: dict[str, str] = {}  # by game name, for each game ever listed

    def list_names(self) -> list[str]:
        """Return the names, newest first. A resumable game is omitted, to protect its secrets."""
        file_names = {path.name for path in self._records.directory.glob("*.game")}
        file_names.update(self._records.get_pending_writes())
        file_names -= self._hub.find_secret_records(file_names)
        self._file_names |= {_get_game_name(file_name): file_name for file_name in file_names}
        return sorted(map(_get_game_name, file_names), reverse=True)

    def describe_game(self, name: str) -> dict[str, object]:
        """Return one row of the home page's list."""
        try:
            facts = _summarize_record(self._get_path(name), self._read_lines(name), get_language())
        except CommandError as error:
            reason = str(error).removeprefix(str(self._records.directory)).lstrip("/\\")
            facts = {"error": make_printable(reason)}
        return {"name": name, "title": _format_title(name), **facts}

    def render_debrief(self, name: str) -> str:
        """Return the debrief page. Raises CommandError if the record is damaged."""
        return _render_debrief(self._get_path(name), self._read_lines(name), get_language())

    def set_players(self, name: str, players: Mapping[str, Player | None]) -> None:
        """Write `players` into the game's record. Raises CommandError if that is malformed."""
        path = self._get_path(name)
        text = set_players(path, list(self._read_lines(name)), players)
        self._records.write(path.name, text.encode())

    def read_position(self, name: str) -> Position:
        """Return the whole game, even if playing on from it has hidden it. Raises CommandError."""
        self.list_names()
        if name not in self._file_names:
            raise CommandError("There is no such game, or it is not over yet.")
        return read_position(self._get_path(name), lines=list(self._read_lines(name)))

    def _get_path(self, name: str) -> Path:
        return self._records.directory / self._file_names[name]

    def _read_lines(self, name: str) -> Lines:
        path = self._get_path(name)
        pending_data = self._records.get_pending_writes().get(path.name)
        lines = pending_data.decode().split("\n") if pending_data else read_record_lines(path)
        if not any(lines):
            raise CommandError(f"{path}: the file is empty")
        return tuple(lines)


def _get_game_name(file_name: str) -> str:
    return os.fsencode(file_name).decode(errors="backslashreplace").removesuffix(".game")


def _format_title(name: str) -> str:
    try:
        return datetime.strptime(name[:17], "%Y-%m-%d-%H%M%S").strftime("%Y-%m-%d %H:%M")
    except ValueError:
        return name  # Its owner has renamed it.


# The current language is an argument of these two only so that it is in their cache keys.
@lru_cache(maxsize=100)
def _summarize_record(path: Path, lines: Lines, _language: str) -> dict[str, object]:
    record = read_record(path, list(lines))
    lineup, game = record.lineup, replay_record(path, record)
    return {
        "verdict": format_verdict(game),
        "winner": TEAMS[game.winner] if game.winner in (BLUE, YELLOW) else "",
        "players": {position: player.name for position, player in lineup.players.items()},
        "help": lineup.help_levels,
        "practice": lineup.is_practice,
        "setup": f"{get_chart_title(record.setup)}, {translate(describe_rules(record.setup)[0])}",
    }


@lru_cache(maxsize=4)
def _render_debrief(path: Path, lines: Lines, _language: str) -> str:
    title = _format_title(_get_game_name(path.name))
    return render_record(path, list(lines), read_record(path, list(lines)), title)
