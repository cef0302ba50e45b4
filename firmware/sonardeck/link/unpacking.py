"""Reads a snapshot from the bytes that packing.py makes."""

from ..rules.cells import HEADINGS
from ..rules.chart import FACTS
from ..rules.events import BLASTS, Event
from ..rules.orders import DRAW, TEAMS, get_verb_name
from ..rules.sheets import SYSTEMS
from ..rules.state import COMPARTMENTS, Boat, Public, State
from ..rules.verbs import CREW
from ..table import SOCKETS
from ..table.seats import ALL_STATIONS, MATE, Seat
from ..table.snapshot import (
    ACTION_COUNT,
    CAMPAIGN_SLOTS,
    GAME,
    HELP_LEVELS,
    LOBBY,
    MAX_LEGS,
    MAX_NEWS,
    NO_REQUEST,
    NOBODY,
    UNKNOWN_HEADING,
    Announcement,
    Leg,
    Snapshot,
)
from .messages import BadMessage
from .packing import (
    CAN_TAKE_BACK,
    CELLS_BYTES,
    CUSTOM_KIND,
    IS_PRACTICE,
    KINDS,
    NEEDS_ADMISSION,
    NO_TEAM,
    PRESENT,
    READY,
)
from .reader import BYTE_LIMIT, Reader
from .texts import decode_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_SECTOR_COUNT = 9
_FACT_VALUES = 15  # rows, columns or sectors
_CIRCUIT_COUNT = 3
_MAX_DAMAGE = 4
_MAX_TURNS = 3  # in a row

# The number of values that each argument of an event can have. rules/events.py explains them.
_EVENT_LIMITS = {
    "heading": (len(HEADINGS),),
    "drone": (_SECTOR_COUNT, 2),
    "answer": (len(FACTS), _FACT_VALUES, len(FACTS), _FACT_VALUES),
    "surface": (_SECTOR_COUNT,),
    "turn": (_MAX_TURNS + 1,),
    "over": (DRAW + 1,),
    "full": (len(SYSTEMS),),
    "repaired": (_CIRCUIT_COUNT,),
    "failed": (len(SYSTEMS),),
    "lost": (BYTE_LIMIT,),
    "secured": (COMPARTMENTS,),
}


class _Part:
    """A segment of the message, with the function that reads it and the object that it fills."""

    def __init__(self, read: "Callable[[Reader, Any], None]", target: object) -> None:
        self.read = read
        self.target = target
        self.last_bytes: bytes | None = None


class Unpacker:
    """Keeps one snapshot up to date. It reads only the parts that have changed."""

    def __init__(self, team: int) -> None:
        self.snapshot = snapshot = Snapshot(team)
        self._news_bytes: list[bytes] = []  # of each event in the snapshot's news
        self._table_parts = [_Part(self._read_header, snapshot)]
        self._table_parts += [_Part(_read_seat, seat) for seat in snapshot.seats]
        self._game_parts: list[_Part] = []

    def unpack(self, data: bytes) -> None:
        """Update the snapshot from `data`.
        Raises BadMessage, after which this unpacker is invalid.
        """
        reader, snapshot = Reader(data), self.snapshot
        try:
            _read_parts(reader, self._table_parts)
            _read_parts(reader, self._game_parts)
            snapshot.enemy = None
            if snapshot.view and snapshot.view.public.winner is not None:
                snapshot.enemy = Boat(snapshot.view.setup)
                _read_boat(reader, snapshot.enemy)
                _read_states(reader, snapshot.enemy.states)
        except ValueError as error:
            raise BadMessage(str(error)) from None

    def _read_header(self, reader: Reader, snapshot: Snapshot) -> None:
        snapshot.edition = reader.read_int(2)
        options = bytearray(reader.read_bytes(len(snapshot.options)))
        snapshot.phase = reader.read_byte(GAME + 1)
        snapshot.help = reader.read_byte(HELP_LEVELS)
        snapshot.detector = reader.read_byte(MATE + 1)
        snapshot.paused = reader.read_flag()
        snapshot.paused_by = reader.read_byte(NOBODY + 1)
        snapshot.awaited_players = reader.read_byte()
        snapshot.countdown_s = reader.read_byte()
        snapshot.announcement = _read_announcement(reader)
        snapshot.crews = [reader.read_byte(SOCKETS + 1) for _ in TEAMS]
        snapshot.ready = [reader.read_byte(SOCKETS + 1) for _ in TEAMS]
        snapshot.missing = [reader.read_byte(ALL_STATIONS + 1) for _ in TEAMS]
        snapshot.notice = decode_text(reader)
        snapshot.campaign = reader.read_prefixed()
        if snapshot.phase == LOBBY:
            snapshot.progress = bytes(reader.read_bytes(CAMPAIGN_SLOTS))
        snapshot.apply_options(options)
        self._game_parts = []
        if snapshot.view:
            self._game_parts = [
                _Part(_read_boat, snapshot.view.boat),
                _Part(_read_states, snapshot.view.boat.states),
                _Part(_read_public, snapshot.view.public),
                _Part(_read_states, snapshot.view.public.states),
                _Part(_read_marks, snapshot),
                _Part(self._read_news, snapshot),
                _Part(_read_legs, snapshot),
                _Part(_read_suspects, snapshot),
                _Part(_read_calls_page, snapshot),
            ]

    def _read_news(self, reader: Reader, snapshot: Snapshot) -> None:
        snapshot.events_heard = reader.read_byte()
        count, has_clue = reader.read_byte(MAX_NEWS + 1), reader.read_flag()
        data, cached, news = reader.data, self._news_bytes, snapshot.news[:]
        if len(news) != len(cached):  # the snapshot has been cleared
            cached, news = [], []
        # Drop the oldest cached events until the rest are a prefix of the message's news.
        while cached and (
            len(cached) > count or not data.startswith(b"".join(cached), reader.offset)
        ):
            del cached[0], news[0]
        reader.offset += len(b"".join(cached))
        while len(news) < count:
            start = reader.offset
            news.append(read_event(reader))
            cached.append(data[start : reader.offset])
        self._news_bytes, snapshot.news = cached, news
        snapshot.clue = read_event(reader) if has_clue else None


