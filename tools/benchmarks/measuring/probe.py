"""Runs on the emulated Pico: boots it with the real main.py and drivers, then plays recordings."""

import gc
import json
import time

from sonardeck.board import startup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

REPEATS = 4
WARM_UP_MS = 400  # until a lone console has its first snapshot and has shown it


def time_call_us(function: "Any", *arguments: object) -> int:
    """Return the mean time of a call, including a few dozen microseconds of overhead."""
    start = time.ticks_us()
    for _ in range(REPEATS):
        function(*arguments)
    return time.ticks_diff(time.ticks_us(), start) // REPEATS


def measure_idle_garbage(board: "Any") -> int:
    """Return the bytes that the real drivers and the periodic tasks allocate while idle."""
    start = time.ticks_ms()
    while time.ticks_diff(time.ticks_ms(), start) < WARM_UP_MS:
        for _ in range(8):
            board.step()
        board.run_periodic_tasks()
    gc.collect()
    before, start = gc.mem_alloc(), time.ticks_ms()
    while time.ticks_diff(time.ticks_ms(), start) < 100:
        board.run_periodic_tasks()
        board.step()
    return gc.mem_alloc() - before


def measure_driver_costs(board: "Any") -> dict[str, int]:
    port, panel, buffer = board._uart_port, board._panel, bytearray(256)
    palette = board.console.state.settings.palette
    time.sleep_ms(10)
    start = time.ticks_us()
    panel.show(buffer, palette)
    costs = {"show": time.ticks_diff(time.ticks_us(), start)}
    costs["show_page"] = time_call_us(board._oled.show_page, 0, buffer[:128])
    costs["keys"] = time_call_us(board._keypad.read)
    costs["read"] = time_call_us(port.read, buffer)
    costs["write"] = time_call_us(port.write, buffer, 0, 20)
    return costs


def measure() -> None:
    """The file /plan has the board's role, and then each recording's role and options."""
    with open("/plan") as file:
        role, recordings = json.load(file)
    startup._set_system_clock()
    main: Any = __import__("sonardeck.main").main
    if role == "console":
        main.ConsoleBoard._detect_hub = lambda board: True
    start = time.ticks_ms()
    board = main.create_board()
    measurements = {"load ms": time.ticks_diff(time.ticks_ms(), start)}
    measurements["idle garbage"] = measure_idle_garbage(board)
    if role == "hub":
        measurements["select"] = time_call_us(board.hub.pollers[0]._port.select, 1)
    elif role == "console":
        measurements.update(measure_driver_costs(board))
    measurements["periodic_tasks"] = time_call_us(board.run_periodic_tasks)
    measurements["weigh"] = time_call_us(gc.mem_alloc)
    measurements["usb"] = time_call_us(board._usb.poll_computer, False)
    board.console = board.hub = board.step = None  # the drivers stay, and playback creates the rest
    import playback

    for index, (name, options) in enumerate(recordings):
        gc.collect()
        playback.play_recording(name, bytes(options), f"/{index}")
    measurements["heap"] = gc.mem_alloc() + gc.mem_free()
    print(json.dumps(measurements), "done")
