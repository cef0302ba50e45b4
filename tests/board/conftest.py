import gc
import sys
import time

import pytest

from sonardeck.board import hardware, heap
from tests.board.fakes import framebuf, machine, rp2, usb
from tests.board.fakes.chip import chip as the_chip

sys.modules.update(framebuf=framebuf, machine=machine, rp2=rp2)


@pytest.fixture
def chip(monkeypatch, tmp_path):
    the_chip.power_on()
    monkeypatch.setattr(time, "ticks_ms", the_chip.ticks_ms, raising=False)
    monkeypatch.setattr(time, "sleep_ms", the_chip.advance_ms, raising=False)
    monkeypatch.setattr(time, "sleep_us", the_chip.block_us, raising=False)
    monkeypatch.setattr(
        time, "ticks_diff", lambda end, start: (end - start) % (1 << 30), raising=False
    )
    monkeypatch.setattr(hardware, "PATH", str(tmp_path / "hardware"))
    monkeypatch.setattr(gc, "threshold", lambda amount: None, raising=False)
    monkeypatch.setattr(heap, "collect_garbage", lambda: None)
    monkeypatch.setattr(heap, "collect_above_threshold", lambda: None)
    # It goes by MicroPython's addresses.
    monkeypatch.setattr(heap, "fill_heap_fragments", lambda: None)
    for driver in ("ports", "usb"):
        for module in ("select", "sys"):
            monkeypatch.setattr(f"sonardeck.board.{driver}.{module}", usb)
    return the_chip


@pytest.fixture
def clock(chip):
    from sonardeck.board.clock import Clock

    return Clock()
