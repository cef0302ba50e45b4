"""Measures the static site's download, start, response to keys and idle processor use."""

import argparse
import gzip
import os
import random
import shutil
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from tools.benchmarks.site.player import SitePlayer, serve_directory
from tools.benchmarks.site.slowdown import list_processes, slow_browser
from tools.site.build import build_site, write_site

_MAX_DOWNLOAD_KB, _MAX_START_MS, _MAX_LATENCY_MS = 1000, 2000, 100
_LOAD_COUNT = 3
_KEY_INTERVAL_MS = 150
_IDLE_S = 10
_SETTLE_S = 12  # buzzer.js suspends its audio after 10 s
_AVOIDED_KEYS = {"MENU", "BACK", "SURFACE"}  # They would leave the activity that is being timed.
_BUSY_LOOP = """() => {
    const startedMs = performance.now();
    for (let index = 0, sum = 0; index < 1e8; index++) sum = (sum * 31 + index) | 0;
    return performance.now() - startedMs;
}"""
_HIDE_PAGE = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def start_mission(player: SitePlayer) -> None:
    """One player holds all four stations, in real time, against expert bots with Armada."""
    player.press("OK")
    player.set_row_value("pace", "real-time")
    player.set_row_value("bots", "expert")
    player.tap_row("dragon")
    player.set_row_value("mission", "dragon-1")
    player.set_row_value("armada", "on")
    player.press("BACK OK TORPEDO")
    player.wait_until("observed.screen.id !== 'countdown'")


_ACTIVITIES: dict[str, Callable[[SitePlayer], None]] = {
    "a mission against expert bots": start_mission,
    "the radio aid": lambda player: player.press("DRONE OK"),
    "U-Boat Solitaire": lambda player: player.press("TORPEDO OK OK"),
    "a lesson": lambda player: player.press("SONAR OK"),
}


def create_player(browser: Browser, url: str, locale: str = "en") -> SitePlayer:
    context = browser.new_context(
        viewport={"width": 390, "height": 664}, device_scale_factor=2, is_mobile=True, locale=locale
    )
    player = SitePlayer(context.new_page())
    player.open_site(url)
    player.wait_until_cached()
    return player


def measure_latencies(player: SitePlayer, key_count: int) -> list[float]:
    """Press random keys among those on offer. Return the times of those that changed a display."""
    rng = random.Random(1)
    player.page.evaluate("observed.latenciesMs.length = 0")
    for _ in range(key_count):
        legends = sorted({*player.screen["keys"]} - _AVOIDED_KEYS)
        player.press(rng.choice(legends or ["N", "E", "S", "W", "OK"]))
        player.page.wait_for_timeout(_KEY_INTERVAL_MS)
    latencies_ms: list[float] = player.page.evaluate("observed.latenciesMs")
    return latencies_ms


def measure_start_ms(player: SitePlayer, url: str) -> float:
    player.page.goto("about:blank")
    player.open_site(url)
    return float(player.page.evaluate("observed.firstScreenMs"))


def measure_processor_percent(browser: Browser) -> float:
    """Return the use of one core by all the browser's processes, once the page has settled."""
    time.sleep(_SETTLE_S)
    before = {item["id"]: float(item["cpuTime"]) for item in list_processes(browser)}
    time.sleep(_IDLE_S)
    after = {item["id"]: float(item["cpuTime"]) for item in list_processes(browser)}
    return 100 * sum(cpu_s - before.get(pid, 0) for pid, cpu_s in after.items()) / _IDLE_S


def report_speed(browser: Browser, url: str, factor: float, key_count: int) -> bool:
    """Print the start and key times, worst first. Return whether both targets are met."""
    page = browser.new_page()
    normal_ms = min(page.evaluate(_BUSY_LOOP) for _ in range(3))
    with slow_browser(browser, factor):
        print(f"Measured slowdown: {page.evaluate(_BUSY_LOOP) / normal_ms:.1f} times")
    page.close()
    latencies, start_times_ms = {}, []
    for name, start_activity in _ACTIVITIES.items():
        player = create_player(browser, url, "de")
        start_activity(player)
        with slow_browser(browser, factor):
            latencies[name] = measure_latencies(player, key_count)
            if start_activity is start_mission:
                start_times_ms = [measure_start_ms(player, url) for _ in range(_LOAD_COUNT)]
        player.page.context.close()
        print(f"Timed {name}", file=sys.stderr)
    print(
        f"Cached load to the first screen, with a saved game: worst {max(start_times_ms):.0f} ms,"
        f" median {statistics.median(start_times_ms):.0f} ms (target {_MAX_START_MS})"
    )
    p95_ms = {
        name: statistics.quantiles(times_ms, n=20, method="inclusive")[-1]
        for name, times_ms in latencies.items()
    }
    for name in sorted(p95_ms, key=p95_ms.__getitem__, reverse=True):
        print(
            f"Key to picture in {name}: p95 {p95_ms[name]:.0f} ms (target {_MAX_LATENCY_MS}),"
            f" median {statistics.median(latencies[name]):.0f} ms, {len(latencies[name])} keys"
        )
    return max(start_times_ms) <= _MAX_START_MS and max(p95_ms.values()) <= _MAX_LATENCY_MS


def report_idle_use(browser: Browser, url: str) -> None:
    player = create_player(browser, url)
    player.press("OK OK TORPEDO")
    player.wait_for_screen("start")
    print(f"Idle with a blinking cursor: {measure_processor_percent(browser):.1f}% of a core")
    player.page.evaluate(_HIDE_PAGE)
    print(f"Hidden: {measure_processor_percent(browser):.1f}% of a core")
    player.page.context.close()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.benchmarks.site", description=__doc__)
    parser.add_argument("--slowdown", type=float, default=4, help="default: 4")
    parser.add_argument("--keys", type=int, default=40, help="in each activity (default: 40)")
    arguments = parser.parse_args()
    files = build_site()
    download_kb = sum(len(gzip.compress(data, 6)) for data in files.values()) / 1000
    print(f"Download: {download_kb:.0f} KB with gzip (target {_MAX_DOWNLOAD_KB}),", end=" ")
    print(f"{sum(map(len, files.values())) / 1000:.0f} KB from a host that does not compress")
    with TemporaryDirectory() as directory, sync_playwright() as playwright:
        write_site(files, Path(directory, "site"))
        executable = os.environ.get("SONARDECK_BROWSER") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=executable)
        with serve_directory(Path(directory, "site")) as url:
            is_fast = report_speed(browser, url, arguments.slowdown, arguments.keys)
            report_idle_use(browser, url)
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    if not is_fast or download_kb > _MAX_DOWNLOAD_KB:
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
