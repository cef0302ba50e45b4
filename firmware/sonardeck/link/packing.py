"""Serializes a snapshot, which unpacking.py reads back. It takes much of a hub's time."""

from struct import pack

from ..rules.events import BLASTS, PUBLIC, SECRET, Event
from ..rules.orders import get_verb_code
from ..rules.state import Boat, Public, State, View
from ..table.snapshot import GAME, LOBBY, Snapshot
from .frames import MAX_FRAME
from .messages import BODY_OFFSET
from .texts import MAX_TEXT_BYTES, encode_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

NO_TEAM = 3
PRESENT, NEEDS_ADMISSION, READY = 1, 2, 4  # a seat's flags
CAN_TAKE_BACK, IS_PRACTICE = 1, 2  # a game's flags
KINDS = PUBLIC + SECRET  # an event's code is its kind's index here
CUSTOM_KIND = len(KINDS)  # the code of a scenario's own event, whose kind follows as text
CELLS_BYTES = 30
_INITIAL_CAPACITY = 300
_GUARANTEED_TEXT_BYTES = 62  # for each text, even in the largest snapshot


class PackedEventCache:
    """Packs the news. Most of its events were in the last snapshot too, so their bytes are kept."""

    def __init__(self) -> None:
        self._events: list[Event] = []
        self._parts: list[bytes] = []

    def pack_events(self, news: list[Event], clue: Event | None) -> bytes:
        events, parts = self._events, self._parts
        while events and not (news and events[0] is news[0]):
            del events[0], parts[0]
        for event in news[len(events) :]:
            events.append(event)
            parts.append(pack_event(event))
        return b"".join(parts + [pack_event(clue)] if clue else parts)


def append_prefixed(output: bytearray, values: "Sequence[int]") -> None:
    output.append(len(values))
    if values:
        output += bytes(values)


def pack_snapshot(snapshot: Snapshot, event_cache: PackedEventCache | None = None) -> bytearray:
    """The cache must be the team's own. Texts are shortened if the result would not fit a frame."""
    output = _pack_fields(snapshot, event_cache, MAX_TEXT_BYTES)
    if len(output) > MAX_FRAME - BODY_OFFSET:
        snapshot.calls_page = b""  # the console asks for it again
        return _pack_fields(snapshot, event_cache, _GUARANTEED_TEXT_BYTES)
    return output


def _pack_fields(
    snapshot: Snapshot, event_cache: PackedEventCache | None, max_text_bytes: int
) -> bytearray:
    output = bytearray(_INITIAL_CAPACITY)
    output[:] = pack("<H", snapshot.edition)  # it keeps its capacity, and so need not grow again
    output += snapshot.options
    announcement = snapshot.announcement
    fields = [
        snapshot.phase, snapshot.help, snapshot.detector,
        snapshot.paused, snapshot.paused_by, snapshot.awaited_players, snapshot.countdown_s,
        announcement.number, announcement.action, announcement.player, announcement.station,
    ]  # fmt: skip
    output += bytes(fields + snapshot.crews + snapshot.ready + snapshot.missing)
    if snapshot.notice or snapshot.campaign:
        output += encode_text(snapshot.notice, max_text_bytes)
        append_prefixed(output, snapshot.campaign)
    else:
        output += b"\0\0"
    if snapshot.phase == LOBBY:
        output += snapshot.progress
    for seat in snapshot.seats:
        flags = (
            seat.is_present * PRESENT | seat.needs_admission * NEEDS_ADMISSION | seat.ready * READY
        )
        token = seat.token if seat.is_present else 0
        output += pack("<IBB", token | flags << 24, seat.stations, seat.sequence)
        output += encode_text(seat.refusal, max_text_bytes) if seat.refusal else b"\0"
    if snapshot.phase == GAME and snapshot.view:
        _pack_game(output, snapshot, snapshot.view, event_cache or PackedEventCache())
    return output


def _pack_game(
    output: bytearray, snapshot: Snapshot, view: View, event_cache: PackedEventCache
) -> None:
    _pack_boat(output, view.boat)
    _pack_public(output, view.public)
    news, clue, headings = snapshot.news, snapshot.clue, snapshot.headings_heard
    marks = snapshot.game_number, snapshot.stop_left_s, snapshot.requested_system, snapshot.pin
    output += bytes(marks + (snapshot.exposure_count, len(headings))) + headings
    flags = snapshot.can_take_back * CAN_TAKE_BACK | snapshot.is_practice * IS_PRACTICE
    output += pack("<HHB", snapshot.turn_left_s, snapshot.game_left_s, flags)
    output += bytes((snapshot.events_heard, len(news), clue is not None))
    output += event_cache.pack_events(news, clue)
    output.append(len(snapshot.legs))
    for leg in snapshot.legs:
        output.append(leg.head)
        append_prefixed(output, leg.headings)
    for cells in (snapshot.suspects, snapshot.minefield):
        output.append(CELLS_BYTES if cells else 0)
        if cells:
            output += cells.to_bytes(CELLS_BYTES, "little")
    append_prefixed(output, snapshot.calls_page)
    if snapshot.enemy:
        _pack_boat(output, snapshot.enemy)


def _pack_boat(output: bytearray, boat: Boat) -> None:
    route, mines, reserves = boat.route, boat.mines, boat.reserves
    output += bytes([len(route)] + route + [len(mines)] + mines + boat.gauges)
    output += boat.breakdowns.to_bytes(3, "little")
    output += boat.symbol_choices.to_bytes(3, "little")
    state = [boat.heading, boat.unsecured, boat.pending_boxes, boat.moved_since_system]
    output += bytes(state + [len(reserves)] + reserves + [len(boat.pending_verbs)])
    for verb in boat.pending_verbs:
        output.append(get_verb_code(verb))
    _pack_states(output, boat.states)


def _pack_states(output: bytearray, states: dict[str, State]) -> None:
    """Hub and console have the same scenarios, so only the fields' values are sent."""
    for scenario in sorted(states):
        state = states[scenario]
        for name in state.list_fields():
            value = getattr(state, name)
            if isinstance(value, list):
                append_prefixed(output, value)
            else:
                output.append(value)


def _pack_public(output: bytearray, public: Public) -> None:
    fields = public.started + public.surfaced + [public.moved] + public.damage + [public.turns_left]
    for team in (public.winner, public.stopping_team, public.answering_team, public.to_play):
        fields += (NO_TEAM if team is None else team,)
    output += bytes(fields)
    if public.answering_team is not None:
        output.append(get_verb_code(public.required_verb))
    _pack_states(output, public.states)


def pack_event(event: Event) -> bytes:
    team, kind, args = event.team, event.kind, event.args
    if kind not in KINDS:
        name = kind.encode()
        return bytes((team, CUSTOM_KIND, len(name))) + name + bytes((len(args),) + args)
    if kind in BLASTS:
        cells = event.blast_cells
        args = args[: len(args) - len(cells)] + (len(cells),) + cells
    return bytes((team, KINDS.index(kind)) + args)
