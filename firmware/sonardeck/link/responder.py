"""A console's end of the wire: answers polls, and repeats a command until the hub has it."""

from ..rules.orders import TEAMS
from ..table.seats import Seat
from ..table.snapshot import Snapshot
from ..ticks import get_elapsed_ms
from . import messages as m
from .frames import SHORT_FRAME, Framer
from .unpacking import Unpacker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..devices import Port

LINK_TIMEOUT_MS = 1500  # longer than the hub's worst stall for a flash erase
_MAX_DEFERRAL_MS = 30  # other work waits no longer than this for a poll
_FRAMES_PER_STEP = 8
_NO_STAMP = b"\xff" * m.STAMP_BYTES


class Responder:
    def __init__(self, port: "Port", token: int, board: int) -> None:
        self.framer = Framer(port, max_send_bytes=SHORT_FRAME)
        self.snapshot: Snapshot | None = None  # None until the hub has seated this console
        self.seat = Seat()
        self.socket = m.ANY_SOCKET
        self.command = b""  # sent, and not yet answered
        self.is_answered = False  # the step that just ran brought the answer: see seat.refusal
        self.has_alarm = False  # the step that just ran brought a Stop!'s alarm
        self.token = token & 0xFFFFFF
        self._unpacker: Unpacker | None = None
        self._source = b""  # the boot and the team whose snapshots the unpacker has read
        self._sequence = 0
        self._stamp = _NO_STAMP
        self._received_ms = self._replied_ms = 0
        self._deferred_ms: int | None = None
        reply = self.framer.outgoing
        reply[m.KIND_OFFSET] = m.REPLY
        m.write_id(reply, m.TOKEN_OFFSET, token)
        m.write_id(reply, m.BOARD_OFFSET, board)
        self._set_stamp(_NO_STAMP)

    @property
    def revision(self) -> int:
        """The number of the snapshot held. It is the same at each console of a team."""
        return self._stamp[m.REVISION_IN_STAMP]

    def has_time(self, now_ms: int) -> bool:
        """Return whether a few milliseconds of other work would delay neither a poll nor a
        snapshot.

        On a wire that is never idle, work deferred for _MAX_DEFERRAL_MS proceeds anyway.
        """
        waited_ms = get_elapsed_ms(self._replied_ms, now_ms)
        if waited_ms < _MAX_DEFERRAL_MS and (waited_ms > 1 or self.framer.has_partial_frame):
            if self._deferred_ms is None:
                self._deferred_ms = now_ms
            if get_elapsed_ms(self._deferred_ms, now_ms) < _MAX_DEFERRAL_MS:
                return False
        self._deferred_ms = None
        return True

    def send(self, command: bytes) -> None:
        """Send `command`. It requires a snapshot, and that no other command is pending."""
        self.command = command
        self._sequence = self.seat.sequence + 1 & 0xFF
        reply = self.framer.outgoing
        reply[m.SEQUENCE_OFFSET] = self._sequence
        reply[m.COMMAND_OFFSET : m.COMMAND_OFFSET + len(command)] = command

    def step(self, now_ms: int) -> bool:
        """Return whether the snapshot has changed."""
        framer, stamp = self.framer, self._stamp
        self.is_answered = self.has_alarm = False
        if framer.queued_bytes:
            framer.flush()
        length = framer.receive()
        if length:
            self._received_ms = now_ms
            self._handle_frames(length)
        elif self._unpacker and get_elapsed_ms(self._received_ms, now_ms) >= LINK_TIMEOUT_MS:
            self._discard_state()
        return self._stamp is not stamp

    def _handle_frames(self, length: int) -> None:
        """Handle the received frame and those queued behind it.
        Only the latest poll is answered.
        """
        framer, frames_left, is_polled = self.framer, _FRAMES_PER_STEP, False
        frame = framer.incoming
        while length:
            if frame[m.KIND_OFFSET] == m.POLL and length == m.POLL_LENGTH:
                is_polled = frame[m.SOCKET_OFFSET] == self.socket or not self.snapshot
                is_polled = is_polled or frame[m.SOCKET_OFFSET] == m.ANY_SOCKET
                framer.outgoing[m.NUMBER_OFFSET] = frame[m.NUMBER_OFFSET]
            elif frame[m.KIND_OFFSET] == m.SNAPSHOT and length > m.BODY_OFFSET:
                self._handle_snapshot(length)
            elif frame[m.KIND_OFFSET] == m.ALARM:
                self.has_alarm, frames_left = True, 1  # the buzzer must not wait for the snapshot
            frames_left -= 1
            length = framer.receive() if frames_left else 0
        if is_polled:
            self._replied_ms = self._received_ms
            framer.send(m.COMMAND_OFFSET + len(self.command) if self.command else m.SEQUENCE_OFFSET)

    def _handle_snapshot(self, length: int) -> None:
        frame = memoryview(self.framer.incoming)
        stamp = bytes(frame[m.STAMP_OFFSET : m.BODY_OFFSET])
        if stamp == self._stamp or stamp[m.TEAM_IN_STAMP] >= len(TEAMS):
            return
        source = stamp[: m.REVISION_IN_STAMP]
        if source != self._source:
            self._discard_state()
            self._source = source
        unpacker = self._unpacker = self._unpacker or Unpacker(stamp[m.TEAM_IN_STAMP])
        try:
            unpacker.unpack(bytes(frame[m.BODY_OFFSET : length]))
        except m.BadMessage:
            self.framer.bad_frames += 1
            self._discard_state()
            return
        snapshot = unpacker.snapshot
        for socket, seat in enumerate(snapshot.seats):
            if seat.is_present and seat.token == self.token:
                self.snapshot, self.seat, self.socket = snapshot, seat, socket
                self._set_stamp(stamp)
                if self.command and seat.sequence == self._sequence:
                    self.command = b""
                    self.is_answered = True
                return
        # The hub has not seated this console. Keep the unpacker, which holds the set-up: building
        # that again can take so long that the hub would count the console as missing again.
        self._leave_seat()

    def _discard_state(self) -> None:
        """Discard the team's secrets."""
        self._unpacker = None
        self._leave_seat()

    def _leave_seat(self) -> None:
        """Drop the snapshot, and any command, which might otherwise arrive much too late.

        A copy of that command may still be in transit, and its answer must not be mistaken for the
        next one's. So the console takes a new token, which only a later snapshot can show.
        """
        if self.command:
            self.token = self.token + 1 & 0xFFFFFF
            m.write_id(self.framer.outgoing, m.TOKEN_OFFSET, self.token)
        self.snapshot = None
        self.seat = Seat()
        self.socket = m.ANY_SOCKET
        self.command = b""
        self._set_stamp(_NO_STAMP)

    def _set_stamp(self, stamp: bytes) -> None:
        self._stamp = stamp
        self.framer.outgoing[m.ACK_OFFSET : m.SEQUENCE_OFFSET] = stamp
