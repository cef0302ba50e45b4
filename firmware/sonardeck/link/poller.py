"""The hub's end of one team's wire: polls its four sockets and broadcasts its snapshot."""

from array import array

from ..native import micropython, ptr8, ptr32
from ..table import SOCKETS
from ..table.seats import CAPTAIN, Seat
from ..ticks import PERIOD_MS, get_elapsed_ms
from . import BAUD
from . import messages as m
from .frames import SHORT_FRAME, Framer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from ..devices import HubPort

    class Listener(Protocol):
        def on_seat_changed(self, team: int, seat: Seat) -> None:
            """Called when a console has connected or disconnected."""

        def handle_command(self, team: int, seat: Seat, command: bytes) -> None:
            """Called once for each command, however often it is sent."""


AWAITED_INTERVAL_MS = 8  # between polls of a console that the game is waiting for
CAPTAIN_INTERVAL_MS = 4  # if it is the Captain's
POLL_INTERVAL_MS = 16  # of any other
EMPTY_INTERVAL_MS = 250  # an empty socket costs a timeout, so it is seldom polled
_STARVATION_MS = 300  # a socket that has waited this long gets top priority
TIMEOUT_MS = 16  # a console that is drawing takes up to 10 ms to reply
_EMPTY_TIMEOUT_MS = 10  # a new console is idle, and is polled again
DISCONNECT_MS = 600  # a console silent this long is disconnected
# A console cannot reply in the second that it may take to load a mission.
LOBBY_DISCONNECT_MS = 2500
DISCONNECT_POLLS = 8  # so that a stall of the hub's own does not count against a console
_BYTES_PER_MS = BAUD // 10_000
_SLACK_MS = 10  # from the start of a step until the broadcast that it ends with


