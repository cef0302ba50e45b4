"""The home page and /table, in real Chromium: no single click discards a game."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.debriefs import DUEL, parse_timeline
from tests.support.web_pages import expect_oled_text


def test_no_shortcut_ends_a_game_unasked_and_the_home_page_links_back(page):
    page.goto("/")
    expect(page.get_by_label("Turns")).to_be_checked()
    page.get_by_text("Real time").click()
    page.get_by_role("button", name="Play now against bots").click()
    expect_oled_text(page, "Enemy: ready")  # A game with no order leaves no record.

    for path, shortcut in (
        ("/table", "Let the bots play"),
        ("/", "Play now against bots"),
    ):
        if not page.url.endswith(path):
            page.goto(path)
            page.wait_for_selector(".console, #seats a")
        page.get_by_role("button", name=shortcut).click()
        expect(page.get_by_role("dialog")).to_contain_text("A game is under way")
        page.keyboard.press("Enter")  # The harmless answer has the focus.
        expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_label("Real time")).to_be_checked()
    expect(page.locator("#past")).to_be_hidden()
    page.get_by_role("link", name="Go back to Blue 1").click()
    expect_oled_text(page, "Where do we start")

    page.set_viewport_size({"width": 390, "height": 664})
    for shortcut, expected in (
        ("Take a lesson", "Radio"),
        ("Track a game on paper", "RADIO AID"),
        ("Go on patrol", "U-BOAT"),
    ):
        page.get_by_title("Back to the home page").click()
        page.get_by_role("button", name=shortcut).click()
        expect_oled_text(page, expected)
    page.goto("/")
    page.get_by_role("link", name="Go back to Blue 1").click()
    expect_oled_text(page, "GO ON")

    page.goto("/")
    page.locator("select:not(#language)").select_option("campaign")  # It stops in the lobby.
    page.get_by_role("button", name="Play now against bots").click()
    page.get_by_role("button", name="End the game").click()
    expect_oled_text(page, "Campaign")
    page.goto("/")
    expect(page.locator("#games li")).to_contain_text(["Unfinished"])
    expect(page.locator("#under-way")).to_be_hidden()


def test_past_games_are_listed_and_their_debriefs_can_be_opened_and_saved(page, tmp_path):
    names = [f"2026-01-0{day}-200000" for day in range(1, 6)] + ["<b>ours & #1"]
    for name in names:
        (tmp_path / f"{name}.game").write_text(DUEL)
    page.goto("/")
    rows = page.locator("#games li")
    expect(rows).to_have_count(5)
    page.get_by_role("button", name="Show older games").click()
    expect(rows.locator("time")).to_have_text(
        ["<b>ours & #1", *(f"2026-01-0{day} 20:00" for day in range(5, 0, -1))]
    )
    with page.expect_download() as download:
        rows.last.get_by_role("link", name="Save").click()
    assert parse_timeline(Path(download.value.path()).read_text())["verdict"] == "Blue won"
    rows.first.get_by_role("link", name="Debrief").click()
    expect(page.get_by_role("heading", name="Blue won")).to_be_visible()


def test_the_keyboard_controls_no_console_until_one_is_selected(page):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    page.goto("/table")
    third = page.locator('[data-seat="yellow-3"]')
    expect_oled_text(third, "YELLOW 3")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#choose-hint")).to_have_class("hint wanted")
    third.locator(".console .oled").click()
    page.keyboard.press("Enter")
    expect_oled_text(third, "LOBBY")
    assert sent == ['{"seat":"yellow-3","key":"OK"}']
