"""Parses a board's crash report. docs/reference/files.md has the format."""

import re
from binascii import crc32
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from sonardeck.board.crash import DETAILS_SEPARATOR
from sonardeck.hub.saves.files import get_record_name
from sonardeck.rules.orders import TEAMS
from sonardeck.table import SOCKETS


class Key(NamedTuple):
    code: int
    station: int  # on show
    events_heard: int | None  # modulo 256. None outside a game


class Crew(NamedTuple):
    stations: bytes  # by socket
    options: bytes
    events_heard: int  # modulo 256
    route: bytes


@dataclass(frozen=True)
class CrashReport:
    name: str  # the same for the same report
    traceback: str  # after a line that names the firmware
    keys: list[Key]  # oldest first
    seat_index: int
    crews: dict[int, Crew]  # by team. A console knows only its own
    unplayed_order: str
    record: str | None  # if the board that crashed was the referee

    @property
    def error_type(self) -> str:
        """The exception's class name, or "" if the traceback has none."""
        names = re.findall(r"^(\w+)(?::|$)", self.traceback, re.MULTILINE)
        return str(names[0]) if names else ""


def get_traceback(data: bytes) -> str:
    """Return the readable part of a report in any format."""
    return data.decode(errors="replace").partition("\n")[2].partition(DETAILS_SEPARATOR)[0]


def parse_report(data: bytes, board_files: Mapping[str, bytes]) -> CrashReport | None:
    """Return None if it has no details, as after a failed boot. Raises ValueError if damaged."""
    details = data.decode(errors="replace").partition(DETAILS_SEPARATOR)[2]
    if not details:
        return None
    head, _, unsaved_text = details.partition("\n\n")
    fields = {line.partition(": ")[0]: line.partition(": ")[2] for line in head.splitlines()}
    key_bytes = bytes.fromhex(fields.get("keys", ""))
    keys = [
        Key(code & 0x1F, code >> 5 & 3, events_heard if code & 0x80 else None)
        for code, events_heard in zip(key_bytes[::2], key_bytes[1::2], strict=True)
    ]
    team, socket = map(int, fields.get("seat", "0 0").split())
    if team not in range(len(TEAMS)) or socket not in range(SOCKETS):
        raise ValueError(f"there is no seat {fields['seat']!r}")
    crews = {
        crew_team: _parse_crew(line)
        for crew_team in range(len(TEAMS))
        if (line := fields.get(f"crew-{crew_team}"))
    }
    record = None
    if "record" in fields:
        number, length = map(int, fields["record"].split())
        saved = board_files.get(get_record_name(number), b"")[:length]
        record = saved.decode() + unsaved_text if len(saved) == length else None
    name, order = f"crash-{crc32(data):08x}", fields.get("order", "")
    return CrashReport(
        name, get_traceback(data), keys, team * SOCKETS + socket, crews, order, record
    )


def _parse_crew(line: str) -> Crew:
    stations, options, events_heard, route = line.split(" ")
    return Crew(
        bytes.fromhex(stations), bytes.fromhex(options), int(events_heard), bytes.fromhex(route)
    )
