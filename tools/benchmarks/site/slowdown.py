"""Slows a browser by stopping its processes for most of every few milliseconds.

DevTools' CPU throttling slows only a page's main thread, and the firmware runs in a worker.
"""

import multiprocessing
import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.synchronize import Event

from playwright.sync_api import Browser

_RUN_S = 0.001  # in each period


def list_processes(browser: Browser) -> list[dict[str, float | str]]:
    """Return each process's `type`, `id` and `cpuTime` in seconds."""
    session = browser.new_browser_cdp_session()
    processes: list[dict[str, float | str]] = session.send("SystemInfo.getProcessInfo")[
        "processInfo"
    ]
    session.detach()
    return processes


@contextmanager
def slow_browser(browser: Browser, factor: float) -> Iterator[None]:
    (pid,) = (int(item["id"]) for item in list_processes(browser) if item["type"] == "browser")
    if os.getpgid(pid) != pid:
        raise RuntimeError(f"browser process {pid} does not lead a process group of its own")
    is_started, is_finished = multiprocessing.Event(), multiprocessing.Event()
    arguments = pid, factor, is_started, is_finished
    process = multiprocessing.Process(target=_run_duty_cycle, args=arguments)
    process.start()
    is_started.wait()
    try:
        yield
    finally:
        is_finished.set()
        process.join()


def _run_duty_cycle(group_id: int, factor: float, is_started: Event, is_finished: Event) -> None:
    """Each stop is proportional to the measured run before it, since a sleep may overrun."""
    is_started.set()
    while not is_finished.is_set():
        started_s = time.perf_counter()
        time.sleep(_RUN_S)
        try:
            os.killpg(group_id, signal.SIGSTOP)
            time.sleep((factor - 1) * (time.perf_counter() - started_s))
        finally:
            os.killpg(group_id, signal.SIGCONT)
