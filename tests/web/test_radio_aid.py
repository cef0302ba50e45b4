"""What a newcomer to `sonardeck sim` finds: the aid for a game on paper, and a lobby in turns."""

import signal

from tests.support.server import Server
from tests.support.web_client import SeatPage
from tests.support.web_pages import expect_oled_text, press_key

PHONE = {"width": 375, "height": 667}


def test_the_aid_fits_a_phone_and_keeps_its_calls_when_the_server_is_killed(browser, tmp_path):
    def open_aid(server):
        page = browser.new_page(base_url=server.address, viewport=PHONE, has_touch=True)
        page.goto("/")
        page.get_by_role("button", name="Track a game on paper").tap()
        expect_oled_text(page, "RADIO AID")
        return page

    with Server(tmp_path) as server:
        page = open_aid(server)
        press_key(page, "OK", until="Enter what")
        press_key(page, "N", until="156 cells")
        page_size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        assert page.evaluate(page_size) == list(PHONE.values())
        page.close()
        server.stop(signal.SIGKILL)
    with Server(tmp_path) as server:
        page = open_aid(server)
        press_key(page, "OK", until="156 cells")
        page.close()


def test_a_new_tables_lobby_is_in_turns(tmp_path):
    with Server(tmp_path, pace=None) as server, SeatPage(server, "blue-1") as seat:
        seat.wait_for_text("OK: join")
        seat.press("OK", until="LOBBY")
        seat.wait_for_text("Alpha-10")
