"""Phones as consoles, in real Chromium, on loopback."""

import io
import itertools
import signal

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support import web_client as client
from tests.support.browser import create_context
from tests.support.server import LAN, Server, run_server
from tests.support.web_client import Page, SeatPage, is_saved, request_as_host, wait_until
from tests.support.web_pages import begin_game, expect_oled_text, get_key, press_key
from tests.web.relay import Relay

MIN_KEY_SIZE, MIN_FONT_SIZE = 44, 12  # CSS pixels
IS_BLANK = """canvas => !canvas.getContext("2d")
    .getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)"""
BOXES = "parts => parts.map(part => part.getBoundingClientRect().toJSON())"


@pytest.fixture
def host(open_device, lan_server):
    return open_device(lan_server.build_link("/join", "host"), 1280, 720)


def scan_qr_code(host, seat):
    """Decode the seat's QR code from a screenshot of the page."""
    code = host.locator(f'[data-seat="{seat}"] img')
    expect(code).to_be_visible()
    host.wait_for_function("code => code.complete", arg=code.element_handle())
    [barcode] = zxingcpp.read_barcodes(Image.open(io.BytesIO(code.screenshot())))
    return barcode.text


def test_two_phones_scan_their_codes_and_play_by_touch(open_device, host, lan_server):
    links = {seat: scan_qr_code(host, seat) for seat in lan_server.tokens if "-" in seat}
    assert links == {
        seat: lan_server.address + lan_server.build_link(f"/seat/{seat}", seat) for seat in links
    }
    assert "token" not in host.url

    blue, yellow = open_device(links["blue-2"]), open_device(links["yellow-4"])
    expect_oled_text(blue, "BLUE 2")
    expect_oled_text(yellow, "YELLOW 4")
    expect(host.locator('[data-seat="blue-2"]')).to_contain_text("Connected")
    expect(host.locator(".seat-card img:visible")).to_have_count(6)
    begin_game(blue, yellow)
    get_key(blue, "N").tap()
    expect_oled_text(yellow, "Enemy: North")

    expect(host.locator(".seat-card img:visible")).to_have_count(0)
    host.locator('[data-seat="blue-3"]').get_by_role("button", name="Show the code").click()
    assert scan_qr_code(host, "blue-3") == links["blue-3"]
    host.get_by_role("link", name="Watch all eight").click()
    expect(host.locator("#log")).to_contain_text("move N")


def test_the_host_is_told_why_the_codes_are_covered_and_can_gather_new_crews(host, lan_server):
    request_as_host(lan_server, "POST", "/api/play?pace=turns&bots=easy&stations=captain")
    expect(host.locator("#under-way")).to_contain_text("A game is under way. The codes are covered")
    host.get_by_role("button", name="End it, and gather new crews").click()
    host.get_by_role("button", name="End the game").click()
    expect(host.locator(".seat-card img:visible")).to_have_count(8)
    expect(host.locator("#steps")).to_be_visible()


def test_a_wrong_token_shows_no_console(open_device, lan_server):
    for link in (
        "/seat/blue-1",
        lan_server.build_link("/seat/blue-1", "blue-1")[:-1],
        lan_server.build_link("/seat/blue-1", "yellow-1"),
        lan_server.build_link("/table", "blue-1"),
    ):
        page = open_device(link)
        expect(page.locator("main")).to_contain_text("Scan your seat's code")
        expect(page.locator(".console")).to_have_count(0)


def test_a_new_code_revokes_the_old_phone_and_keeps_its_station(open_device, host):
    old = open_device(scan_qr_code(host, "blue-1"))
    expect_oled_text(old, "BLUE 1")
    get_key(old, "OK").tap()
    expect_oled_text(old, "LOBBY")
    card = host.locator('[data-seat="blue-1"]')
    old_picture = card.locator("img").get_attribute("src")
    card.get_by_role("button", name="New code").click()
    expect(card.locator("img")).not_to_have_attribute("src", old_picture)
    expect(old.locator("#lost")).to_contain_text("This code no longer works")
    assert old.reload().status == 403
    expect_oled_text(open_device(scan_qr_code(host, "blue-1")), "LOBBY")


def test_a_phone_rejoins_by_itself_and_sees_what_it_missed(open_device, lan_server, request):
    wifi = Relay(lan_server.address)
    request.addfinalizer(wifi.close)
    phone = open_device(wifi.address + lan_server.build_link("/seat/blue-1", "blue-1"))
    expect_oled_text(phone, "BLUE 1")
    get_key(phone, "OK").tap()
    expect_oled_text(phone, "LOBBY")

    wifi.in_range = False
    wifi.disconnect()
    expect(phone.locator("#lost")).to_contain_text("Cannot reach the table")
    twin = open_device(lan_server.build_link("/seat/blue-1", "blue-1"))
    expect_oled_text(twin, "LOBBY")
    press_key(twin, "OK", until="ALL READY")
    press_key(twin, "TORPEDO", until="Where do we start")
    wifi.in_range = True
    expect_oled_text(phone, "Where do we start")

    wifi.drop_traffic()
    get_key(twin, "OK").tap()
    expect_oled_text(phone, "Your move")
    expect(phone.locator("#lost")).to_be_empty()
    get_key(phone, "N").tap()
    expect_oled_text(twin, "Charge a gauge")


