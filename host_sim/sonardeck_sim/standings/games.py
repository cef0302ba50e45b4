"""Reads the lineup and the result of every record in a directory."""

import os
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from sonardeck.rules import Malformed
from sonardeck_sim.errors import CommandError
from sonardeck_sim.records.players import PLAYER_LINES, POSITIONS, Lineup, Player, get_line_name
from sonardeck_sim.records.record import read_record
from sonardeck_sim.records.results import (
    RESULTS,
    count_header_lines,
    read_result_note,
    replay_record,
)
from sonardeck_sim.textfile import read_bytes, read_lines
from sonardeck_sim.uboat.record import is_patrol

_MIN_PARALLEL_BYTES = 1_000_000  # of records to replay. Fewer take less time than starting workers
_RECORDS_PER_TASK = 25


@dataclass(frozen=True)
class FinishedGame:
    players: dict[str, Player]  # by position
    result: str  # a team, or "draw"


@dataclass(frozen=True)
class Omission:
    reason: str  # "practice", "unfinished", "unnamed" or "unreadable"
    error: str = ""


type Summary = FinishedGame | Omission


@dataclass
class Season:
    games: list[FinishedGame] = field(default_factory=list)  # in the order of their file names
    omissions: list[Omission] = field(default_factory=list)


class SeasonReader:
    """Caches each record's summary for as long as its file is unchanged."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._cache: dict[tuple[str, int, int], Summary] = {}  # by name, size and modification time

    def read_season(self) -> Season:
        """Raises CommandError if the directory cannot be listed."""
        keys, season = self._list_records(), Season()
        summaries = {
            key: self._cache.get(key) or _summarize_quickly(self._directory / key[0])
            for key in keys
        }
        pending = [key for key in keys if not summaries[key]]
        paths = [self._directory / name for name, _, _ in pending]
        if sum(size for _, size, _ in pending) >= _MIN_PARALLEL_BYTES:
            with ProcessPoolExecutor() as pool:
                replayed = list(pool.map(_summarize_by_replay, paths, chunksize=_RECORDS_PER_TASK))
        else:
            replayed = list(map(_summarize_by_replay, paths))
        summaries.update(zip(pending, replayed, strict=True))
        self._cache = {key: summary for key, summary in summaries.items() if summary}
        for summary in self._cache.values():
            if isinstance(summary, FinishedGame):
                season.games.append(summary)
            else:
                season.omissions.append(summary)
        return season

    def _list_records(self) -> list[tuple[str, int, int]]:
        try:
            with os.scandir(self._directory) as entries:
                return sorted(
                    (entry.name, entry.stat().st_size, entry.stat().st_mtime_ns)
                    for entry in entries
                    if entry.name.lower().endswith(".game") and entry.is_file()
                )
        except OSError as error:
            raise CommandError(f"{self._directory}: {error.strerror or error}") from error


def _summarize_quickly(path: Path) -> Summary | None:
    """Return None unless the header decides it. Only Sonardeck notes a result, always in UTF-8."""
    with suppress(CommandError, Malformed, UnicodeDecodeError):
        lines, lineup = read_bytes(path).decode().replace("\r\n", "\n").split("\n"), Lineup()
        if result := read_result_note(lines):
            for line in lines[: count_header_lines(lines)]:
                if (name := get_line_name(line)) in PLAYER_LINES:
                    lineup.add_line(name, line.partition(":")[2])
            lineup.is_practice |= " takeback " in "".join(lines)
            return _find_omission(lineup) or FinishedGame(lineup.players, result)
    return None


def _summarize_by_replay(path: Path) -> Summary:
    try:
        lines = read_lines(path, "game record")
        if is_patrol(lines[: count_header_lines(lines)]):
            return Omission("unnamed")
        record = read_record(path, lines)
        if omission := _find_omission(record.lineup):
            return omission
        winner = replay_record(path, record).winner
    except CommandError as error:
        return Omission("unreadable", str(error))
    if winner is None:
        return Omission("unfinished")
    return FinishedGame(record.lineup.players, RESULTS[winner])


def _find_omission(lineup: Lineup) -> Omission | None:
    """A game counts if it names a person, or a bot at every station."""
    if lineup.is_practice:
        return Omission("practice")
    has_person = any(not player.is_bot for player in lineup.players.values())
    return None if has_person or len(lineup.players) == len(POSITIONS) else Omission("unnamed")
