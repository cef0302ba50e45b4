"""Writes a lineup, and a note of the result, into a record."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from sonardeck_sim.errors import CommandError
from sonardeck_sim.records.players import (
    FOOTER,
    PLAYER_LINES,
    RESULT_NOTE,
    Lineup,
    Player,
    get_line_name,
)
from sonardeck_sim.records.record import read_record
from sonardeck_sim.records.results import count_header_lines, format_result_note, replay_record


def format_annotated_record(lines: Sequence[str], lineup: Lineup, winner: int | None) -> str:
    """Return the record with `lineup` as its player lines. All its other lines are kept."""
    kept = [
        line
        for line in lines
        if get_line_name(line) not in PLAYER_LINES
        and not (FOOTER.fullmatch(line) or RESULT_NOTE.fullmatch(line))
    ]
    added = lineup.format_lines()
    if winner is not None:
        added.append(format_result_note(kept, winner))
    header = kept[: count_header_lines(kept)]
    index = max((index + 1 for index, line in enumerate(header) if get_line_name(line)), default=0)
    return "\n".join([*kept[:index], *added, *kept[index:]]).rstrip("\n") + "\n"


def set_players(path: Path, lines: list[str], players: Mapping[str, Player | None]) -> str:
    """Return the record with `players` at their positions, where None removes a name.

    Raises CommandError if the record is malformed.
    """
    record = read_record(path, lines)
    for position, player in players.items():
        record.lineup.players.pop(position, None)
        if player:
            record.lineup.players[position] = player
    winner = None
    with suppress(CommandError):  # a record with a refused order can still have names
        winner = replay_record(path, record).winner
    return format_annotated_record(lines, record.lineup, winner)


def add_seat_names(hub_record: bytes, get_seat_name: Callable[[str], str]) -> bytes:
    """Return a hub's closed record with the names at its seats. Any other is returned unchanged."""
    lines, path = hub_record.decode(errors="replace").splitlines(), Path("hub.game")
    if not (lines and FOOTER.fullmatch(lines[-1])):
        return hub_record
    try:
        record = read_record(path, lines)
        winner = replay_record(path, record).winner
    except CommandError:  # its debrief reports the error
        return hub_record
    record.lineup.apply_footer(lines, get_seat_name)
    return format_annotated_record(lines, record.lineup, winner).encode()
