"""The pages in French and German, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from sonardeck.i18n import format_text, msg
from sonardeck.rules import Setup
from sonardeck.rules.events import Event
from sonardeck_sim.locales import load_web_catalogue
from sonardeck_sim.virtual.speech import format_speech
from tests.support.browser import create_context
from tests.support.web_client import send_request
from tests.support.web_pages import expect_oled_text, get_key, press_key, tap_led

# By locale: the letters for east and west, a button of the home page, and the debrief's verdict.
EXPECTED = {
    "fr-CA": ("E", "O", "Prendre une leçon", "Jaune gagne"),
    "de-AT": ("O", "W", "Eine Lektion nehmen", "Gelb gewinnt"),
}


@pytest.fixture
def open_page(browser, address):
    contexts, errors = [], []

    def open_in_locale(path, locale):
        contexts.append(create_context(browser, base_url=address, locale=locale))
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        page = contexts[-1].new_page()
        page.goto(path)
        return page

    yield open_in_locale
    for context in contexts:
        context.close()
    assert errors == []


@pytest.mark.parametrize("locale", EXPECTED)
def test_a_game_is_played_to_its_end_in_the_browsers_language(open_page, locale):
    """In sudden death, blue charges a torpedo and sinks itself. Yellow plays in English."""

    def translate(message_id, **arguments):
        return re.escape(format_text(msg(message_id, **arguments), load_web_catalogue(locale[:2])))

    east, west, lesson, verdict = EXPECTED[locale]
    blue, yellow = open_page("/", locale), open_page("/seat/yellow-1", "en")
    expect(blue.locator("#training")).to_have_text(lesson)
    blue.goto("/seat/blue-1")
    expect(get_key(blue, "E")).to_have_text(east)
    expect(get_key(blue, "W")).to_have_text(west)
    expect_oled_text(blue, translate("OK: join the crew"))
    press_key(blue, "OK", until=translate("LOBBY"))
    expect_oled_text(yellow, "OK: join")
    press_key(yellow, "OK", until="LOBBY")
    for row_id, value in (("pace", "Real-time"), ("goal", "Sudden-death")):
        row = yellow.locator(f'[data-row="{row_id}"]')
        if value not in row.text_content():
            row.click()
        expect(row).to_contain_text(value)
    press_key(yellow, "OK", until="READY")
    press_key(blue, "OK", until=translate("ALL READY"))
    press_key(blue, "TORPEDO", until=translate("Where do we start?"))
    expect_oled_text(yellow, "Where do we start")
    press_key(yellow, "OK", until="CAPTAIN H8")
    press_key(blue, "OK", until=translate("Your move, Captain"))

    for letter, symbol in (("N", "N1"), ("N", "N3"), (west, f"{west}2")):
        blue.keyboard.press(letter.lower())
        expect_oled_text(blue, translate("Charge a gauge!"))
        press_key(blue, "TORPEDO", until=translate("OK: cross"))
        if symbol != "N1":  # spare the red symbols
            get_key(blue, "S").click()
        expect_oled_text(blue, f">{symbol}")
        press_key(blue, "OK", until=translate("Your move, Captain"))
    press_key(blue, "TORPEDO", until=translate("BACK: cancel"))
    tap_led(blue, 6, 4)
    expect_oled_text(blue, translate("Fire at {cell}", cell="G5"))
    get_key(blue, "OK").click()
    expect_oled_text(blue, translate("OK: do it anyway"))
    expect(blue.locator(".console")).not_to_have_class(re.compile("deaf"))
    press_key(blue, "OK", until=translate("SUNK!"))
    expect_oled_text(yellow, "VICTORY!")

    blue.goto(blue.locator("#debrief:not([hidden])").get_attribute("href"))
    expect(blue.locator("#verdict")).to_have_text(verdict)
    expect(blue.locator("html")).to_have_attribute("lang", locale[:2])


def test_seats_of_different_languages_share_a_table_and_one_chooses_another(open_page):
    french, german = open_page("/seat/blue-1", "fr"), open_page("/seat/blue-2", "de")
    watch = open_page("/watch", "de")
    expect_oled_text(french, "OK: embarquer")
    press_key(french, "OK", until="Capitaine")
    expect_oled_text(german, "OK: an Bord")
    press_key(german, "OK", until="Kapitän")
    expect_oled_text(french, "Bleu 2 arrive")
    expect(watch.locator("#headline")).to_have_text("Die Crews sammeln sich")

    french.locator("#language").select_option(label="English")
    expect_oled_text(french, "LOBBY")
    french.goto("/")
    expect(french.locator("#training")).to_have_text("Take a lesson")
    expect(german.locator("#sound")).to_have_text("Ton")
    expect_oled_text(german, "Kapitän")


@pytest.mark.parametrize(
    ("query", "accepted", "expected"),
    [
        ("", "it, DE-ch;q=0.8, fr;q=0.5", "Untiefen"),
        ("?language=fr", "de", "Hauts-fonds"),
        ("?language=xx", "", "Shallows"),
    ],
)
def test_the_server_answers_in_the_first_language_that_it_has(address, query, accepted, expected):
    response = send_request(address, "GET", f"/api/summary{query}", **{"Accept-Language": accepted})
    assert expected in response.text


@pytest.mark.parametrize(
    ("language", "expected"),
    [("fr", ["Bleu, cap ouest", "Jaune, stop!"]), ("de", ["Blau, Kurs west", "Gelb, stopp!"])],
)
def test_the_voice_speaks_the_pages_language(language, expected):
    events = Event(0, "heading", 3), Event(1, "stop")
    catalogue = load_web_catalogue(language)
    assert [format_speech(event, Setup(), catalogue) for event in events] == expected
