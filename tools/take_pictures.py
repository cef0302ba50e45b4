"""Take the manual's pictures of the web table, in Chromium, from a seeded game of the bots."""

import shutil
import socket
import sys
import tempfile
import threading
from pathlib import Path

import uvicorn
from playwright.sync_api import sync_playwright

from sonardeck_sim.virtual.player import Player
from sonardeck_sim.web import shortcuts
from sonardeck_sim.web.app import create_app
from sonardeck_sim.web.live import LiveTable

PICTURE_DIRECTORY = Path(__file__).parents[1] / "docs/pictures"
SEED = 3
PLAYED_MS = 36_000
MAX_GAME_MS = 3_600_000
# Each picture's page, its width and height, and a selector that appears when it is ready.
PAGES = {
    "seat": ("/seat/blue-1", 1240, 860, "#lights li"),
    "table": ("/table", 1560, 1100, ".oled[aria-label]"),
    "watch": ("/watch", 1280, 720, "#announcements li"),
    "phone": ("/seat/blue-1", 390, 700, ".console .oled[aria-label]"),
}


class FrozenTable(LiveTable):
    async def run(self) -> None:
        """Time does not pass while the pictures are taken."""


def _is_ready_for_picture(live: LiveTable) -> bool:
    """Return whether Blue is free to move, its displays are current, and blinking LEDs are lit."""
    captain = Player(live.table, live.get_board("blue-1"))
    console = captain.board.console
    is_lit = console is not None and 100 <= console.blink_ms < 200
    return is_lit and not captain.board.busy and "under_way" in captain.items


def main() -> None:
    chromium = shutil.which("chromium")
    if not chromium:
        sys.exit("The pictures need chromium on PATH")
    with tempfile.TemporaryDirectory() as records, sync_playwright() as playwright:
        live = FrozenTable(Path(records), SEED)
        shortcuts.watch_bots(live)
        table = live.table
        table.run(PLAYED_MS, 10_000)
        table.wait_until(lambda: _is_ready_for_picture(live), PLAYED_MS)

        listener = socket.create_server(("127.0.0.1", 0))
        server = uvicorn.Server(uvicorn.Config(create_app(live), log_level="warning"))
        threading.Thread(target=server.run, args=[[listener]], daemon=True).start()
        page = playwright.chromium.launch(executable_path=chromium).new_page()

        def take_screenshot(
            name: str, path: str, width: int, height: int, ready_selector: str
        ) -> None:
            page.set_viewport_size({"width": width, "height": height})
            page.goto(f"http://127.0.0.1:{listener.getsockname()[1]}{path}")
            page.wait_for_selector(ready_selector, state="attached")
            page.screenshot(path=PICTURE_DIRECTORY / f"{name}.jpg", quality=88)

        for name, view in PAGES.items():
            take_screenshot(name, *view)
        page.goto("about:blank")  # No socket may read the table while the game is played out.
        table.wait_until(lambda: bool(live.get_finished_game_name()), MAX_GAME_MS, 40_000)
        take_screenshot("debrief", "/debrief", 1280, 760, "#highlights li")


if __name__ == "__main__":
    main()
