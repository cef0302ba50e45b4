"""Whatever people do with their phones between games, every page agrees with the hub."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.web.random_evening import RandomEvening

SEED_COUNT = int(os.environ.get("SONARDECK_EVENINGS", "2"))
ACTION_COUNT = 30


@pytest.mark.parametrize("seed", range(SEED_COUNT))
def test_every_page_agrees_with_the_hub(tmp_path, seed):
    async def play_evening():
        evening = RandomEvening(tmp_path, seed)
        try:
            for _ in range(ACTION_COUNT):
                evening.perform_random_action()
        finally:
            print("Actions:", *evening.log)

    with ThreadPoolExecutor(1) as executor:  # Playwright may own this thread's event loop.
        executor.submit(asyncio.run, play_evening()).result()
