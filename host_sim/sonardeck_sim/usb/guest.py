"""Polls one console on a hub's behalf, with a longer timeout than the hub could afford."""

from typing import TYPE_CHECKING

from sonardeck.link import messages as m
from sonardeck.link.frames import SHORT_FRAME, Framer
from sonardeck.ticks import get_elapsed_ms

if TYPE_CHECKING:
    from sonardeck.devices import Port

POLL_INTERVAL_MS = 8
TIMEOUT_MS = 200
REPEAT_MS = 200  # an unchanged reply is forwarded this often, so the hub does not time out


class GuestPoller:
    """Only forwards messages. The hub and the console ensure that a command applies once."""

    def __init__(self, port: Port) -> None:
        self.port = port
        self._framer = Framer(port, max_receive_bytes=SHORT_FRAME)
        self._poll_number = 0
        self._polled_ms: int | None = None
        self._awaits_reply = False
        self._held_stamp = b""  # of the snapshot that the console has, or is being sent
        self._is_reply_stale = False  # a snapshot was sent after the poll
        self._last_forwarded = b""  # a reply, without its number and stamp
        self._last_forwarded_ms = 0

    def step(self, snapshot: bytes, now_ms: int) -> bytes | None:
        """Poll with the team's latest `snapshot` message.
        Return any reply to forward to the hub.
        """
        reply = self._receive_reply()
        self._send_next_frame(snapshot, now_ms)
        return reply if reply and self._should_forward(reply, now_ms) else None

    def _receive_reply(self) -> bytes | None:
        while length := self._framer.receive():
            frame = bytes(self._framer.incoming[:length])
            is_reply = length >= m.SEQUENCE_OFFSET and frame[m.KIND_OFFSET] == m.REPLY
            if is_reply and frame[m.NUMBER_OFFSET] == self._poll_number:
                self._awaits_reply = False
                if not self._is_reply_stale:
                    self._held_stamp = frame[m.ACK_OFFSET : m.SEQUENCE_OFFSET]
                return frame
        return None

    def _send_next_frame(self, snapshot: bytes, now_ms: int) -> None:
        """Send a snapshot or a poll. At most one snapshot is sent between two polls."""
        framer, stamp = self._framer, snapshot[m.STAMP_OFFSET : m.BODY_OFFSET]
        framer.flush()
        if framer.queued_bytes:
            return
        wait_ms = TIMEOUT_MS if self._awaits_reply else POLL_INTERVAL_MS
        if stamp != self._held_stamp and not self._is_reply_stale:
            framer.outgoing[: len(snapshot)] = snapshot
            framer.send(len(snapshot))
            self._held_stamp, self._is_reply_stale = stamp, True
        elif self._polled_ms is None or get_elapsed_ms(self._polled_ms, now_ms) >= wait_ms:
            self._poll_number = self._poll_number + 1 & 0xFF
            framer.outgoing[m.KIND_OFFSET : m.POLL_LENGTH] = (
                m.POLL,
                self._poll_number,
                m.ANY_SOCKET,
            )
            framer.send(m.POLL_LENGTH)
            self._polled_ms, self._awaits_reply, self._is_reply_stale = now_ms, True, False

    def _should_forward(self, reply: bytes, now_ms: int) -> bool:
        content = reply[m.TOKEN_OFFSET : m.ACK_OFFSET] + reply[m.SEQUENCE_OFFSET :]
        if (
            content == self._last_forwarded
            and get_elapsed_ms(self._last_forwarded_ms, now_ms) < REPEAT_MS
        ):
            return False
        self._last_forwarded, self._last_forwarded_ms = content, now_ms
        return True
