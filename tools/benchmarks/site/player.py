"""A plain file server, and a player who uses the site by keyboard and taps."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

_OBSERVER = Path(__file__).with_name("observer.js")
_KEYBOARD_KEYS = {
    "N": "ArrowUp", "E": "ArrowRight", "S": "ArrowDown", "W": "ArrowLeft", "OK": "Enter",
    "BACK": "Escape", "STOP": "Space", "MINE": "m", "TORPEDO": "t", "DRONE": "d", "SONAR": "o",
    "SILENCE": "q", "SCENARIO": "x", "SURFACE": "u", "STATION": "c", "MENU": "p",
}  # fmt: skip
_REPEAT_GUARD_MS = 450  # The console ignores a quicker second tap of one key.
_MAX_VALUE_COUNT = 64  # of one row


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass

    def send_head(self) -> Any:
        del self.headers["If-Modified-Since"]  # its resolution of 1 s would hide a quick update
        return super().send_head()


@contextmanager
def serve_directory(directory: Path) -> Iterator[str]:
    """Serve `directory` on loopback, and yield its URL."""
    handler = partial(_QuietHandler, directory=directory)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class SitePlayer:
    def __init__(self, page: Page) -> None:
        self.page = page
        self._last_legend = ""
        page.add_init_script(path=_OBSERVER)

    def open_site(self, url: str) -> None:
        self.page.goto(url)
        self.wait_until("observed.firstScreenMs")

    def wait_until(self, expression: str) -> None:
        """`expression` is JavaScript. The site's CSP blocks Playwright's `wait_for_function`."""
        self.page.evaluate(f"waitUntil(async () => {expression})")

    def wait_for_screen(self, screen_id: str) -> None:
        self.wait_until(f"observed.screen?.id === {screen_id!r}")

    def wait_until_cached(self) -> None:
        self.wait_until("navigator.serviceWorker.controller")

    @property
    def screen(self) -> dict[str, Any]:
        """The description that virtual/screen_description.py makes."""
        screen: dict[str, Any] = self.page.evaluate("observed.screen")
        return screen

    def press(self, legends: str) -> None:
        """Press keys such as "N N OK", each once the console accepts it."""
        for legend in legends.split():
            if legend == self._last_legend:
                self.page.wait_for_timeout(_REPEAT_GUARD_MS)
            self._last_legend = legend
            self.wait_until("!observed.deaf")
            self.page.keyboard.press(_KEYBOARD_KEYS[legend])
            self._wait_for_answer()

    def tap_row(self, row_id: str) -> None:
        self._last_legend = ""
        self.wait_until("!observed.deaf")
        self.page.locator(f'[data-row="{row_id}"]').dispatch_event("click")
        self._wait_for_answer()

    def get_row_value(self, row_id: str) -> str:
        value_id: str = next(row["value_id"] for row in self.screen["rows"] if row["id"] == row_id)
        return value_id

    def set_row_value(self, row_id: str, value_id: str) -> None:
        for _ in range(_MAX_VALUE_COUNT):
            if self.get_row_value(row_id) == value_id:
                return
            self.tap_row(row_id)
        raise LookupError(f"row {row_id!r} has no value {value_id!r}")

    def _wait_for_answer(self) -> None:
        self.wait_until("observed.answeredCount === observed.inputCount")