def test_a_phone_that_changed_sides_sees_no_chart_when_it_goes_back(open_device, lan_server):
    with SeatPage(lan_server, "blue-1") as blue:
        phone = open_device(lan_server.build_link("/seat/blue-2", "blue-2"))
        expect_oled_text(phone, "BLUE 2")
        press_key(phone, "STATION", until="LOBBY")  # Now this console shows Blue's game.
        phone.goto(lan_server.build_link("/seat/yellow-1", "yellow-1"))
        expect_oled_text(phone, "YELLOW 1")
        client.begin_game(blue)
        phone.go_back()
        expect(phone.locator("#message")).to_contain_text("with the other crew")
        assert phone.locator(".leds").evaluate(IS_BLANK)
        expect(phone.locator(".console .oled[aria-label], #lights li")).to_have_count(0)
        expect(phone.locator("#screen *, #narration *")).to_have_count(0)

        phone.get_by_role("button", name="Ask to join this crew").tap()
        captain = open_device(lan_server.build_link("/seat/blue-1", "blue-1"))
        captain.get_by_role("button", name="Admit").tap()
        expect_oled_text(phone, ".")
        assert not phone.locator(".leds").evaluate(IS_BLANK)


def test_a_phone_explains_a_blank_console_and_reconnects_automatically(open_device, lan_server):
    phone = open_device(lan_server.build_link("/seat/blue-1", "blue-1"))
    expect_oled_text(phone, "BLUE 1")
    with Page(lan_server, "/ws/table") as table:
        table.send(do="cable", seat="blue-1")
        expect(phone.locator("#message")).to_contain_text("cable is pulled")
        table.send(do="cable", seat="blue-1")
        expect(phone.locator("#message")).to_be_empty()

    phone.context.set_offline(True)
    expect(phone.locator("#lost")).to_contain_text("This device is offline")
    phone.context.set_offline(False)
    expect(phone.locator("#lost")).to_be_empty()


def test_an_open_phone_rejoins_a_table_that_was_killed(browser, tmp_path):
    with Server(tmp_path, *LAN) as first, create_context(browser) as context:
        request_as_host(first, "POST", "/api/play?pace=turns&bots=easy&stations=all")
        phone = context.new_page()
        phone.goto(first.address + first.build_link("/seat/blue-1", "blue-1"))
        expect_oled_text(phone, "Where do we start")
        press_key(phone, "OK", until="Your move")
        wait_until(lambda: is_saved(tmp_path, "blue start"))
        first.stop(signal.SIGKILL)
        expect(phone.locator("#lost")).to_contain_text("Cannot reach the table")
        with run_server(tmp_path, *LAN):
            expect_oled_text(phone, "GO ON")


def test_a_phone_keeps_its_screen_awake_with_a_wake_lock_or_without(open_device, lan_server):
    link = lan_server.build_link("/seat/blue-1", "blue-1")
    record_locks_script = (
        "if (isSecureContext) navigator.wakeLock.request = async (kind) => (window.lock = { kind })"
    )
    secure = open_device(link, init_script=record_locks_script)
    secure.wait_for_function("() => window.lock?.kind === 'screen'")
    secure.evaluate("lock.released = true; document.dispatchEvent(new Event('visibilitychange'))")
    secure.wait_for_function("() => !lock.released")

    over_plain_http = open_device(link, init_script="delete Navigator.prototype.wakeLock")
    get_key(over_plain_http, "N").tap()
    over_plain_http.wait_for_function("() => document.querySelector('video')?.currentTime > 0")
    state = "video => [video.muted, video.loop, video.srcObject.getAudioTracks().length]"
    assert over_plain_http.locator("video").evaluate(state) == [False, False, 1]  # as WebKit needs


def test_sound_uses_the_audio_session_that_ignores_the_silent_switch(open_device, lan_server):
    link = lan_server.build_link("/seat/blue-1", "blue-1")
    phone = open_device(link, init_script="navigator.audioSession ??= { type: 'auto' }")
    get_key(phone, "N").tap()
    phone.wait_for_function("() => navigator.audioSession.type === 'playback'")


def test_a_screen_that_wakes_rejoins_at_once(open_device, lan_server):
    phone = open_device(lan_server.build_link("/seat/blue-1", "blue-1"))
    expect_oled_text(phone, "BLUE 1")
    with phone.expect_websocket() as fresh:
        phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    fresh.value.wait_for_event("framereceived")
    get_key(phone, "OK").tap()
    expect_oled_text(phone, "LOBBY")


def test_the_console_fits_a_phone_in_both_orientations_with_large_keys(open_device, lan_server):
    phone = open_device(lan_server.build_link("/seat/blue-1", "blue-1"))
    expect_oled_text(phone, "BLUE 1")
    phone.locator("#debrief").evaluate("link => link.hidden = false")  # at its most crowded
    for width, height in ((320, 520), (390, 664), (412, 840), (568, 280), (667, 325), (844, 340)):
        phone.set_viewport_size({"width": width, "height": height})
        keys = phone.locator(".key").evaluate_all(BOXES)
        assert len(keys) == 16
        assert min(min(box["width"], box["height"]) for box in keys) >= MIN_KEY_SIZE, (
            width,
            height,
        )
        letters = "all => all.map(letter => parseFloat(getComputedStyle(letter).fontSize))"
        assert min(phone.locator(".letter").evaluate_all(letters)) >= MIN_FONT_SIZE
        boxes = keys + phone.locator(".chart, #screen, .bar .button:visible").evaluate_all(BOXES)
        for box in boxes:
            assert 0 <= box["left"] < box["right"] <= width
            assert 0 <= box["top"] < box["bottom"] <= height
        for first, second in itertools.combinations(boxes, 2):
            overlap_x = min(first["right"], second["right"]) - max(first["left"], second["left"])
            overlap_y = min(first["bottom"], second["bottom"]) - max(first["top"], second["top"])
            assert min(overlap_x, overlap_y) <= 0
