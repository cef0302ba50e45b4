"""Reads a hub's records through its gateway, oldest first, and the last one as it is played."""

import struct
from collections.abc import Callable

from sonardeck.hub import gateway
from sonardeck.ticks import get_elapsed_ms

_REQUEST_INTERVAL_MS = 500


class RecordReader:
    def __init__(
        self,
        last_copied: int | None,
        on_text: Callable[[bytes, bool], None],
        on_end: Callable[[int, bytes], None],
    ) -> None:
        """Start after the game numbered `last_copied`, or with None at the hub's newest.

        `on_text` gets a record's new text, and whether it is from the backlog. `on_end` gets a
        closed record's number and its whole text, which is empty if that record is skipped.
        """
        self._game_number = 0 if last_copied is None else last_copied + 1
        self._on_text = on_text
        self._on_end = on_end
        self._text = b""
        self._is_catching_up = True
        self._requested_ms: int | None = None  # None when a request is due

    def schedule_request(self) -> None:
        self._requested_ms = None

    def poll_request(self, now_ms: int) -> bytes | None:
        """Return the fields of the next request, if one is due."""
        if (
            self._requested_ms is not None
            and get_elapsed_ms(self._requested_ms, now_ms) < _REQUEST_INTERVAL_MS
        ):
            return None
        self._requested_ms = now_ms
        return struct.pack(gateway.REQUEST_FORMAT, self._game_number, len(self._text))

    def handle_response(self, response: bytes) -> None:
        game, offset, newest, end_state = struct.unpack_from(
            gateway.RESPONSE_FORMAT, response, gateway.FIELDS_OFFSET
        )
        text = response[gateway.TEXT_OFFSET :]
        if (game, offset) != (self._game_number, len(self._text)):
            return  # the response to a duplicate request
        if not 0 < game <= newest + 1:  # the hub is unknown, or its flash has been erased
            self._seek_game(max(newest, 1))
            self._on_end(self._game_number - 1, b"")  # so that no later game is skipped
        elif text:
            self._text += text
            self._on_text(text, self._is_catching_up)
            self.schedule_request()
        elif end_state:
            self._on_end(game, self._text if end_state == gateway.CLOSED else b"")
            self._seek_game(game + 1)
        else:
            self._is_catching_up = False

    def _seek_game(self, game: int) -> None:
        self._game_number, self._text = game, b""
        self.schedule_request()