class Poller:
    def __init__(
        self, port: "HubPort", team: int, boot: int, seats: list[Seat], listener: "Listener"
    ) -> None:
        self.framer = Framer(port, max_receive_bytes=SHORT_FRAME)
        self.is_between_games = True
        self._port = port
        self._team = team
        self._seats = seats
        self._listener = listener
        # These three are by socket.
        self._polled_ms = array("i", [0] * SOCKETS)
        self._interval_ms = array("i", [EMPTY_INTERVAL_MS] * SOCKETS)
        self._missed_polls = [0] * SOCKETS
        self._stamp = bytearray((boot & 0xFF, boot >> 8 & 0xFF, team, 0))
        self._body = bytearray()
        self._must_broadcast = False  # a console lacks the snapshot
        self._broadcast_since_poll = False  # so the reply cannot show the latest snapshot
        self._broadcast_ms = 0
        self._socket = 0
        self._poll_number = 0
        self._timeout_ms = 0  # 0 when no reply is awaited

    @property
    def revision(self) -> int:
        """The number of the present snapshot."""
        return self._stamp[m.REVISION_IN_STAMP]

    def is_sending(self, now_ms: int) -> bool:
        """Return whether a snapshot is being transmitted."""
        return (
            get_elapsed_ms(self._broadcast_ms, now_ms)
            <= len(self._body) // _BYTES_PER_MS + _SLACK_MS
        )

    def publish(self, body: bytearray, awaited_stations: int) -> None:
        """Set the snapshot. Consoles that hold one of `awaited_stations` are polled more often."""
        for index, seat in enumerate(self._seats):
            interval_ms = POLL_INTERVAL_MS
            if seat.stations & awaited_stations:
                interval_ms = (
                    CAPTAIN_INTERVAL_MS if seat.has_station(CAPTAIN) else AWAITED_INTERVAL_MS
                )
            is_wired = seat.is_present and not seat.is_guest
            self._interval_ms[index] = interval_ms if is_wired else EMPTY_INTERVAL_MS
        if body != self._body:
            self._body = body
            self._stamp[m.REVISION_IN_STAMP] = self._stamp[m.REVISION_IN_STAMP] + 1 & 0xFF
            self._must_broadcast = True

    def prioritize_polls(self, stations: int, since_ms: int) -> None:
        """Poll `stations` next, unless they have been polled after `since_ms`."""
        for index in range(SOCKETS):
            seat, is_being_polled = self._seats[index], self._timeout_ms and index == self._socket
            is_eligible = (
                seat.is_present
                and seat.stations & stations
                and not (is_being_polled or seat.is_guest)
            )
            if is_eligible and get_elapsed_ms(self._polled_ms[index], since_ms) < EMPTY_INTERVAL_MS:
                self._polled_ms[index] = since_ms - EMPTY_INTERVAL_MS & PERIOD_MS - 1

    def sound_alarm(self) -> None:
        self.framer.outgoing[m.KIND_OFFSET] = m.ALARM
        self.framer.send(m.ALARM_LENGTH)

    def receive_reply(self, now_ms: int) -> None:
        """Handle the reply to the last poll, or its timeout."""
        length = self.framer.receive()
        if not self._timeout_ms:
            return
        socket, frame = self._socket, self.framer.incoming
        if (
            length >= m.SEQUENCE_OFFSET
            and frame[m.KIND_OFFSET] == m.REPLY
            and frame[m.NUMBER_OFFSET] == self._poll_number
        ):
            self._timeout_ms = self._missed_polls[socket] = 0
            seat = self._seats[socket]
            is_current = seat.is_present and _is_current(frame, seat.token, self._stamp)
            if length > m.SEQUENCE_OFFSET or not is_current:
                self._handle_reply(socket, frame, length, False)
            self._seats[socket].last_reply_ms = now_ms
        elif get_elapsed_ms(self._polled_ms[socket], now_ms) >= self._timeout_ms:
            self._timeout_ms = 0
            self._handle_timeout(now_ms)

    def handle_guest_reply(self, socket: int, frame: bytearray, length: int, now_ms: int) -> None:
        """Handle the reply of a console that a computer has seated in an empty socket.

        That socket is still polled at a low rate. A console that is plugged into it displaces the
        guest, and the missed polls count towards disconnecting a silent guest.
        """
        seat = self._seats[socket]
        if seat.is_guest or not seat.is_present:
            self._missed_polls[socket] = 0
            self._handle_reply(socket, frame, length, True)
            self._seats[socket].last_reply_ms = now_ms

    def write_snapshot(self, frame: bytearray) -> int:
        """Put the present snapshot's message into a frame, and return its length."""
        length = m.BODY_OFFSET + len(self._body)
        frame[m.KIND_OFFSET] = m.SNAPSHOT
        frame[m.STAMP_OFFSET : m.BODY_OFFSET] = self._stamp
        frame[m.BODY_OFFSET : length] = self._body
        return length

    def transmit(self, now_ms: int) -> None:
        """Broadcast the snapshot if a console lacks it, and poll the most overdue socket."""
        if self.framer.queued_bytes:
            self.framer.flush()
        delay_ms = self._broadcast_snapshot(now_ms) if self._must_broadcast else 0
        if not self._timeout_ms:
            index = _find_most_overdue(self._polled_ms, self._interval_ms, now_ms)
            if index >= 0:
                self._send_poll(index, now_ms)
                is_seated = self._seats[index].is_present
                self._timeout_ms = (TIMEOUT_MS if is_seated else _EMPTY_TIMEOUT_MS) + delay_ms

    def _broadcast_snapshot(self, now_ms: int) -> int:
        """Send the snapshot. Return its transmission time in milliseconds."""
        length = self.write_snapshot(self.framer.outgoing)
        self._must_broadcast, self._broadcast_ms = not self.framer.send(length), now_ms
        self._broadcast_since_poll = True
        return length // _BYTES_PER_MS + 1

    def _send_poll(self, index: int, now_ms: int) -> None:
        frame = self.framer.outgoing
        self._socket, self._broadcast_since_poll = index, False
        self._port.select(index)
        self._polled_ms[index] = now_ms
        frame[m.KIND_OFFSET] = m.POLL
        frame[m.NUMBER_OFFSET] = self._poll_number = self._poll_number + 1 & 0xFF
        is_known = self._seats[index].is_present and not self._missed_polls[index]
        frame[m.SOCKET_OFFSET] = index if is_known else m.ANY_SOCKET
        self.framer.send(m.POLL_LENGTH)

    def _handle_timeout(self, now_ms: int) -> None:
        socket = self._socket
        seat = self._seats[socket]
        if seat.is_present:
            self._missed_polls[socket] += 1
            disconnect_ms = LOBBY_DISCONNECT_MS if self.is_between_games else DISCONNECT_MS
            is_overdue = get_elapsed_ms(seat.last_reply_ms, now_ms) >= disconnect_ms
            if is_overdue and self._missed_polls[socket] >= DISCONNECT_POLLS:
                seat.is_present = False
                self._listener.on_seat_changed(self._team, seat)

    def _handle_reply(self, socket: int, frame: bytearray, length: int, is_guest: bool) -> None:
        seat, token = self._seats[socket], m.read_id(frame, m.TOKEN_OFFSET)
        if token != seat.token or not seat.is_present:
            self._connect_console(socket, token, m.read_id(frame, m.BOARD_OFFSET), is_guest)
            return
        for index in range(m.STAMP_BYTES):
            if frame[m.ACK_OFFSET + index] != self._stamp[index]:
                self._must_broadcast |= not self._broadcast_since_poll
                if index < m.REVISION_IN_STAMP:
                    return  # a command meant for another boot, or another team, is dropped
        if length > m.COMMAND_OFFSET and self._is_next_sequence(seat, frame[m.SEQUENCE_OFFSET]):
            seat.sequence = frame[m.SEQUENCE_OFFSET]
            self._listener.handle_command(self._team, seat, bytes(frame[m.COMMAND_OFFSET : length]))

    def _is_next_sequence(self, seat: Seat, sequence: int) -> bool:
        return sequence == seat.sequence + 1 & 0xFF

    def _connect_console(self, socket: int, token: int, board: int, is_guest: bool) -> None:
        """Seat the console that has appeared in `socket`."""
        seats = self._seats
        # A spare console replaces a broken one, but a phone that sleeps keeps its stations.
        may_inherit = not (is_guest and self.is_between_games)
        former_socket = self._find_former_socket(socket, token, board, may_inherit)
        if former_socket != socket:
            seats[socket], seats[former_socket] = seats[former_socket], seats[socket]
            seats[former_socket].is_present = False
            self._listener.on_seat_changed(self._team, seats[former_socket])
        seat = seats[socket]
        if token != seat.token:
            seat.refusal = ""
        seat.token, seat.board, seat.is_present, seat.is_guest = token, board, True, is_guest
        self._must_broadcast = True
        self._listener.on_seat_changed(self._team, seat)

    def _find_former_socket(self, socket: int, token: int, board: int, may_inherit: bool) -> int:
        """Return the socket of the seat for a new console: its own, or an abandoned one."""
        best, best_score = socket, (False, False, False)
        for index, seat in enumerate(self._seats):
            if seat.token == token:
                return index
            is_free = index == socket or not seat.is_present or self._missed_polls[index] > 1
            # Best is the seat that this board had, then one with stations, then this socket's.
            score = (seat.board == board, may_inherit and seat.stations != 0, index == socket)
            if is_free and score > best_score:
                best, best_score = index, score
        return best


