"""`sonardeck sim --usb`, a page in Chromium, and real MicroPython on a pseudo-terminal."""

import re
import time

import pytest
from playwright.sync_api import expect

from sonardeck_sim.records.annotation import add_seat_names
from tests.support.server import run_server
from tests.support.web_client import TIMEOUT_S, Page, send_request, wait_until
from tests.support.web_pages import get_key
from tests.usb.fake_board import FakeBoard

_KEY_RETRY_S = 4


class PagePlayer:
    def __init__(self, page, seat):
        self.page = page
        page.goto(f"/seat/{seat}")

    @property
    def text(self):
        label = self.page.locator(".console .oled").get_attribute("aria-label") or ""
        return " ".join(label.split())

    def press(self, legend):
        get_key(self.page, legend).click()


def wait_for_pattern(player, pattern):
    deadline = time.monotonic() + TIMEOUT_S
    while not re.search(pattern, player.text):
        assert time.monotonic() < deadline, f"no {pattern!r} in {player.text!r}"
        time.sleep(0.02)


def press_keys(player, *steps):
    """Each step is a key and the pattern expected after it. A new page briefly ignores keys."""
    for legend, pattern in zip(steps[::2], steps[1::2], strict=True):
        time.sleep(0.4 if legend == "OK" else 0)
        for _ in range(TIMEOUT_S // _KEY_RETRY_S):
            player.press(legend)
            deadline = time.monotonic() + _KEY_RETRY_S
            while not re.search(pattern, player.text) and time.monotonic() < deadline:
                time.sleep(0.02)
            if re.search(pattern, player.text):
                break
        wait_for_pattern(player, pattern)


def begin_game(blue, yellow):
    """Both boats start at H8."""
    for player in (blue, yellow):
        press_keys(player, "OK", "LOBBY")
    while (row := re.search(r">(\w+)", blue.text)[1]) != "Pace":
        press_keys(blue, "S", rf">(?!{row})\w")
    if "Turns" in blue.text:  # as it is at a new hub
        press_keys(blue, "E", "Real-time")
    press_keys(blue, "OK", "READY")
    press_keys(yellow, "OK", "ALL READY", "TORPEDO", "STARTING|Where do we start")
    for player in (blue, yellow):
        wait_for_pattern(player, "Where do we start")
        press_keys(player, "OK", "CAPTAIN H8")


def sail(player, headings):
    for heading in headings:
        wait_for_pattern(player, "Your move|A system")
        press_keys(player, heading, "Charge a gauge", "TORPEDO", rf"cross one.*>{heading}\d")
        while match := re.search(r">(\w\d) red", player.text):  # that would stop the torpedo
            press_keys(player, "S", rf">(?!{match[1]})\w\d")
        press_keys(player, "OK", "CAPTAIN")


def fire_torpedo(player, aim_steps, expected):
    """Each of `aim_steps` is a direction key and the cell that it moves the cursor to."""
    press_keys(player, "TORPEDO", "Pick a")
    for direction, cell in aim_steps:
        press_keys(player, direction, cell)
    press_keys(player, "OK", expected)


def play_first_half(blue, yellow):
    begin_game(blue, yellow)
    sail(yellow, "NN")
    sail(blue, "EEN")
    fire_torpedo(blue, aim_steps=[("N", "J6"), ("W", "I6"), ("W", "H6")], expected="CAPTAIN")


def play_second_half(blue, yellow):
    sail(blue, "EEN")
    aim_steps = [("W", cell) for cell in ("K6", "J6", "I6", "H6")]
    fire_torpedo(blue, aim_steps, expected="VICTORY")
    wait_for_pattern(yellow, "SUNK|DEFEAT")


def check_record(directory):
    (record,) = wait_until(lambda: list(directory.glob("*.game")))
    orders = wait_until(
        lambda: re.findall(r"(?m)^@\S+ (\w+ (?:move|torpedo) \w+)$", record.read_text())[9:]
    )
    assert orders == ["blue torpedo H6"]


@pytest.fixture
def open_page(browser):
    contexts, errors = [], []

    def open_page(server):
        contexts.append(browser.new_context(base_url=server.address))
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


def test_a_console_on_usb_plays_a_page_to_the_end_across_an_unplug(tmp_path, open_page):
    records = tmp_path / "records"
    with (
        FakeBoard("console", tmp_path) as board,
        run_server(records, "--usb", board.port) as server,
    ):
        wait_for_pattern(board, "BLUE 1")  # alone, as yet
        home = open_page(server)
        home.goto("/")
        expect(home.locator("#usb")).to_contain_text("No such port")
        board.plug_in()
        expect(home.locator("#usb")).to_contain_text("is Blue 4. Its panel needs its 5 V lead")
        home.locator("#usb").get_by_role("button", name="Yellow").click()
        wait_for_pattern(board, "YELLOW 4")
        home.close()

        phone = PagePlayer(open_page(server), "blue-1")
        play_first_half(phone, board)
        board.unplug()
        wait_for_pattern(phone, "(?i)waiting|missing")
        board.plug_in()
        wait_for_pattern(board, "CAPTAIN H6")
        play_second_half(phone, board)
        check_record(records)


def test_a_page_plays_at_a_hub_on_usb_to_the_end_across_an_unplug(tmp_path, open_page):
    records = tmp_path / "records"
    with FakeBoard("hub", tmp_path) as hub, run_server(records, "--usb", hub.port) as server:
        hub.plug_in()
        wait_until(
            lambda: (
                '"real":["yellow-1"]' in send_request(server.address, "GET", "/api/summary").text
            )
        )
        assert (
            send_request(server.address, "POST", "/api/clear", Origin=server.address).status == 409
        )
        phone = PagePlayer(open_page(server), "blue-1")
        with Page(server, "/ws/watch") as watch:
            play_first_half(phone, hub)
            watch.wait_until(lambda shown: (shown.get("position") or {}).get("damage") == [0, 2])
        hub.unplug()
        wait_for_pattern(hub, "(?i)waiting|missing")
        wait_for_pattern(phone, "Listening for the hub")
        hub.plug_in()
        play_second_half(phone, hub)
        check_record(records)
        (kept,) = records.glob("*.game")
        hub_record = (hub.flash / "game-0001.game").read_bytes()
        assert kept.read_bytes() == add_seat_names(hub_record, lambda _seat: "")
        assert "Blue" in send_request(server.address, "GET", "/debrief").text
