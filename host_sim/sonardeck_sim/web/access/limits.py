"""Limits on what one page may send, so that it cannot slow the others."""

import time
from collections.abc import Callable
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

MAX_MESSAGE_BYTES = 1024
MESSAGES_PER_SECOND, MESSAGE_BURST_LIMIT = 50, 100
BYTES_PER_SECOND, BYTE_BURST_LIMIT = 8192, 16384


class RateLimit:
    """A token bucket that refills at `rate_per_second`, up to `burst_limit`."""

    def __init__(
        self, rate_per_second: int, burst_limit: int, get_time: Callable[[], float] = time.monotonic
    ) -> None:
        self._rate_per_second, self._burst_limit, self._get_time = (
            rate_per_second,
            burst_limit,
            get_time,
        )
        self._tokens, self._filled_at = float(burst_limit), get_time()

    def try_consume(self, amount: int) -> bool:
        now = self._get_time()
        self._tokens = min(
            self._burst_limit, self._tokens + (now - self._filled_at) * self._rate_per_second
        )
        self._filled_at = now
        if amount > self._tokens:
            return False
        self._tokens -= amount
        return True


class RateLimitedProtocol(WebSocketsSansIOProtocol):
    """Aborts a connection that exceeds the byte rate, without parsing its data.

    Closing the WebSocket is not enough: uvicorn parses frames until the client acknowledges the
    close, and answers pings without passing them to the application.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._rate_limit = RateLimit(BYTES_PER_SECOND, BYTE_BURST_LIMIT)

    def data_received(self, data: bytes) -> None:
        if self._rate_limit.try_consume(len(data)):
            super().data_received(data)
        else:
            self.transport.abort()
