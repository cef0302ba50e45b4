"""Builds the one form of the firmware that a board needs, which is known once it has stopped."""

from concurrent.futures import ThreadPoolExecutor, wait

from sonardeck_sim.flashing import bundle
from sonardeck_sim.flashing.pico import Pico

FEED_INTERVAL_S = 1.0

_executor = ThreadPoolExecutor(1)  # one build at a time, so that the next board's is in the cache


def build_bundle(pico: Pico, plain: bool, language: str) -> bundle.Bundle:
    """Feeds the watchdog of `pico` meanwhile, since a build may outlast its timeout."""
    future = _executor.submit(bundle.build_bundle, plain, language)
    while not wait([future], FEED_INTERVAL_S).done:
        pico.execute_statement("pass")
    return future.result()