@micropython.viper
def _is_current(reply: ptr8, token: int, stamp: ptr8) -> bool:
    """Return whether `reply` has this `token`, and acknowledges the snapshot `stamp`."""
    difference = 0
    for index in range(3):
        difference |= reply[int(m.TOKEN_OFFSET) + index] ^ (token >> 8 * index & 0xFF)
    for index in range(int(m.STAMP_BYTES)):
        difference |= reply[int(m.ACK_OFFSET) + index] ^ stamp[index]
    return difference == 0


@micropython.viper
def _find_most_overdue(polled_ms: ptr32, interval_ms: ptr32, now_ms: int) -> int:
    """Return the socket to poll next, or -1 if none is due.

    Lateness is measured in each socket's own intervals, so after a stall the awaited consoles come
    first. A hub that is always late would then starve an empty socket: hence _STARVATION_MS.
    """
    best = -1
    best_ms = 0
    best_period_ms = 1
    for index in range(4):
        waited_ms = now_ms - polled_ms[index] & 0x3FFFFFFF
        if waited_ms > 0xFFFF:  # the products must fit a word
            waited_ms = 0xFFFF
        period_ms = interval_ms[index] if waited_ms < int(_STARVATION_MS) else 1
        if waited_ms >= period_ms and waited_ms * best_period_ms > best_ms * period_ms:
            best = index
            best_ms = waited_ms
            best_period_ms = period_ms
    return best
