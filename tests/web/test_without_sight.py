"""Play from the accessibility tree and the keyboard alone, and the seat's own voice."""

import re

from playwright.sync_api import expect

from tests.support.web_client import request_as_host
from tests.web.test_watch import WITH_A_VOICE, wait_for_speech


class KeyboardPlayer:
    """Finds elements only by role, and hears only what is added to the live region."""

    def __init__(self, page):
        self.page = page
        expect(page.get_by_role("application", name="Console keys")).to_be_focused()
        page.get_by_role("log").evaluate("""log => {
            window.heard = [];
            new MutationObserver(changes => heard.push(
                ...changes.flatMap(change => [...change.addedNodes].map(node => node.textContent))
            )).observe(log, { childList: true });
        }""")

    def wait_to_hear(self, pattern):
        """Return everything announced since the last key, once it matches `pattern`."""
        script = "pattern => new RegExp(pattern).test(heard.join(' ')) && heard.join(' ')"
        return self.page.wait_for_function(script, arg=pattern, polling=30).json_value()

    def press(self, key, until):
        """Press `key` again if the console says that it came too soon."""
        for _ in range(10):
            self.page.evaluate("heard.length = 0")
            self.page.keyboard.press(key)
            text = self.wait_to_hear(f"{until}|Key ignored")
            if "Key ignored" not in text:
                return text
            expect(self.page.get_by_role("region", name="Screen")).not_to_contain_text("ignored")
        raise AssertionError(f"key {key!r} is always ignored")

    def move(self, key):
        """Steer as Captain, charge the torpedo as First Mate, and spare it as Engineer."""
        self.press(key, "FIRST MATE.*Charge a gauge")
        text = self.press("t", "ENGINEER.*cross one")
        while re.search(r"[NESW]\d red", text):
            text = self.press("ArrowDown", r"[NESW]\d")
        self.press("Enter", "CAPTAIN")


def open_player(open_device, server, seat, **options):
    page = open_device(server.build_link(f"/seat/{seat}", seat), 800, 520, **options)
    expect(page.get_by_role("region", name="Screen")).not_to_be_empty()
    return KeyboardPlayer(page)


def test_every_station_is_played_from_the_lobby_to_the_end(open_device, lan_server):
    blue, yellow = (open_player(open_device, lan_server, seat) for seat in ("blue-1", "yellow-1"))
    for player in (blue, yellow):
        player.press("Enter", "LOBBY.*Captain: YOU")
    while "Goal: " not in blue.press("ArrowDown", r"\w: "):
        pass
    blue.press("ArrowRight", "Goal: (?!Hunt)")
    yellow.press("Enter", "not ready")
    blue.press("Enter", "ALL READY")
    blue.press("t", "Where do we start")
    yellow.wait_to_hear("Where do we start")
    assert blue.press("5", "sector").startswith("H8, sector 5: open water; the cursor")
    for player in (blue, yellow):
        player.press("Enter", "CAPTAIN H8")

    for _ in range(3):
        assert "North" in blue.press("1", "Open headings")
        blue.move("ArrowUp")
    assert "Torpedo: charged." in blue.press("2", "Torpedo")
    assert "Broken: mine" not in blue.press("3", "Crossed")
    yellow.move("ArrowUp")
    assert blue.wait_to_hear("Enemy: North").count("Enemy: North") == 1

    for station in ("FIRST MATE", "ENGINEER", "RADIO"):
        blue.press("c", station)
    cell = re.search(r"RADIO (\w+)", blue.press("ArrowRight", r"RADIO \w+ "))[1]
    blue.press("Enter", "OK: unpin")
    assert f"guess: {cell}. The overlay's route ends: North." in blue.press("4", "enemy can be in")

    blue.press("t", "Fire at|TORPEDO")
    blue.press("ArrowDown", "H6")
    assert blue.press("Shift+ArrowLeft", "sector").startswith("G6")  # It moves no real cursor.
    blue.press("ArrowDown", "H7")
    blue.press("Enter", "torpedo H7.*(WIN|WON|VICTORY)")
    yellow.wait_to_hear("torpedo H7")


def test_the_voice_reads_a_lesson_and_a_key_interrupts_it(open_device, lan_server):
    request_as_host(lan_server, "POST", "/api/training")
    player = open_player(open_device, lan_server, "blue-1", init_script=WITH_A_VOICE)
    page = player.page
    player.press("0", "Captain")
    player.press("Enter", "OK: go on")
    page.evaluate("endsAtOnce = false")
    player.press("2", "Mine")
    assert page.evaluate("spoken.at(-1)").startswith("Mine: 0 of 3.")
    player.press("1", "hull")
    wait_for_speech(page, "(broken off)")
    assert "hull" in page.evaluate("spoken.at(-1)")
    expect(page.get_by_role("log")).to_have_attribute("aria-live", "off")
