"""How long each seat, and the bots, have held each station in a game."""

from ..rules.orders import TEAMS
from ..rules.verbs import CREW
from ..table import SOCKETS
from ..table.options import HELP, list_option_values
from .crews import Crew

FOOTER_PREFIX = "# Held longest by"
_BOT = SOCKETS  # a holder is a socket, or this
_HOLDER_COUNT = SOCKETS + 1
_ENTRY_BYTES = 4


class StationTimes:
    """A position is one team's station: `len(CREW) * team + station`."""

    def __init__(self, crews: list[Crew]) -> None:
        self._crews = crews
        self._tenths: dict[int, int] = {}  # by `_HOLDER_COUNT * position + holder`
        self._holders = b""  # by position
        self._updated_tenths = 0

    def update(self, elapsed_ms: int) -> None:
        """Credit the time since the last call to the holders at that call."""
        now_tenths = elapsed_ms // 100
        for position, holder in enumerate(self._holders):
            key = _HOLDER_COUNT * position + holder
            self._tenths[key] = self._tenths.get(key, 0) + now_tenths - self._updated_tenths
        self._updated_tenths = now_tenths
        holders = bytearray([_BOT] * (len(TEAMS) * len(CREW)))
        for crew in self._crews:
            for socket, seat in enumerate(crew.seats):
                for station in range(len(CREW)):
                    if seat.stations >> station & 1:
                        holders[len(CREW) * crew.team + station] = socket
        self._holders = bytes(holders)

    def pack(self) -> bytes:
        return b"".join(
            bytes((key,)) + (tenths & 0xFFFFFF).to_bytes(3, "little")
            for key, tenths in sorted(self._tenths.items())  # MicroPython's dicts have no order
        )

    def unpack(self, data: bytes) -> None:
        for offset in range(0, len(data), _ENTRY_BYTES):
            entry = data[offset : offset + _ENTRY_BYTES]
            self._tenths[entry[0]] = int.from_bytes(entry[1:], "little")

    def format_header_lines(self, levels: list[str]) -> str:
        """Return the set-up lines for each team's help, and for the bots' stations at the start."""
        lines = []
        for crew, team, level in zip(self._crews, TEAMS, levels):
            for station, name in enumerate(CREW):
                if not crew.manned >> station & 1:
                    lines.append(f"{team}-{name}: bot {level}")
            if crew.manned:
                lines.append(f"{team}-help: {list_option_values(HELP)[crew.help]}")
        return "\n".join(lines)

    def format_footer(self, levels: list[str]) -> str:
        """Return a record's last line. Each position has a seat's number, or its bots' level."""
        words = []
        for position, current_holder in enumerate(self._holders):
            first_key, holder = _HOLDER_COUNT * position, current_holder
            for other in range(_HOLDER_COUNT):
                if self._tenths.get(first_key + other, 0) > self._tenths.get(first_key + holder, 0):
                    holder = other
            team, station = divmod(position, len(CREW))
            if not station:
                words.append(TEAMS[team])
            words.append(levels[team] if holder == _BOT else str(holder + 1))
        return f"{FOOTER_PREFIX} {' '.join(words)}\n"