def _read_parts(reader: Reader, parts: list[_Part]) -> None:
    """Read the changed parts. A part is self-delimiting, so a matching prefix means no change."""
    data, offset = reader.data, reader.offset
    for part in parts:
        if part.last_bytes is None or not data.startswith(part.last_bytes, offset):
            reader.offset = offset
            part.read(reader, part.target)
            part.last_bytes = data[offset : reader.offset]
        offset += len(part.last_bytes)
    reader.offset = offset


def _read_announcement(reader: Reader) -> Announcement:
    number, action, player = (
        reader.read_byte(),
        reader.read_byte(ACTION_COUNT),
        reader.read_byte(NOBODY + 1),
    )
    return Announcement(number, action, player, station=reader.read_byte(len(CREW)))


def _read_seat(reader: Reader, seat: Seat) -> None:
    seat.token = reader.read_int(3)
    flags = reader.read_byte((PRESENT | NEEDS_ADMISSION | READY) + 1)
    seat.is_present = flags & PRESENT != 0
    seat.needs_admission = flags & NEEDS_ADMISSION != 0
    seat.ready = flags & READY != 0
    seat.stations = reader.read_byte(ALL_STATIONS + 1)
    seat.sequence = reader.read_byte()
    seat.refusal = decode_text(reader)


def _read_boat(reader: Reader, boat: Boat) -> None:
    boat.route = reader.read_cells()
    boat.mines = reader.read_cells()
    boat.gauges = list(reader.read_bytes(len(SYSTEMS)))
    boat.breakdowns = reader.read_int(3)
    boat.symbol_choices = reader.read_int(3)
    boat.heading = reader.read_byte(len(HEADINGS))
    boat.unsecured = reader.read_byte(COMPARTMENTS + 1)
    boat.pending_boxes = reader.read_byte()
    boat.moved_since_system = reader.read_flag()
    boat.reserves = reader.read_cells()
    boat.pending_verbs = [get_verb_name(code) for code in reader.read_prefixed()]


def _read_states(reader: Reader, states: dict[str, State]) -> None:
    """Each field keeps the type that it has."""
    for scenario in sorted(states):
        for name in states[scenario].list_fields():
            field_type = type(getattr(states[scenario], name))
            setattr(
                states[scenario],
                name,
                reader.read_cells() if field_type is list else field_type(reader.read_byte()),
            )


def _read_public(reader: Reader, public: Public) -> None:
    public.started = [reader.read_flag(), reader.read_flag()]
    public.surfaced = [reader.read_flag(), reader.read_flag()]
    public.moved = reader.read_flag()
    public.damage = [reader.read_byte(_MAX_DAMAGE + 1), reader.read_byte(_MAX_DAMAGE + 1)]
    public.turns_left = reader.read_byte(_MAX_TURNS + 1)
    public.winner = _read_team(reader)
    public.stopping_team = _read_team(reader)
    public.answering_team = _read_team(reader)
    public.to_play = _read_team(reader)
    if public.answering_team is not None:
        public.required_verb = get_verb_name(reader.read_byte())


def _read_team(reader: Reader) -> int | None:
    team = reader.read_byte(NO_TEAM + 1)
    return None if team == NO_TEAM else team


def _read_marks(reader: Reader, snapshot: Snapshot) -> None:
    snapshot.game_number = reader.read_byte()
    snapshot.stop_left_s = reader.read_byte()
    snapshot.requested_system = reader.read_byte(NO_REQUEST + 1)
    snapshot.pin = reader.read_byte()
    snapshot.exposure_count = reader.read_byte()
    snapshot.headings_heard = reader.read_prefixed(UNKNOWN_HEADING + 1)
    snapshot.turn_left_s, snapshot.game_left_s = reader.read_int(2), reader.read_int(2)
    flags = reader.read_byte((CAN_TAKE_BACK | IS_PRACTICE) + 1)
    snapshot.can_take_back = flags & CAN_TAKE_BACK != 0
    snapshot.is_practice = flags & IS_PRACTICE != 0


def read_event(reader: Reader) -> Event:
    team, code = reader.read_byte(len(TEAMS)), reader.read_byte(CUSTOM_KIND + 1)
    if code == CUSTOM_KIND:
        return Event(team, reader.read_string(), *reader.read_prefixed())
    kind = KINDS[code]
    if kind in BLASTS:
        damage = list(reader.read_bytes(len(TEAMS)))
        return Event(team, kind, *(damage + reader.read_cells()))
    return Event(team, kind, *[reader.read_byte(limit) for limit in _EVENT_LIMITS.get(kind, ())])


def _read_legs(reader: Reader, snapshot: Snapshot) -> None:
    snapshot.legs = [
        Leg(reader.read_byte(), list(reader.read_prefixed(len(HEADINGS))))
        for _ in range(reader.read_byte(MAX_LEGS + 1))
    ]


def _read_suspects(reader: Reader, snapshot: Snapshot) -> None:
    snapshot.suspects = int.from_bytes(reader.read_prefixed()[:CELLS_BYTES], "little")
    snapshot.minefield = int.from_bytes(reader.read_prefixed()[:CELLS_BYTES], "little")


def _read_calls_page(reader: Reader, snapshot: Snapshot) -> None:
    snapshot.calls_page = reader.read_prefixed()
