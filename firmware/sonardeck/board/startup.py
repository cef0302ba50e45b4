"""The boot sequence, which runs before the rest of the firmware is loaded.

`sonardeck flash` and `sonardeck doctor` read the outcome from the printed lines.
"""

import builtins
import gc
import sys

from sonardeck.board import pins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

IMAGE = "/sonardeck/image"  # if it is missing, the firmware is ordinary .mpy files
ARCHIVE = "/sonardeck/archive"  # if it is present, it holds most of those files
# Each line is `sys.version`, or a part of it, of a MicroPython on which the loader has run.
LOADER_PASSED = "/sonardeck/loader-passed"
BOOT_GC_THRESHOLD_BYTES = 12_288  # low, so that long-lived objects stay contiguous

STARTED = "Sonardeck: started"
KEY_HELD = "Sonardeck: a key is held, so the game is not started"
FAILED = "Sonardeck: cannot start: "


def launch() -> None:
    """The entry point that a board's /main.py calls."""
    search_path = sys.path[:]
    try:
        _ignore_foreign_modules()
        _start_firmware()
    finally:
        sys.path[:] = search_path  # for the REPL


def _ignore_foreign_modules() -> None:
    """Keep a leftover file, such as /binascii.py or /lib/time.py, from shadowing a built-in module.

    Once the package is imported, its modules are found through its `__path__`.
    """
    sys.path[:] = [""]
    __import__("sonardeck")
    sys.path[:] = [".frozen"]


def _start_firmware() -> None:
    held_key = _find_held_key()  # first, so that the REPL is always reachable
    if held_key:
        print(KEY_HELD)
        __import__("sonardeck.board.failure").board.failure.show_held_key(held_key)
        return
    original_import = builtins.__import__
    try:
        _set_system_clock()
        if _read_file(IMAGE, 1):
            _install_loader()
        elif _read_file(ARCHIVE, 1):
            __import__("sonardeck.board.archive").board.archive.mount_archive()
        gc.threshold(BOOT_GC_THRESHOLD_BYTES)
        __import__("sonardeck.main").main.start()
    except Exception as error:
        builtins.__import__ = original_import  # the loader may be what failed
        _unload_firmware()
        _ignore_foreign_modules()
        __import__("sonardeck.board.failure").board.failure.halt_with_error(error)


def try_loader(feed_watchdog: "Callable[[], None]") -> None:
    """Test the loader, for `sonardeck flash`. The board uses the loader only after this passes.

    It imports the hub's modules amid frequent collections, which free any object that the loader
    has hidden from the collector.
    """
    _ignore_foreign_modules()
    from sonardeck.board import loader

    loader.install(IMAGE, feed_watchdog)
    gc.threshold(BOOT_GC_THRESHOLD_BYTES)
    __import__("sonardeck.hub")
    approve_loader()


def approve_loader() -> None:
    if _read_file(LOADER_PASSED) != sys.version.encode():
        with open(LOADER_PASSED, "wb") as file:
            file.write(sys.version.encode())


def is_hub() -> bool:
    from machine import Pin

    return not Pin(pins.STRAP, Pin.IN, Pin.PULL_UP).value()


def _find_held_key() -> "tuple[int, ...]":
    """Return the GPIO of a closed key, or its row and column in a matrix, or ().

    It needs no setting, as a low row does no harm where each key is wired to ground.
    """
    import time

    from machine import Pin

    gpios = (pins.HUB_BUTTON,) if is_hub() else pins.KEYS
    keys = {gpio: Pin(gpio, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1) for gpio in gpios}
    time.sleep_ms(1)  # for the pull-ups
    for gpio in gpios:
        if not keys[gpio].value():
            return (gpio,)
    for row in () if is_hub() else pins.MATRIX_ROWS:
        keys[row].value(0)
        time.sleep_ms(1)
        columns = [column for column in pins.MATRIX_COLUMNS if not keys[column].value()]
        keys[row].value(1)
        if columns:
            return row, columns[0]
    return ()


def _set_system_clock() -> None:
    """The module is unloaded again, since as an ordinary file its code takes heap."""
    package = __import__("sonardeck.board.hardware").board
    package.hardware.set_system_clock()
    del package.hardware, sys.modules["sonardeck.board.hardware"]


def _install_loader() -> None:
    versions = _read_file(LOADER_PASSED).decode().split("\n")
    if not any(version and version in sys.version for version in versions):
        raise RuntimeError("the loader is untried on this MicroPython")
    from sonardeck.board import loader

    loader.install(IMAGE)


def _unload_firmware() -> None:
    """Free heap for the crash report, since the error may be a MemoryError."""
    for name in list(sys.modules):
        if name.startswith("sonardeck"):
            del sys.modules[name]
    gc.collect()


def _read_file(path: str, limit: int = -1) -> bytes:
    try:
        with open(path, "rb") as file:
            content: bytes = file.read(limit)
    except OSError:
        return b""
    return content
