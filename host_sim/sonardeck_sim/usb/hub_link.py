"""The computer's end of the connection to a hub's gateway."""

from typing import TYPE_CHECKING

from sonardeck.hub import gateway
from sonardeck.link import messages as m
from sonardeck.link.frames import Framer
from sonardeck.link.unpacking import Unpacker
from sonardeck.table import SOCKETS
from sonardeck.table.seats import Seat
from sonardeck.table.snapshot import Snapshot
from sonardeck.ticks import get_elapsed_ms

from .guest import GuestPoller
from .record_reader import RecordReader

if TYPE_CHECKING:
    from sonardeck.devices import Port

Location = tuple[int, int]  # a team and one of its sockets
HUB_TIMEOUT_MS = 3 * gateway.RESEND_MS


class HubLink:
    def __init__(self, port: Port, records: RecordReader | None = None) -> None:
        self.port = port
        self._framer = Framer(port)
        self._records = records
        self._guests: dict[Location, GuestPoller] = {}
        self._guest_tokens: set[int] = set()
        self._received_ms = 0
        self._clear_snapshots()

    @property
    def snapshots(self) -> list[Snapshot]:
        """Blue's and yellow's snapshots. Empty while the hub is not responding."""
        return [unpacker.snapshot for unpacker in self._unpackers] if all(self._messages) else []

    def get_seat(self, location: Location) -> Seat:
        team, socket = location
        return self.snapshots[team].seats[socket] if self.snapshots else Seat()

    def is_wired(self, location: Location) -> bool:
        """Return whether a console is plugged into that socket of the hub itself."""
        seat = self.get_seat(location)
        return seat.is_present and seat.token not in self._guest_tokens

    def set_guest_ports(self, ports: dict[Location, Port]) -> None:
        """Poll the consoles on `ports`, and no others."""
        kept = {
            location: guest
            for location, guest in self._guests.items()
            if guest.port is ports.get(location)
        }
        self._guests = {
            location: kept.get(location) or GuestPoller(port) for location, port in ports.items()
        }

    def step(self, now_ms: int) -> None:
        self._framer.flush()
        while length := self._framer.receive():
            self._received_ms = now_ms
            self._handle_message(bytes(self._framer.incoming[:length]))
        if not all(self._messages):
            return
        if get_elapsed_ms(self._received_ms, now_ms) >= HUB_TIMEOUT_MS:
            self._clear_snapshots()  # polling stops, so the guests time out too
            return
        for (team, socket), guest in self._guests.items():
            if reply := guest.step(self._messages[team], now_ms):
                self._guest_tokens.add(m.read_id(reply, m.TOKEN_OFFSET))
                self._send_message(
                    m.REPLY, bytes((team * SOCKETS + socket,)) + reply[m.TOKEN_OFFSET :]
                )
        if self._records and (request := self._records.poll_request(now_ms)):
            self._send_message(gateway.RECORD_REQUEST, request)

    def _send_message(self, kind: int, fields: bytes) -> None:
        """Send a message, or drop it if the output buffer is full: every kind is retransmitted."""
        length = m.KIND_OFFSET + 1 + len(fields)
        self._framer.outgoing[m.KIND_OFFSET : length] = bytes((kind,)) + fields
        self._framer.send(length)

    def _handle_message(self, message: bytes) -> None:
        kind = message[m.KIND_OFFSET]
        if kind == m.SNAPSHOT and len(message) > m.BODY_OFFSET:
            self._handle_snapshot(message)
        elif (
            kind == gateway.RECORD_RESPONSE
            and len(message) >= gateway.TEXT_OFFSET
            and self._records
        ):
            self._records.handle_response(message)

    def _handle_snapshot(self, message: bytes) -> None:
        team = message[m.STAMP_OFFSET + m.TEAM_IN_STAMP]
        if team >= len(self._messages) or message == self._messages[team]:
            return
        try:
            self._unpackers[team].unpack(message[m.BODY_OFFSET :])
        except m.BadMessage:
            self._clear_snapshots()
            return
        self._messages[team] = message
        if self._records:
            self._records.schedule_request()

    def _clear_snapshots(self) -> None:
        # These two are by team.
        self._messages = [b"", b""]
        self._unpackers = [Unpacker(0), Unpacker(1)]
