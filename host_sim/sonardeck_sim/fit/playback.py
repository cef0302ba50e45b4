"""Runs on MicroPython: gives the firmware the inputs that board_log.py recorded on CPython.

Each event is a HEADER and a payload. A step's payload is each read's length, and then its bytes.
"""

import gc
import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HEADER = "<BBIhHH"  # the board's index, the kind, the time, the key, a check value and the length
STEP, SET_PACE, SAVE, RESUME, REPLAY_ORDER, SET_CREWS, PLAY_ORDER, OPEN_PAGE, LEAVE = range(9)
DIVERGED = "diverged"
_STEPS_PER_TASK_RUN = 7  # main.py runs its periodic tasks after about this many busy steps
_MAX_PAYLOAD_BYTES = 1200


def compute_check_value(firmware: "Any", written_bytes: int) -> int:
    """A board that lacks heap for a game or a page refuses it, which changes this value."""
    if hasattr(firmware, "table"):
        state: int = firmware.table.phase
    else:
        state = 2 * len(firmware.page.screen_id) + (firmware.state.navigation.menu is not None)
    return (written_bytes + (state << 10)) & 0xFFFF


class Devices:
    """Every device at once. None of it allocates."""

    def __init__(self) -> None:
        self.payload = bytearray(_MAX_PAYLOAD_BYTES)
        self.offset = self.length = self.time_ms = self.key = self.written_bytes = 0

    def now_ms(self) -> int:
        return self.time_ms

    def read(self, buffer: "bytearray | None" = None) -> int:
        if buffer is None:
            return self.key
        payload, start = self.payload, self.offset + 1
        count = payload[self.offset] if self.offset < self.length else 0
        for index in range(count):
            buffer[index] = payload[start + index]
        self.offset = start + count
        return count

    def write(self, buffer: bytearray, start: int, end: int) -> int:
        self.written_bytes += end - start
        return end - start

    def accept_call(
        self, first: object = None, second: object = None, third: object = None
    ) -> bool:
        return True

    select = show = is_powered = show_page = set_tone = configure = accept_call


class Playback:
    def __init__(self) -> None:
        self.event_count = 0
        self._devices = Devices()
        self._boards: list[Any] = []
        self._has_reset = False

    def boot(self, boots: "list[tuple[int, int, int]]") -> None:
        """Each boot has its time, its seed, and a console's number or else 0 for the hub."""
        from sonardeck.board import heap
        from sonardeck.board.store import Store
        from sonardeck.user_data import user_data

        heap.start_loading()
        user_data.set_directory("own")
        devices: Any = self._devices
        for index, (devices.time_ms, seed, number) in enumerate(boots):
            store = Store(f"store-{index}")
            if number:
                from sonardeck.console import Console

                console = Console(*(devices,) * 6, seed, number, store)
                console.state.navigation.open_uboat = self._load_uboat
                self._boards.append(console)
            else:
                from sonardeck.hub import Hub

                self._boards.append(Hub((devices, devices), store, devices, seed))
        if len(boots) > 1:  # a lone console has these in place of the wires
            from sonardeck.link.memory import MemoryHubPort

            ports = MemoryHubPort(), MemoryHubPort()
            self._ports = ports, ports[0].connect_console()
        heap.finish_loading()
        if len(boots) > 1:
            heap.set_standalone_gc_threshold()
        else:
            heap.fill_heap_fragments()

    def play_events(self, file: "Any") -> None:
        from sonardeck.board import heap

        devices, header, boards = self._devices, bytearray(struct.calcsize(HEADER)), self._boards
        while file.readinto(header) and not self._has_reset:
            self.event_count += 1
            devices.time_ms = header[2] | header[3] << 8 | header[4] << 16 | header[5] << 24
            devices.key = ((header[6] | header[7] << 8) ^ 0x8000) - 0x8000
            devices.offset = devices.written_bytes = 0
            devices.length = header[10] | header[11] << 8
            file.readinto(devices.payload, devices.length)
            if not boards[header[0]]:
                continue
            if header[1] != STEP:
                payload = bytes(devices.payload[: devices.length])
                _call_firmware(boards[header[0]], header[1], payload)
                continue
            boards[header[0]].step()
            actual = compute_check_value(boards[header[0]], devices.written_bytes)
            if actual != header[8] | header[9] << 8 and not self._has_reset:
                raise RuntimeError(DIVERGED)
            if len(boards) == 1:
                if boards[0].is_time_to_collect():
                    heap.collect_garbage()
            elif not (
                self.event_count % (2 * _STEPS_PER_TASK_RUN) or boards[-1].is_picture_pending
            ):
                heap.collect_above_threshold()

    def _load_uboat(self) -> None:
        """As in main.py, U-Boat Solitaire replaces Captain Sonar, and ends with a reset."""
        console = self._boards[-1]
        if len(self._boards) > 1:
            self._boards[0] = None
        console.state.navigation.menu = None
        console.unload_captain_sonar(lambda: setattr(self, "_has_reset", True))
        gc.collect()
        console.open_uboat()


def _call_firmware(firmware: "Any", kind: int, payload: bytes) -> None:
    if kind == LEAVE:
        firmware.state.commands.send("leave")
    elif kind == OPEN_PAGE:
        _open_page(firmware, payload.decode())
    elif kind == SET_PACE:
        firmware.table.set_default_pace(payload.decode() or None)
    elif kind == SAVE:
        firmware.table.save()
    elif kind == RESUME:
        firmware.table.resume_saved_game()
    elif kind == REPLAY_ORDER:
        firmware.table.step(firmware.table.now_ms)
    elif kind == PLAY_ORDER:
        from sonardeck.rules.notation import parse_order

        firmware.table.match.play(parse_order(payload.decode()))
    else:
        _set_crews(firmware.table, payload)


def _open_page(console: "Any", path: str) -> None:
    from sonardeck.console.ui.page import open_large_page

    navigation = console.state.navigation
    if path == "uboat":
        navigation.open_uboat()
    elif path == "none":
        navigation.menu, navigation.is_watching = None, False
    else:
        open_large_page(console.state, path)
    console.redraw()


def _set_crews(table: "Any", payload: bytes) -> None:
    """The payload says whether the game is paused, and then has the result of `pack_lobby`."""
    table.paused = payload[0] == 1
    for crew in table.crews:
        start = 1 + len(table.crews) * len(crew.seats) + crew.team * len(crew.options)
        crew.options[:] = payload[start : start + len(crew.options)]
        for socket, seat in enumerate(crew.seats):
            seat.stations = payload[1 + crew.team * len(crew.seats) + socket]
    if not table.match:
        table.campaign.configure_mission()
    table.on_crews_changed()


def play_log(boots: "list[tuple[int, int, int]]") -> None:
    """Play the file `events`. On an exception, print how many events had begun."""
    playback = Playback()
    try:
        playback.boot(boots)
        with open("events", "rb") as file:
            playback.play_events(file)
    except Exception:
        event_count = playback.event_count
        del playback
        gc.collect()
        print("events:", event_count)
        raise
