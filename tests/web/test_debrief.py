"""The debrief's page in real Chromium, from a file and at the end of a web game."""

import re
import socket
import threading
from ipaddress import ip_address

import pytest
import uvicorn
from playwright.sync_api import expect

from sonardeck_sim.cli import main
from sonardeck_sim.web import shortcuts
from sonardeck_sim.web.access.tokens import Tokens
from sonardeck_sim.web.app import create_app
from sonardeck_sim.web.live import LiveTable
from tests.support.browser import create_context
from tests.support.debriefs import DUEL, HUNT
from tests.support.web_client import get_status
from tests.support.web_pages import expect_oled_text


@pytest.fixture
def open_debrief(browser, tmp_path):
    """A function that opens a record's page, which must log no error and load nothing."""
    output_path, errors = tmp_path / "page.html", []
    page = browser.new_page()
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: errors.append(message.text))
    page.on(
        "request", lambda request: request.url == output_path.as_uri() or errors.append(request.url)
    )

    def open_page(record, name="a.game"):
        (tmp_path / name).write_text(record, encoding="utf-8")
        assert main(["debrief", str(tmp_path / name), "--out", str(output_path)]) == 0
        page.goto(output_path.as_uri())
        return page

    yield open_page
    page.close()
    assert errors == []


def expect_boats_at(page, *positions):
    expect(page.locator("#chart .boat")).to_have_text(list(positions))


def test_the_slider_moves_the_boats_by_mouse_and_by_keys(open_debrief):
    page = open_debrief(DUEL)
    slider, mine = page.get_by_role("slider"), page.locator("#chart .mine")
    expect(page.get_by_role("heading", name="Blue won")).to_be_visible()
    expect_boats_at(page, "Blue, G4", "Yellow, J5")
    expect(page.locator("#chart .hit")).to_have_text("I5")

    box = slider.bounding_box()
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] - 8, middle)
    page.mouse.down()
    page.mouse.move(box["x"], middle, steps=4)
    page.mouse.up()
    expect_boats_at(page)
    expect(page.locator("#chart .hit")).to_have_count(0)

    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect_boats_at(page, "Blue, F5", "Yellow, K6")
    expect(slider).to_have_attribute("aria-valuetext", "0:03: Blue: East")
    expect(mine).to_have_count(0)
    page.keyboard.press("PageDown")
    expect_boats_at(page, "Blue, H4", "Yellow, J6")
    expect(page.locator("#highlights .present")).to_contain_text("within reach")
    expect(mine).to_have_text("mine, I5")

    card = page.locator("#boats .blue")
    card.get_by_role("checkbox").check()
    shaded = page.locator("#chart .suspected").count()
    assert 1 < shaded < 194
    expect(card).to_contain_text(f"{shaded} cells")
    page.get_by_role("button", name="Yellow took 1").click()
    expect(page.locator("#boats .yellow")).to_contain_text("sunk at J5")
    expect(page.get_by_role("row", name="Engineer")).to_contain_text("5 times, slowest 3.0 s")


def test_a_note_shows_its_position_and_each_step_has_an_address(open_debrief):
    page = open_debrief(HUNT.replace("blue mark W4", "blue mark W1") + "blue move S\n")
    blue = page.locator("#boats .blue")
    expect(blue.get_by_role("img", name="Torpedo: 3 of 3, broken")).to_be_visible()
    expect(blue.get_by_role("img", name="crossed: W1, W3, W5")).to_be_visible()

    page.get_by_role("link", name="A breakdown that cost a system").click()
    expect_boats_at(page, "Blue, D1", "Yellow, A1")
    expect(blue.get_by_role("img", name="crossed: W3, W5")).to_be_visible()
    expect(blue.locator(".suggested")).to_have_attribute("title", "W2")
    expect(page).to_have_url(re.compile("#order-39$"))
    address = page.get_by_role("link", name="Link to this step").get_attribute("href")

    page.get_by_role("link", name="Show that moment").click()
    expect(page.locator("#chart .suggested")).to_have_count(1)
    expect(page.locator("#chart .suspected.yellow")).to_have_count(1)
    page.goto("about:blank")
    page.goto(address)
    expect(page.locator("#advice")).to_contain_text("Cross W2")
    page.goto(address.replace("order-39", "order-2"))
    expect_boats_at(page, "Blue, G1", "Yellow, E5")


def test_response_times_that_say_nothing_are_folded(open_debrief):
    page = open_debrief(DUEL.partition("@31")[0] + "@31 yellow surface\n@35 yellow secure\n")
    expect(page.get_by_role("row", name="Engineer marking")).to_be_visible()
    expect(page.get_by_role("row", name="Engineer securing")).to_be_hidden()
    page.get_by_text("Tasks that were instant").click()
    expect(page.get_by_role("row", name="Engineer securing")).to_be_visible()


# The parts whose content does not fit them, other than the list that scrolls.
OVERFLOW_SCRIPT = """() => [...document.querySelectorAll("html, .card, .card :not(svg, svg *, ol)")]
    .filter((part) => part.clientHeight && (part.scrollWidth > part.clientWidth + 1
        || (part.tagName !== "HTML" && part.scrollHeight > part.clientHeight + 1)))
    .map((part) => part.id || part.className || part.tagName)"""


