"""Finds the record and the key script that repeat a real board's crash on a virtual table.

A report has a console's last keys, but not the page that they began on. So scripts that begin at
different keys are tried, shortest first, until one raises the report's exception.
"""

import shlex
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from sonardeck.rules import Game
from sonardeck.rules.verbs import CREW
from sonardeck.table import SOCKETS
from sonardeck.table.options import BOTS, DETECTOR, HELP, get_option
from sonardeck.table.seats import list_stations
from sonardeck_sim.errors import CommandError
from sonardeck_sim.key_scripts.parsing import SEATS, parse_script
from sonardeck_sim.key_scripts.recording import format_file_words, format_key, is_read_by_firmware
from sonardeck_sim.key_scripts.runner import BoardCrash, play_script
from sonardeck_sim.output import create_directory, write_output
from sonardeck_sim.owner_data.user_data import UserData
from sonardeck_sim.positions.position import read_position
from sonardeck_sim.records.record import read_record_lines

from .report import CrashReport, Key

_MAX_ATTEMPTS = 16
_MAX_RECORDS_SEARCHED = 50
_FINAL_WAIT = "10s"  # for a bot's order, or a timer


class Moment(NamedTuple):
    """The state of one team after a line of a record."""

    line_number: int
    events_heard: int  # modulo 256
    route: bytes


def write_reproduction(
    report: CrashReport,
    board_files: Mapping[str, bytes],
    other_records: Iterable[bytes],
    user_data: UserData,
    directory: Path,
) -> str:
    """Write NAME.keys, and NAME.game if there was a game. Return a line that says how it went.

    A console's game is looked for in `other_records` and in `directory`. Raises CommandError.
    """
    create_directory(directory)
    record_path, script_path = directory / f"{report.name}.game", directory / f"{report.name}.keys"
    if script_path.exists():
        return f"{script_path} was written before"
    if report.crews:
        record = report.record or _find_record(report, other_records, directory)
        if record is None:
            return "its game is on the hub: attach that too, or give --records its directory"
        if not record_path.exists():
            write_output(record_path, record.encode())
        bodies = _generate_game_scripts(report, record_path)
    else:
        bodies = _generate_scripts_outside_game(report)
    comments = [f"# {line}" for line in report.traceback.splitlines()]
    names = [name for name in board_files if not name.startswith("game-")]
    files = {name: board_files[name] for name in names if is_read_by_firmware(name, names)}
    header = comments + format_file_words(SEATS[report.seat_index], files) * bool(report.keys)
    scripts = [
        "\n".join([*header, *body, _FINAL_WAIT, ""]) for body in islice(bodies, _MAX_ATTEMPTS)
    ]
    is_out_of_memory = report.error_type == "MemoryError"  # which CPython never repeats
    for script in [] if is_out_of_memory else scripts:
        if _raises_error(script, script_path, user_data, report.error_type):
            write_output(script_path, script.encode())
            return f"`sonardeck script {shlex.quote(str(script_path))}` repeats it"
    write_output(script_path, scripts[-1].encode())
    if is_out_of_memory:
        return f"try `sonardeck fit {shlex.quote(str(script_path))}`"
    return f"{script_path} has its last keys, but does not crash this computer's firmware"


def _raises_error(script: str, path: Path, user_data: UserData, error_type: str) -> bool:
    try:
        play_script(parse_script(script.splitlines(), path), user_data=user_data)
    except CommandError as error:
        return isinstance(error, BoardCrash) and type(error.__cause__).__name__ == error_type
    return False


def _generate_scripts_outside_game(report: CrashReport) -> Iterator[list[str]]:
    """If the keys do not reach back to the boot, the console may have joined a crew before them."""
    start = max(
        (i + 1 for i, key in enumerate(report.keys) if key.events_heard is not None), default=0
    )
    setup = f"pace:turns @{SEATS[report.seat_index]}"
    yield [setup, "OK", _format_keys(report.keys[start:])]
    yield [setup, _format_keys(report.keys[start:])]


def _generate_game_scripts(report: CrashReport, record_path: Path) -> Iterator[list[str]]:
    team = report.seat_index // SOCKETS
    moments, setup = _list_moments(record_path, team), _format_setup(report, record_path)
    order = [shlex.quote(f"order:{report.unplayed_order}")] if report.unplayed_order else []
    yield [*setup, *order]
    if len(moments) > 1:  # the last order may have been played, and its news then crashed
        last_order = read_position(record_path).orders[-1].order
        yield [*setup, f"at:{moments[-2].line_number}", shlex.quote(f"order:{last_order}")]
    end = len(moments)
    for index, key in reversed(list(enumerate(report.keys))):
        if key.events_heard is None:
            return
        if index and report.keys[index - 1].events_heard == key.events_heard:
            continue
        # Several orders have the same count if the later ones were silent, such as a mark.
        matches = [i for i in range(end) if moments[i].events_heard == key.events_heard]
        if not matches:
            return
        end = matches[-1] + 1
        while end - 1 in matches:
            end -= 1
            start = f"at:{moments[end].line_number} show:{CREW[key.station]}"
            yield [*setup, start, _format_keys(report.keys[index:])]


def _format_setup(report: CrashReport, record_path: Path) -> list[str]:
    lines = [f"from:{record_path.name}"]
    for team, crew in report.crews.items():
        words = [f"@{SEATS[team * SOCKETS]}", "stations:none"]
        for option in map(get_option, (BOTS, HELP, DETECTOR)):
            words.append(f"option:{option.key}={option.get_value(crew.options).lower()}")
        for socket, stations in enumerate(crew.stations):
            if names := [CREW[station] for station in list_stations(stations)]:
                words += [f"@{SEATS[team * SOCKETS + socket]}", f"stations:{','.join(names)}"]
        lines.append(" ".join(words))
    return [*lines, f"@{SEATS[report.seat_index]}"]


def _format_keys(keys: Iterable[Key]) -> str:
    return " ".join(format_key(key.code) for key in keys)


def _list_moments(path: Path, team: int, lines: list[str] | None = None) -> list[Moment]:
    position = read_position(path, lines=lines)
    game, events_heard = Game(position.setup), 0
    first_line = position.orders[0].line_number if position.orders else 2
    moments = [Moment(max(1, first_line - 1), 0, b"")]
    for line_number, _, order in position.orders:
        events_heard += sum(event.heard_by(team) for event in game.play(order))
        moments.append(Moment(line_number, events_heard & 0xFF, bytes(game.boats[team].route)))
    return moments


def _find_record(report: CrashReport, records: Iterable[bytes], directory: Path) -> str | None:
    """Return the start of the first record in which the crew had its route and its event count."""
    team, crew = next(iter(report.crews.items()))
    candidates = [record.decode(errors="replace").splitlines() for record in records]
    paths = sorted(directory.glob("*.game"), key=lambda path: path.stat().st_mtime, reverse=True)
    for path in paths[:_MAX_RECORDS_SEARCHED]:
        with suppress(CommandError):
            candidates.append(read_record_lines(path))
    for lines in candidates:
        with suppress(CommandError):
            for moment in reversed(_list_moments(directory / "record", team, lines)):
                if (moment.events_heard, moment.route) == (crew.events_heard, crew.route):
                    return "".join(line + "\n" for line in lines[: moment.line_number])
    return None
