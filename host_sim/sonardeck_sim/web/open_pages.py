"""The browser pages that are open on one seat, on /table or on /watch."""

import asyncio

from .access.limits import MESSAGE_BURST_LIMIT, MESSAGES_PER_SECOND, RateLimit

MAX_PAGES = 4
MAX_SPECTATORS = 16
# Close codes after which a page does not reconnect. link.js has a message for each.
REPLACED, REVOKED, FREED, MOVED = 4000, 4001, 4002, 4003


class OpenPage:
    def __init__(self) -> None:
        self.close_code: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self.is_blocked = False  # Its phone is bound to the other team: it gets no output.
        self.browser: str | None = None  # the id of the browser that shows a seat's page


class OpenPages:
    """The pages share one rate limit, so that opening another page does not raise it."""

    def __init__(self, limit: int = MAX_PAGES) -> None:
        self.rate_limit = RateLimit(MESSAGES_PER_SECOND, MESSAGE_BURST_LIMIT)
        self._limit = limit
        self._pages: list[OpenPage] = []

    def __len__(self) -> int:
        return sum(not page.is_blocked for page in self._pages)

    def has_browser(self, browser: str) -> bool:
        return any(page.browser == browser and not page.is_blocked for page in self._pages)

    def add_page(self) -> OpenPage:
        """Add a page. At the limit, evict the oldest: a phone that slept leaves a stale one."""
        if len(self._pages) == self._limit:
            self._pages.pop(0).close_code.set_result(REPLACED)
        self._pages.append(OpenPage())
        return self._pages[-1]

    def remove_page(self, page: OpenPage) -> None:
        if page in self._pages:
            self._pages.remove(page)

    def close_all(self, code: int) -> None:
        while self._pages:
            self._pages.pop().close_code.set_result(code)