def test_no_card_is_clipped_and_the_charts_letters_can_be_read_on_any_screen(open_debrief):
    page = open_debrief(DUEL.replace("detonate I5", "detonate I5  # " + "a long remark " * 30))
    for width, height in ((320, 520), (667, 325), (900, 700), (1280, 720)):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(OVERFLOW_SCRIPT) == [], (width, height)
        letter = page.locator("#chart .letter").first
        size = "one => parseFloat(getComputedStyle(one).fontSize) * one.getScreenCTM().a"
        assert letter.evaluate(size) >= 11, (width, height)


def test_it_plays_pauses_and_stops_at_the_end(open_debrief):
    page = open_debrief(DUEL)
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    page.get_by_label("Speed").select_option("1×")  # noqa: RUF001
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(9000)
    expect_boats_at(page, "Blue, F5", "Yellow, K6")
    page.keyboard.press("Space")
    page.clock.run_for(60_000)
    expect_boats_at(page, "Blue, F5", "Yellow, K6")
    page.keyboard.press("Space")
    page.clock.run_for(60_000)
    expect_boats_at(page, "Blue, G4", "Yellow, J5")
    expect(page.locator("#play")).to_have_text("Play")


@pytest.mark.parametrize(
    "record",
    [re.sub(r"@\d+ ", "", DUEL), "", f"@{'9' * 400} blue start A1"],
    ids=["untimed", "empty", "endless"],
)
def test_a_record_without_times_says_so(open_debrief, record):
    expect(open_debrief(record).locator("#about-times")).to_contain_text("has no times")


def test_text_from_a_record_stays_text(open_debrief, tmp_path):
    markup = '</script><!-- <b class="bold">$script &amp; \u2028 naïve</b>'
    (tmp_path / "<u>&.txt").write_text("..........\n" * 10)
    record = f"# {markup}\nchart: <u>&.txt\nblue start A1  # {markup}\n"
    page = open_debrief(record, "<s>'a.game")
    expect(page.locator("#notes")).to_have_text(markup)
    expect(page.locator("#comment")).to_have_text(markup)
    expect(page.locator("#facts")).to_contain_text("<s>'a.game · <u>&.txt")
    assert page.title().startswith("<s>'a.game")
    expect(page.locator(".bold, u, s")).to_have_count(0)


class ManualClockTable(LiveTable):
    async def run(self):
        """Do nothing: the test advances the clock."""


@pytest.fixture
def table(tmp_path):
    live = ManualClockTable(tmp_path, seed=1)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        tokens = Tokens(ip_address("127.0.0.1"), listener.getsockname()[1], live.directory.phones)
        server = uvicorn.Server(uvicorn.Config(create_app(live, tokens), log_level="warning"))
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        yield live, tokens
        server.should_exit = True
        thread.join()


def test_a_seat_gets_its_link_when_the_game_is_over_and_never_before(browser, table):
    live, tokens = table
    path = f"/debrief?token={tokens['yellow-1']}"
    shortcuts.watch_bots(live)
    live.table.run(10_000, 20_000)
    assert live.order_log.entries
    with create_context(browser, viewport={"width": 390, "height": 664}) as phone:
        page = phone.new_page()
        page.goto(tokens.get_link("yellow-1"))
        expect_oled_text(page, ".")
        link = page.get_by_role("link", name="Debrief")
        expect(link).to_be_hidden()
        assert get_status(tokens.origin, "GET", path) == 404

        live.table.wait_until(live.get_finished_game_name, 3_600_000, 40_000)
        with page.expect_popup() as popup:
            link.click()
        expect(popup.value.locator("#verdict")).to_have_text(
            str(live.order_log.entries[-1]["outcome"][-1])
        )
        expect(popup.value.locator("tr", has_text="marking")).to_contain_text("slowest")
        expect(popup.value).to_have_url(re.compile(r"/debrief/[^?]+#order-\d+$"))  # with no token
        assert get_status(tokens.origin, "GET", "/debrief") == 403

        with browser.new_context() as other_phone:
            other_page = other_phone.new_page()
            assert other_page.goto(popup.value.url).status == 403
            other_page.goto(tokens.get_link("blue-2"))
            assert other_page.goto(popup.value.url).status == 200
            assert other_page.goto(f"{tokens.origin}/seat/blue-2").status == 403

        screen = phone.new_page()
        screen.goto(tokens.get_link("watch"))
        expect(screen.locator("#headline")).to_contain_text("won")
        expect(screen.locator("#chart .hit").first).to_be_visible()
        expect(screen.frame_locator("iframe").locator("#verdict")).to_be_in_viewport()

        shortcuts.watch_bots(live)
        expect(link).to_be_hidden()
        expect(screen.locator("iframe")).to_have_count(0)
        assert popup.value.reload().status == 200  # The debrief has kept its address.
        assert get_status(tokens.origin, "GET", path) == 404
