"""The hub's end of its link to a computer, which seats guests in the hub's empty sockets.

A guest is a console that the computer polls for the hub: a phone's, or one on USB. The computer is
sent both teams' snapshots, forwards its guests' replies, and reads the games' records.
"""

import struct

from ..link import messages as m
from ..link.frames import SHORT_FRAME, Framer
from ..table import SOCKETS
from ..ticks import get_elapsed_ms
from .saves.files import get_record_name, get_tail_name, list_game_numbers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..devices import Port, Store
    from .hub import Hub

# Two more kinds of message. A request holds a game's number and an offset into its record. Its
# response repeats them, then has the newest game's number, whether the record ends here, and text.
RECORD_REQUEST, RECORD_RESPONSE = 5, 6
FIELDS_OFFSET = 2
REQUEST_FORMAT, RESPONSE_FORMAT = "<HI", "<HIHB"
REQUEST_LENGTH = FIELDS_OFFSET + struct.calcsize(REQUEST_FORMAT)
TEXT_OFFSET = FIELDS_OFFSET + struct.calcsize(RESPONSE_FORMAT)
MAX_CHUNK_BYTES = 192
# The values of a response's end field. A suspended game is unfinished, and older than the newest.
# It can still be resumed, so its record is secret.
OPEN, CLOSED, SUSPENDED = 0, 1, 2

RESEND_MS = 1000  # an unchanged snapshot is sent again, in case it was lost


class Gateway:
    def __init__(self, hub: "Hub", store: "Store", port: "Port") -> None:
        self._hub = hub
        self._store = store
        self._framer = Framer(port, max_receive_bytes=SHORT_FRAME)
        self._newest_game = 0  # until the store has been listed
        self._request: tuple[int, ...] | None = None  # still to be answered
        # These two are by team.
        self._sent_revision = [-1, -1]
        self._sent_ms = [0, 0]
        self._next_team = 0

    def step(self, now_ms: int) -> None:
        """Receive one message, and send a part of one."""
        framer = self._framer
        length = framer.receive()
        if length:
            self._handle_frame(framer.incoming, length, now_ms)
        if framer.queued_bytes:
            framer.flush()
        elif not self._send_snapshot(now_ms) and self._request:
            self._send_record_chunk(*self._request)

    def _handle_frame(self, frame: bytearray, length: int, now_ms: int) -> None:
        kind = frame[m.KIND_OFFSET]
        if kind == RECORD_REQUEST and length == REQUEST_LENGTH:
            self._request = struct.unpack_from(REQUEST_FORMAT, frame, FIELDS_OFFSET)
        elif (
            kind == m.REPLY and length >= m.SEQUENCE_OFFSET and frame[m.NUMBER_OFFSET] < 2 * SOCKETS
        ):
            # In place of a poll's number, a guest's reply names its team and socket.
            team, socket = divmod(frame[m.NUMBER_OFFSET], SOCKETS)
            self._hub.pollers[team].handle_guest_reply(socket, frame, length, now_ms)

    def _send_snapshot(self, now_ms: int) -> bool:
        """Return whether one was due. The teams alternate, so that neither can be starved."""
        for _ in range(2):
            team = self._next_team
            self._next_team = 1 - team
            poller = self._hub.pollers[team]
            is_new = poller.revision != self._sent_revision[team]
            if is_new or get_elapsed_ms(self._sent_ms[team], now_ms) >= RESEND_MS:
                self._sent_revision[team], self._sent_ms[team] = poller.revision, now_ms
                self._framer.send(poller.write_snapshot(self._framer.outgoing))
                return True
        return False

    def _send_record_chunk(self, game: int, offset: int) -> None:
        self._request = None
        try:
            self._update_newest_game(game)
            text, end_state = self._read_record(game, offset)
        except OSError:
            return  # the computer retries
        frame = self._framer.outgoing
        frame[m.KIND_OFFSET] = RECORD_RESPONSE
        struct.pack_into(
            RESPONSE_FORMAT, frame, FIELDS_OFFSET, game, offset, self._newest_game, end_state
        )
        frame[TEXT_OFFSET : TEXT_OFFSET + len(text)] = text
        self._framer.send(TEXT_OFFSET + len(text))

    def _update_newest_game(self, requested_game: int) -> None:
        """Listing the store is slow, so it is listed only until it has a game."""
        if not self._newest_game:
            self._newest_game = max([0] + list_game_numbers(self._store))
        elif requested_game == self._hub.table.autosaver.game_number:
            self._newest_game = max(self._newest_game, requested_game)
        elif self._store.read(get_record_name(self._newest_game + 1), 0, 1):
            self._newest_game += 1

    def _read_record(self, game: int, offset: int) -> tuple[bytes, int]:
        """Return the text from `offset` on, and the end field, which is OPEN while text remains."""
        if not 0 < game <= self._newest_game:
            return b"", OPEN
        autosaver, store = self._hub.table.autosaver, self._store
        unsaved = autosaver.get_unsaved_text(offset) if game == autosaver.game_number else None
        if unsaved is not None:
            return unsaved[:MAX_CHUNK_BYTES], OPEN
        text = store.read(get_record_name(game), offset, MAX_CHUNK_BYTES) or b""
        if text or autosaver.is_failing:
            return text, OPEN
        if store.read(get_tail_name(game), 0, 1) is None:
            return text, CLOSED
        return text, SUSPENDED if game < self._newest_game else OPEN
