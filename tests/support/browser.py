"""Playwright's browser, and contexts for it."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)

_SKIP_NAME_SCRIPT = """if (location.pathname.startsWith("/seat/")) {
    localStorage["sonardeck player name"] ??= '""';
}"""


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("SONARDECK_BROWSER") or next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="module")
def browser():
    executable = find_chromium()
    if not executable:
        fail_or_skip = pytest.fail if os.environ.get("SONARDECK_REQUIRE_BROWSER") else pytest.skip
        fail_or_skip("no Chromium on PATH, so the browser tests did not run")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


def create_context(browser, is_first_visit=False, **options):
    """Create a context without animations, which with no GPU take most of a test's time.

    Unless `is_first_visit`, its player has already declined to give a name.
    """
    context = browser.new_context(reduced_motion="reduce", **options)
    if not is_first_visit:
        context.add_init_script(_SKIP_NAME_SCRIPT)
    return context
