"""Runs on MicroPython: replays a recording to the firmware, and measures time and heap."""

import gc
import struct
import time

from sonardeck.native import micropython, ptr8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SEED, TOKEN, BOARD = 1, 0x500000, 1
STEPS_PER_TASK_RUN = 7  # main.py runs its periodic tasks after about this many busy steps
HEADER = "<IbBH"  # a step's time, its key, whether a checkpoint follows, and its reads' length

# For each step: its microseconds. At a checkpoint also the bytes in use before and after a
# collection, those then free, and the collection's microseconds.
RESULT = "<5I"


class FakeDevices:
    """Every device at once. None of it allocates, so that the firmware's garbage can be counted."""

    def __init__(self) -> None:
        self._header = bytearray(struct.calcsize(HEADER))
        self._reads = bytearray(1200)
        self._offset = self._length = self._time_ms = self._key = self.checkpoint = 0

    def load_step(self, file: "Any") -> bool:
        if self._offset != self._length:
            raise RuntimeError("the firmware diverged from the recording")
        header = self._header
        if not file.readinto(header):
            return False
        self._time_ms = header[0] | header[1] << 8 | header[2] << 16 | header[3] << 24
        self._key, self.checkpoint = (header[4] ^ 128) - 128, header[5]
        self._offset, self._length = 0, header[6] | header[7] << 8
        file.readinto(self._reads, self._length)
        return True

    def now_ms(self) -> int:
        return self._time_ms

    def read(self, buffer: "bytearray | None" = None) -> int:
        if buffer is None:
            return self._key
        count = _copy_read(self._reads, self._offset, buffer)
        self._offset += 1 + count
        return count

    def write(self, buffer: bytearray, start: int, end: int) -> int:
        return end - start

    def _accept_call(
        self, first: object = None, second: object = None, third: object = None
    ) -> bool:
        return True

    select = show = is_powered = show_page = set_tone = configure = _accept_call


@micropython.viper
def _copy_read(reads: ptr8, offset: int, buffer: ptr8) -> int:
    for index in range(reads[offset]):
        buffer[index] = reads[offset + 1 + index]
    return reads[offset]


def preset_options(hub: "Any", options: bytes) -> "Any":
    """Set `options` directly, so that a recording needs no lobby keys for them."""
    for crew in hub.table.crews:
        crew.options[: len(options)] = options
    return hub


def create_boards(role: str, options: bytes, devices: "Any", store: "Any") -> "list[Any]":
    """Return the hub, a console or both, set up as they were for the recording."""
    if role == "hub":
        from sonardeck.hub import Hub

        return [preset_options(Hub((devices, devices), store, devices, SEED), options)]
    from sonardeck.console import Console

    peripherals = (devices,) * 4
    if role != "lone":
        number = int(role.split()[1])
        return [Console(*peripherals, devices, devices, TOKEN + number, number, store)]
    from sonardeck.hub import Hub
    from sonardeck.link.memory import MemoryHubPort

    ports = MemoryHubPort(), MemoryHubPort()
    hub = preset_options(Hub(ports, store, devices, SEED), options)
    return [Console(*peripherals, ports[0].connect_console(), devices, TOKEN, BOARD, store), hub]


def play_recording(role: str, options: bytes, directory: str) -> None:
    """Writes a RESULT for each step to the file `results`."""
    from sonardeck.board import heap
    from sonardeck.board.store import Store

    heap._fillers, heap._fill_end_address = None, 0  # of the last recording
    heap.start_loading()
    devices = FakeDevices()
    boards = create_boards(role, options, devices, Store(directory + "/store"))
    steps = [board.step for board in boards]
    heap.finish_loading()
    if role == "lone":
        heap.set_standalone_gc_threshold()
    else:
        heap.fill_heap_fragments()
    result, count = bytearray(struct.calcsize(RESULT)), 0
    with open(directory + "/inputs", "rb") as inputs, open(directory + "/results", "wb") as results:
        while devices.load_step(inputs):
            before = after = free = pause_us = 0
            start = time.ticks_us()
            for step in steps:
                step()
            step_us = time.ticks_diff(time.ticks_us(), start)
            count += 1
            if (
                role == "lone"
                and count % STEPS_PER_TASK_RUN == 0
                and not boards[0].is_picture_pending
            ):
                heap.collect_above_threshold()
            if devices.checkpoint or (role != "lone" and boards[0].is_time_to_collect()):
                before, start = gc.mem_alloc(), time.ticks_us()
                heap.collect_garbage()
                pause_us = time.ticks_diff(time.ticks_us(), start)
                after, free = gc.mem_alloc(), gc.mem_free()
            struct.pack_into(RESULT, result, 0, step_us, before, after, free, pause_us)
            results.write(result)
