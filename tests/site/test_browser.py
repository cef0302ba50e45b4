"""The built site in Chromium, served by a plain file server from a subdirectory."""

import re
from contextlib import suppress

import pytest
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect

from sonardeck_sim.cli import main
from tests.support.accessibility import axe_source as axe_source
from tests.support.accessibility import list_problems
from tests.support.browser import browser as browser
from tools.benchmarks.site.player import SitePlayer, serve_directory
from tools.site.build import assemble_site, write_site

_VERSION = "document.querySelector('script').getAttribute('src').split('/')[0]"
# These run at the top of the worker, whose storage Playwright's init scripts do not reach.
_REFUSE_STORAGE = b"indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };"
_FILL_STORAGE = b"""
const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
new BroadcastChannel("free space").onmessage = () => (IDBObjectStore.prototype.put = put);
"""


class Host:
    def __init__(self, assets, directory, address, context):
        self._assets, self.directory, self.context = assets, directory / "a b/deck", context
        self.url = f"{address}a%20b/deck/"
        self.publish()

    def publish(self, worker_prefix=b""):
        """Return the new version."""
        site = assemble_site(
            self._assets | {"worker.js": worker_prefix + self._assets["worker.js"]}
        )
        write_site(site, self.directory)
        return next(self.directory.glob("*/worker.js")).parent.name

    def open_tab(self, query=""):
        player = SitePlayer(self.context.new_page())
        player.open_site(self.url + query)
        return player


@pytest.fixture
def host(assets, browser, tmp_path):
    """Its pages must raise no error, and request nothing outside the site's directory."""
    context, errors = browser.new_context(reduced_motion="reduce"), []
    with serve_directory(tmp_path) as address:
        host = Host(assets, tmp_path, address, context)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on(
            "request",
            lambda request: request.url.startswith((host.url, "blob:")) or errors.append(request),
        )
        yield host
        context.close()
    assert errors == []


def wait_for_our_move(player):
    """Answer the enemy's sonar meanwhile, if it is used."""
    while True:
        player.wait_until(
            "observed.screen.id === 'answer'"
            " || observed.screen.prompt.some((item) => item.id === 'move')"
        )
        if player.screen["id"] != "answer":
            return
        player.press("OK")


def dive(player):
    player.wait_for_screen("start")
    player.press("OK")
    wait_for_our_move(player)


def wait_until_stored(player, name, text="Sonardeck"):
    player.wait_until(
        f"""new Promise((resolve) => {{
            indexedDB.open("sonardeck").onsuccess = ({{ target: {{ result: database }} }}) => {{
                const request = database.transaction("files").objectStore("files").get({name!r});
                request.onsuccess = () => resolve(
                    new TextDecoder().decode(request.result?.data).includes({text!r})
                );
                database.close();
            }};
        }})"""
    )


def count_aid_calls(player):
    """Resume the aid from the welcome screen, and return the length of its list of calls."""
    player.press("DRONE")
    if player.screen["id"] == "aid_menu":
        player.tap_row("resume")
    player.press("STOP")
    return len(player.screen["body"])


def test_a_game_is_played_to_its_end_and_another_resumes_offline(host, tmp_path):
    player = host.open_tab()
    page = player.page
    player.press("OK")
    player.set_row_value("goal", "sudden-death")
    player.press("OK TORPEDO")
    dive(player)
    for heading in "NE":
        player.press(f"{heading} TORPEDO OK OK")
        wait_for_our_move(player)
    player.press("N TORPEDO S OK TORPEDO S OK OK")  # The blast reaches our own boat.
    expect(page.locator("#debrief")).to_be_visible()

    player.press("OK")  # a rematch
    dive(player)
    player.press("N TORPEDO OK")
    title = player.screen["title"]
    page.click("#show-records")
    with page.expect_download() as download:
        page.click("#record-list a")  # fails if the unfinished game is listed too
    record_path = tmp_path / download.value.suggested_filename
    download.value.save_as(record_path)
    assert main(["debrief", str(record_path), "--out", str(tmp_path / "debrief.html")]) == 0
    assert re.search(r"^@\S+ blue torpedo", record_path.read_text(), re.MULTILINE)

    player.wait_until_cached()
    host.context.set_offline(True)
    host.directory.rename(tmp_path / "unpublished")  # The offline mode may not reach a worker.
    page.reload()
    player.wait_for_screen("resume_offer")
    player.press("OK")
    player.wait_for_screen("paused")
    player.press("OK")
    player.wait_for_screen("captain")
    assert player.screen["title"] == title
    assert "end_turn" in [item["id"] for item in player.screen["prompt"]]


