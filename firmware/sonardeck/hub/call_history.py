"""All that both crews have heard in one game, packed, for the players to page back through."""

from struct import pack

from ..link.messages import CALLS_PER_PAGE
from ..link.packing import pack_event
from ..rules.events import Event

_CALLS_PER_CHUNK = 32  # small allocations still fit a fragmented heap
_MAX_CHUNKS = 64  # the oldest is discarded
_OMITTED_KINDS = ("turn", "over", "stop", "resume", "ready")
_HEADING_FLAG = 0x80  # marks a heading, which takes one byte. Any other call begins with its length


class CallHistory:
    def __init__(self) -> None:
        self._chunks: list[bytes] = []
        self._first_index = 0  # of the oldest call that is kept
        self._count = 0
        self._is_under_way = False

    def add_events(self, events: list[Event]) -> None:
        for event in events:
            if event.kind == "heading":
                self._add_entry(bytes((_HEADING_FLAG | event.args[0] << 1 | event.team,)))
            elif event.kind == "dive" and not self._is_under_way:
                self._is_under_way = True  # the first dive is both boats', and no call of one
            elif event.kind not in _OMITTED_KINDS and event.heard_by(1 - event.team):
                packed = pack_event(event)
                self._add_entry(bytes((len(packed),)) + packed)

    def pack_page(self, requested_end: int) -> bytes:
        """Return the last calls before the index `requested_end`. messages.py has the format."""
        end = max(self._first_index, min(requested_end, self._count))
        start = max(self._first_index, end - CALLS_PER_PAGE)
        header = pack("<HHHH", requested_end, end, self._first_index, self._count)
        return header + b"".join([self._get_call(index) for index in range(start, end)])

    def _add_entry(self, entry: bytes) -> None:
        if not self._count % _CALLS_PER_CHUNK:
            self._chunks.append(b"")
            if len(self._chunks) > _MAX_CHUNKS:
                del self._chunks[0]
                self._first_index += _CALLS_PER_CHUNK
        self._chunks[-1] += entry
        self._count += 1

    def _get_call(self, index: int) -> bytes:
        chunk_index, skip_count = divmod(index - self._first_index, _CALLS_PER_CHUNK)
        chunk, offset = self._chunks[chunk_index], 0
        for _ in range(skip_count):
            offset += 1 if chunk[offset] & _HEADING_FLAG else 1 + chunk[offset]
        code = chunk[offset]
        if code & _HEADING_FLAG:
            return pack_event(Event(code & 1, "heading", code >> 1 & 3))
        return chunk[offset + 1 : offset + 1 + code]
