"""Playwright helpers for a console's page."""

import re

from playwright.sync_api import expect


def expect_oled_text(page, text):
    expect(page.locator(".console .oled")).to_have_attribute("aria-label", re.compile(text))


def get_key(page, legend):
    return page.locator(f'[data-key="{legend}"]')


def tap_led(page, column, row):
    panel = page.locator(".leds")
    pitch = panel.bounding_box()["width"] / 16
    panel.click(position={"x": (column + 0.5) * pitch, "y": (row + 0.5) * pitch})


def press_key(page, legend, until):
    """Press a key, after a tap on an unused LED so that it cannot count as a double tap."""
    tap_led(page, 15, 15)
    get_key(page, legend).click()
    expect_oled_text(page, until)


def begin_game(*captains):
    """Start a game: each page joins a crew of its own, and starts at H8."""
    for page in captains:
        expect_oled_text(page, "OK: join")
        press_key(page, "OK", until="LOBBY")
    for page in captains:
        press_key(page, "OK", until="READY")
    expect_oled_text(captains[0], "ALL READY")
    press_key(captains[0], "TORPEDO", until="Where do we start")
    for page in captains:
        expect_oled_text(page, "Where do we start")
        press_key(page, "OK", until="CAPTAIN H8")
    expect_oled_text(captains[0], "Your move")