def test_an_update_is_used_only_when_complete_and_keeps_the_saves(host):
    player = host.open_tab()
    player.press("DRONE OK N E")
    player.wait_until_cached()
    old_version = player.page.evaluate(_VERSION)
    install_update = """async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        await waitUntil(() => !registration.installing && !registration.waiting);
    }"""

    new_version = host.publish(b"// a new version\n")
    (host.directory / new_version / "seat.js").write_text("// a partial upload")
    player.page.evaluate(install_update)
    player.open_site(host.url)
    assert player.page.evaluate(_VERSION) == old_version

    player.page.evaluate(install_update)  # waits for the attempt that the load has begun
    host.publish(b"// a new version\n")
    player.page.evaluate(install_update)
    player.open_site(host.url + "index.html")
    assert player.page.evaluate(_VERSION) == new_version != old_version
    assert count_aid_calls(player) == 2


def test_a_second_tab_waits_and_can_take_over_and_a_killed_tab_loses_nothing(host):
    first = host.open_tab()
    first.press("DRONE OK N")
    second = SitePlayer(host.context.new_page())
    second.page.goto(host.url)
    expect(second.page.locator("#other-tab")).to_be_visible()
    first.press("E")
    with second.page.expect_navigation():
        second.page.click("#play-here")
    expect(first.page.locator("#other-tab")).to_be_visible()
    second.wait_for_screen("welcome")
    assert count_aid_calls(second) == 2

    second.press("BACK N")
    second.page.wait_for_timeout(500)  # for the transaction
    with second.page.expect_event("crash"), suppress(PlaywrightError):
        second.page.goto("chrome://crash")
    assert count_aid_calls(host.open_tab()) == 3


def test_without_web_locks_the_older_tab_stops_before_it_overwrites_a_save(host):
    host.context.add_init_script("delete Navigator.prototype.locks")
    first = host.open_tab()
    wait_until_stored(first, "boots", ": 1")
    second = host.open_tab()
    second.press("DRONE OK N E")
    wait_until_stored(second, "radio-aid")
    first.press("DRONE")
    first.page.keyboard.press("Enter")
    expect(first.page.locator("#other-tab")).to_be_visible()
    second.open_site(host.url)
    assert count_aid_calls(second) == 2


def test_play_goes_on_in_french_when_storage_is_refused(host):
    host.publish(_REFUSE_STORAGE)
    player = host.open_tab("?language=fr")
    expect(player.page.locator("#notices p")).to_have_count(1)
    player.press("DRONE OK N STOP")
    assert "nord" in player.screen["note"].lower()


def test_full_storage_is_reported_and_written_once_there_is_space(host):
    host.publish(_FILL_STORAGE)
    player = host.open_tab()
    player.press("DRONE OK N E")
    expect(player.page.locator("#notices")).to_contain_text("Storage is full")
    player.page.evaluate("new BroadcastChannel('free space').postMessage('')")
    expect(player.page.locator("#notices")).to_be_empty()
    player.open_site(host.url)
    assert count_aid_calls(player) == 2


def test_the_page_has_no_serious_violation_or_small_label(host, axe_source):
    page = host.open_tab().page
    assert list_problems(page, axe_source) == []
    page.locator("#show-records").dispatch_event("click")
    expect(page.get_by_role("dialog")).to_be_visible()
    assert list_problems(page, axe_source) == []
