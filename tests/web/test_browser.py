"""The web table in real Chromium."""

import json

from playwright.sync_api import expect

from sonardeck.devices import STOP_HERTZ
from sonardeck_sim.cli import main
from tests.support.web_client import send_request, wait_until
from tests.support.web_pages import begin_game, expect_oled_text, get_key, press_key

# Whether the middle of an LED, as painted on the page, is near a colour.
LED_MATCHES_SCRIPT = """([column, row, colour]) => {
    const canvas = document.querySelector(".leds");
    const pitch = canvas.width / 16;
    const [x, y] = [(column + 0.5) * pitch, (row + 0.5) * pitch];
    const seen = canvas.getContext("2d").getImageData(x, y, 1, 1).data;
    return colour.every(([least, most], part) => seen[part] >= least && seen[part] <= most);
}"""
WHITE = [(240, 255)] * 3
ROUTE = [(0, 160), (180, 255), (230, 255)]
OLDER_ROUTE = [(0, 100), (100, 179), (190, 255)]
BLAST = [(230, 255), (120, 240), (0, 130)]

RECORD_TONES_SCRIPT = """
    window.tones = [];
    const set = AudioParam.prototype.setValueAtTime;
    AudioParam.prototype.setValueAtTime = function (value, at) {
        window.tones.push(value);
        return set.call(this, value, at);
    };
"""


def wait_for_led_colour(page, cell, colour):
    page.wait_for_function(
        LED_MATCHES_SCRIPT, arg=[ord(cell[0]) - ord("A"), int(cell[1:]) - 1, colour]
    )


def count_open_pages(address):
    return json.loads(send_request(address, "GET", "/api/summary").text)["pages"]


def test_play_now_steer_fire_and_see_the_leds_change(page, tmp_path, capsys):
    page.add_init_script(RECORD_TONES_SCRIPT)
    page.goto("/")
    page.get_by_text("The whole crew").click()
    page.get_by_text("Real time").click()
    page.get_by_role("button", name="Play now against bots").click()
    expect_oled_text(page, "Where do we start")
    page.keyboard.press("Enter")

    for cell, symbol in (("H7", "N1"), ("H6", "N3"), ("H5", "N4")):  # by keyboard, mouse and touch
        expect_oled_text(page, "Your move")
        page.keyboard.press("ArrowUp")
        expect_oled_text(page, "Charge a gauge")
        get_key(page, "TORPEDO").click()
        expect_oled_text(page, "cross one")
        if symbol != "N1":  # spare the red N2
            get_key(page, "S").tap()
        expect_oled_text(page, f">{symbol}")
        get_key(page, "OK").tap()
        wait_for_led_colour(page, cell, WHITE)
    wait_for_led_colour(page, "H6", ROUTE)
    wait_for_led_colour(page, "H7", OLDER_ROUTE)

    for shortcut in ("t", "ArrowUp", "ArrowUp", "ArrowUp"):
        page.keyboard.press(shortcut)
    expect_oled_text(page, "Fire at H2")
    page.keyboard.press("Enter")
    wait_for_led_colour(page, "G1", BLAST)
    expect_oled_text(page, "We: torpedo H2")
    page.wait_for_function("hertz => window.tones.includes(hertz)", arg=STOP_HERTZ)

    [record] = wait_until(lambda: list(tmp_path.glob("*.game")))
    wait_until(lambda: "blue torpedo H2" in record.read_text())
    assert main(["replay", str(record)]) == 0
    assert "blue at H5" in capsys.readouterr().out


def test_two_seats_in_two_pages_play_each_other(page):
    other = page.context.new_page()
    for player, seat in ((page, "Blue 1"), (other, "Yellow 3")):
        player.goto("/")
        player.get_by_role("link", name=seat).click()
        player.get_by_role("button", name="Skip").click()  # It asks for a name.
        expect_oled_text(player, seat.upper())
    begin_game(page, other)
    page.keyboard.press("ArrowUp")
    expect_oled_text(other, "Enemy: North")


def test_all_eight_consoles_are_shown_with_a_log_and_survive_injected_faults(page):
    page.goto("/")
    page.get_by_role("link", name="Watch all eight").click()
    expect(page.locator(".console")).to_have_count(8)
    first, second = (page.locator(f'[data-seat="blue-{number}"]') for number in (1, 2))
    expect_oled_text(first, "BLUE 1")  # Now the page has its link to the table.
    page.get_by_role("button", name="Let the bots play").click()
    expect(page.locator("#log")).to_contain_text("move")

    press_key(second, "MENU", until=">Pause")
    for row in ("Explain", "All calls", "Captain", "Mate"):
        press_key(second, "S", until=">" + row)
    for legend in ("OK", "BACK"):  # This takes the First Mate from its bot.
        get_key(second, legend).click()
    expect_oled_text(second, "FIRST MATE")
    second.get_by_role("button", name="Noise").click()
    second.get_by_role("button", name="Pull cable").click()
    expect_oled_text(first, "MISSING")
    second.get_by_role("button", name="Plug in").click()
    expect_oled_text(second, "FIRST MATE")
    second.get_by_role("button", name="Reboot").click()
    page.get_by_role("button", name="Cut the power").click()
    page.get_by_role("button", name="Restore the power").click()
    expect_oled_text(first, "GO ON")


def test_menu_acts_when_tapped_and_explains_the_screen_when_held(page):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    page.goto("/seat/blue-1")
    expect_oled_text(page, "BLUE 1")
    get_key(page, "MENU").hover()
    for hold, release in (
        (page.mouse.down, page.mouse.up),
        (lambda: page.keyboard.down("p"), lambda: page.keyboard.up("p")),
        (lambda: page.keyboard.down("?"), lambda: page.keyboard.up("?")),
        (lambda: page.keyboard.down("F1"), lambda: page.keyboard.up("F1")),
    ):
        hold()
        expect_oled_text(page, "EXPLAIN")
        release()
        page.keyboard.press("Escape")
        expect_oled_text(page, "BLUE 1")
    assert sent == ['{"key":"MENU","repeat":true}', '{"key":"BACK"}'] * 4
    get_key(page, "MENU").tap()
    expect_oled_text(page, "^(?!.*BLUE 1)")
    assert sent[8:] == ['{"key":"MENU"}']


def test_the_home_page_opens_a_patrol(page):
    page.goto("/")
    page.get_by_role("button", name="Go on patrol").click()
    expect_oled_text(page, "U-BOAT")


def test_the_home_page_opens_a_lesson_a_mission_and_the_campaign(page, address):
    page.goto("/")
    page.get_by_role("button", name="Take a lesson").click()
    expect_oled_text(page, "Radio")
    for game, expected in (
        ("Volcano", "sea floor"),
        ("Operation Dragon: the campaign", "Slot 1"),
        ("Lab Work", "WHICH SIDE"),
    ):
        page.goto("/")
        # Or it would ask to clear them.
        wait_until(lambda: not any(count_open_pages(address).values()))
        page.get_by_label("Game", exact=True).select_option(label=game)
        page.get_by_role("button", name="Play now against bots").click()
        if expected == "Slot 1":  # The mission before it is under way.
            page.get_by_role("button", name="End the game").click()
        expect_oled_text(page, expected)
