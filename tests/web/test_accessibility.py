"""axe-core's rules on every page, sizes of text and buttons, and reduced motion."""

from playwright.sync_api import expect

from sonardeck_sim.cli import main
from tests.support.accessibility import MIN_FONT_SIZE, list_problems
from tests.support.accessibility import axe_source as axe_source
from tests.support.browser import find_chromium
from tests.support.debriefs import DUEL
from tests.support.web_client import request_as_host
from tests.support.web_pages import expect_oled_text, press_key

GET_PANEL_IMAGE = "() => document.querySelector('.leds').toDataURL()"
COUNT_PANEL_IMAGES = f"""async () => {{
    const images = new Set();
    for (let sample = 0; sample < 24; sample++) {{
        images.add(({GET_PANEL_IMAGE})());
        await new Promise(resolve => setTimeout(resolve, 50));
    }}
    return images.size;
}}"""


def test_no_page_has_a_serious_violation_or_a_small_label(
    open_device, lan_server, axe_source, tmp_path
):
    record_path, debrief_path = tmp_path / "duel.game", tmp_path / "duel.html"
    record_path.write_text(DUEL)
    assert main(["debrief", str(record_path), "--out", str(debrief_path)]) == 0
    problems = list_problems(open_device("/seat/blue-1"), axe_source)  # It has no token.
    host = open_device(lan_server.build_link("/join", "host"), 1280, 720)
    for url, ready_selector in {
        "/join": ".seat-card img",
        "/": "#seats a",
        "/standings": "h1, h2",
        "/watch": "#crews .blue",
        "/table": ".oled[aria-label]",
        debrief_path.as_uri(): "#chart .letter",
    }.items():
        host.goto(url)
        expect(host.locator(ready_selector).first).to_be_attached()
        problems += list_problems(host, axe_source)

    link = lan_server.build_link("/seat/blue-1", "blue-1")
    phone = open_device(link, 320, 520, is_first_visit=True)
    expect(phone.get_by_role("dialog")).to_be_visible()
    problems += list_problems(phone, axe_source)
    phone.get_by_role("button", name="Skip").tap()
    press_key(phone, "OK", until="LOBBY")
    problems += list_problems(phone, axe_source)
    request_as_host(lan_server, "POST", "/api/play?pace=turns&bots=easy&stations=all")
    host.goto("/seat/blue-1")
    expect_oled_text(host, "Where do we start")
    problems += list_problems(host, axe_source)
    host.get_by_role("button", name="Accessibility").click()
    problems += list_problems(host, axe_source)
    assert problems == [], "\n".join(problems)

    phone.locator("#show-options").evaluate("button => button.textContent = ''")
    assert any("button-name" in problem for problem in list_problems(phone, axe_source))


def test_a_small_chart_fills_the_panel_and_reduced_motion_stops_the_blinking(
    open_device, lan_server
):
    request_as_host(lan_server, "POST", "/api/play?pace=turns&bots=easy&stations=all")
    phone = open_device(lan_server.build_link("/seat/blue-1", "blue-1"))
    expect(phone.locator(".letter")).to_have_count(20)
    panel = phone.locator(".leds")
    far_corner = 14.5 / 16 * panel.bounding_box()["width"]
    panel.tap(position={"x": far_corner, "y": far_corner})
    expect(phone.get_by_role("region", name="Screen")).to_contain_text("Start at J10")
    phone.wait_for_timeout(200)
    assert phone.evaluate(COUNT_PANEL_IMAGES) == 1
    phone.emulate_media(reduced_motion="no-preference")
    assert phone.evaluate(COUNT_PANEL_IMAGES) > 1


def test_text_follows_the_browsers_font_size(browser, lan_server):
    large_browser = browser.browser_type.launch(
        executable_path=find_chromium(), args=["--blink-settings=defaultFontSize=32"]
    )
    page = large_browser.new_page(viewport={"width": 390, "height": 664})
    page.goto(lan_server.address + lan_server.build_link("/seat/blue-1", "blue-1"))
    expect_oled_text(page, "BLUE 1")
    script = "nodes => Math.min(...nodes.map(node => parseFloat(getComputedStyle(node).fontSize)))"
    assert page.locator("#screen p, .key").evaluate_all(script) >= 2 * MIN_FONT_SIZE
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    large_browser.close()
