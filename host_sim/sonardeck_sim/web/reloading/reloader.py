"""Watches the firmware's files, and imports the program afresh when one is saved.

The process, its third-party modules and its listening sockets stay, which makes a reload quick.
"""

import importlib
import importlib.util
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue
from types import ModuleType
from typing import Any

import watchfiles

import sonardeck

FIRMWARE_DIRECTORY = Path(sonardeck.__file__).resolve().parent
_PACKAGES = ("sonardeck", "sonardeck_sim")
_SHARED_MODULE = "sonardeck_sim.errors"  # cli.py must recognise every generation's CommandError
_QUIET_MS = 50  # an editor may save in several steps
_BOARD_ONLY = ("board", "main.py")  # these import `machine`, so they are only compiled

type Modules = dict[str, ModuleType]


class Reloader:
    def __init__(self, entry_module: str) -> None:
        """`entry_module` is the one whose imports make up the program."""
        self.handover: dict[str, Any] | None = None  # plain data, from the previous table
        self.error_message = ""  # why the saved firmware is not running
        self.is_serving = False  # the current generation has started
        self._entry_module = entry_module
        self._saved_paths: SimpleQueue[Path] = SimpleQueue()
        self._pending_paths: set[Path] = set()  # saved since the last successful reload
        self._next_modules: Modules | None = None
        self._previous_modules: Modules = {}

    @contextmanager
    def watch_files(self) -> Iterator[None]:
        stop_event = threading.Event()

        def queue_changes() -> None:
            for changes in watchfiles.watch(
                FIRMWARE_DIRECTORY,
                watch_filter=watchfiles.PythonFilter(),
                step=_QUIET_MS,
                stop_event=stop_event,
            ):
                for _, path in changes:
                    self._saved_paths.put(Path(path))

        thread = threading.Thread(target=queue_changes, daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop_event.set()
            thread.join()

    def prepare_reload(self) -> bool:
        """Import any saved files beside the running modules. Return whether they are ready."""
        if self._saved_paths.empty():
            return False
        if not self.error_message:
            self._pending_paths.clear()
        while not self._saved_paths.empty():
            self._pending_paths.add(self._saved_paths.get())
        running_modules = _replace_modules({_SHARED_MODULE: sys.modules[_SHARED_MODULE]})
        try:
            self._import_program()
            self.error_message = ""
        except Exception as error:
            self.error_message = _format_error(error)
        finally:
            imported_modules = _replace_modules(running_modules)
        self._next_modules = None if self.error_message else imported_modules
        return self._next_modules is not None

    def switch_modules(self) -> None:
        """Install the modules that `prepare_reload` imported."""
        assert self._next_modules
        self._previous_modules, self.is_serving = _replace_modules(self._next_modules), False

    def restore_modules(self, error: Exception) -> bool:
        """Return to the previous modules if the new ones raised `error` before they served."""
        if self.is_serving or not self._previous_modules:
            return False
        _replace_modules(self._previous_modules)
        self._previous_modules, self.error_message = {}, _format_error(error)
        return True

    def _import_program(self) -> None:
        importlib.invalidate_caches()
        paths = sorted(path for path in self._pending_paths if path.is_file())
        for path in paths:
            # Cached bytecode is matched by size and whole seconds, so it can miss a quick edit.
            Path(importlib.util.cache_from_source(path)).unlink(missing_ok=True)
            compile(path.read_bytes(), path, "exec")
        importlib.import_module(self._entry_module)
        for path in paths:  # most pages are imported only when they open
            parts = path.relative_to(FIRMWARE_DIRECTORY).with_suffix("").parts
            is_module = all(part.isidentifier() for part in parts)  # and not an editor's copy
            if is_module and path.relative_to(FIRMWARE_DIRECTORY).parts[0] not in _BOARD_ONLY:
                importlib.import_module(".".join(("sonardeck", *parts)).removesuffix(".__init__"))


def _replace_modules(modules: Modules) -> Modules:
    """Put `modules` in place of the program's modules, and return those."""
    names = [name for name in sys.modules if name.partition(".")[0] in _PACKAGES]
    removed = {name: sys.modules.pop(name) for name in names}
    sys.modules.update(modules)
    return removed


def _format_error(error: Exception) -> str:
    if isinstance(error, SyntaxError):
        path, line_number, reason = str(error.filename), error.lineno, error.msg
    else:
        frames = traceback.extract_tb(error.__traceback__)
        own_frames = [
            frame for frame in frames if FIRMWARE_DIRECTORY in Path(frame.filename).parents
        ]
        frame = (own_frames or frames)[-1]
        path, line_number, reason = frame.filename, frame.lineno, str(error)
    short_path = path.removeprefix(str(FIRMWARE_DIRECTORY.parent)).lstrip("/\\")
    advice = "The table runs the previous firmware until the next save."
    return f"{short_path}:{line_number}: {type(error).__name__}: {reason}. {advice}"
