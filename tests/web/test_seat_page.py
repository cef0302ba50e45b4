"""What a browser adds to a console: taps, a legend, names, and sound that can be switched off."""

from playwright.sync_api import expect

from tests.support.page_audio import RECORD_GAINS_SCRIPT, wait_for_audio
from tests.support.web_client import SeatPage, request_as_host
from tests.support.web_pages import expect_oled_text, get_key, press_key, tap_led


def test_a_tap_moves_the_cursor_and_the_legend_and_sectors_follow_the_page(open_device, lan_server):
    request_as_host(lan_server, "POST", "/api/play?pace=real-time&bots=easy&stations=all")
    phone = open_device(lan_server.build_link("/seat/blue-1", "blue-1"))
    expect_oled_text(phone, "Where do we start")
    expect(phone.locator(".sector")).to_have_text(list("123456789"))
    panel, badge = (
        phone.locator(selector).first.bounding_box() for selector in (".leds", ".sector")
    )
    assert badge["width"] < panel["width"] / 16  # It lies between cells, and hides none.
    for column, row, cell in ((14, 14, "O15"), (0, 0, "A1"), (4, 9, "E10")):
        tap_led(phone, column, row)
        expect_oled_text(phone, f"Start at {cell}")
    legend = phone.locator("#legend")
    expect(legend).to_be_hidden()
    phone.get_by_role("button", name="Legend").tap()
    expect(legend.get_by_role("listitem").filter(has_text="land").get_by_role("img")).to_have_count(
        1
    )
    legend.tap()

    press_key(phone, "OK", until="Your move")
    tap_led(phone, 4, 8)  # It does not steer.
    press_key(phone, "E", until="Charge a gauge")
    press_key(phone, "TORPEDO", until="ENGINEER")
    expect(legend).to_contain_text("circuit")
    expect(legend).not_to_contain_text("land")
    expect(phone.locator(".sector")).to_have_count(0)
    press_key(phone, "OK", until="CAPTAIN F10")

    press_key(phone, "STATION", until="FIRST MATE")
    press_key(phone, "STATION", until="ENGINEER")
    press_key(phone, "STATION", until="RADIO")
    expect(legend).to_contain_text("land")


def test_each_volume_step_is_heard_and_mute_is_remembered(page):
    def measure_gain_after(legend):
        wait_for_audio(page)
        page.evaluate("gains.length = 0")
        get_key(page, legend).click()
        page.wait_for_function("() => gains.length >= 4")  # two for the note, and two for its end
        return page.evaluate("Math.max(...gains)")

    page.add_init_script(RECORD_GAINS_SCRIPT)
    page.goto("/seat/blue-1")
    expect_oled_text(page, "BLUE 1")
    press_key(page, "MENU", until="MENU")
    press_key(page, "N", until=">Close")
    press_key(page, "N", until=">Settings")
    press_key(page, "OK", until="SETTINGS")
    press_key(page, "S", until=">Volume")
    gains = [measure_gain_after(legend) for legend in "EWWW"]
    assert gains == sorted(set(gains), reverse=True)
    assert gains[-1] > 0

    page.get_by_role("button", name="Sound").click()
    page.reload()
    expect_oled_text(page, ">Volume")
    expect(page.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "false")
    page.get_by_text("What the lights mean").click()  # Browsers need a click before any sound.
    assert measure_gain_after("E") == 0


def test_a_name_stays_text_on_every_page_and_goes_with_its_phone(open_device, lan_server):
    name = "<u>Zoë & {0}"
    phone = open_device(lan_server.build_link("/seat/blue-2", "blue-2"))
    expect_oled_text(phone, "BLUE 2")
    phone.get_by_role("button", name="Options").tap()
    phone.get_by_role("button", name="Your name").tap()
    phone.keyboard.type(name + "\n")  # These letters are also the console's shortcuts.
    expect(phone.locator("#rename")).to_have_text(name)
    expect(phone.get_by_role("application")).to_be_focused()  # Enter is OK again.

    phone.goto(lan_server.build_link("/seat/yellow-1", "yellow-1"))
    expect(phone.locator("#rename")).to_have_text(name)
    with SeatPage(lan_server, "blue-1") as other:
        other.wait_for_text("BLUE 1")
        press_key(phone, "OK", until="LOBBY")
        other.wait_for_text("<u>Zoë & joined")
    host = open_device(lan_server.build_link("/join", "host"), 1280, 720)
    selectors = {"/join": '[data-seat="yellow-1"]', "/watch": "#crews .yellow", "/": "#seats"}
    for path, selector in selectors.items():
        host.goto(path)
        expect(host.locator(selector)).to_contain_text(name)
        expect(host.locator("u")).to_have_count(0)
    assert request_as_host(lan_server, "GET", "/api/summary")["names"] == {"yellow-1": name}
    host.get_by_role("button", name="Free the seat").click()
    expect(host.get_by_role("dialog")).to_contain_text(f"{name} (Yellow 1)")
    host.get_by_role("dialog").get_by_role("button", name="Free the seat").click()
    expect(phone.locator("#lost")).to_contain_text("The host has freed this seat")


def test_a_newcomer_is_asked_for_a_name_once_and_taps_rows(open_device, lan_server):
    link = lan_server.build_link("/seat/blue-1", "blue-1")
    phone = open_device(link, is_first_visit=True)
    phone.get_by_role("textbox", name="Your name").fill("Ann")
    phone.get_by_role("button", name="Use this name").tap()
    expect(phone.locator("#rename")).to_have_text("Ann")
    phone.reload()
    expect(phone.locator("#rename")).to_have_text("Ann")
    expect(phone.get_by_role("dialog")).to_be_hidden()

    press_key(phone, "OK", until="LOBBY")
    for name in ("Options", "Accessibility", "Pixel view"):
        phone.get_by_role("button", name=name).tap()
    phone.keyboard.press("Escape")
    phone.keyboard.press("Escape")
    oled = phone.locator("#close-up")
    oled.tap(position={"x": 50, "y": 2.5 / 8 * oled.bounding_box()["height"]})
    expect(phone.locator('[data-row="mate"] b')).to_have_text("bot")
    phone.locator('[data-row="help"]').tap()
    expect(phone.locator('[data-row="help"] b')).to_have_text("Paper")
