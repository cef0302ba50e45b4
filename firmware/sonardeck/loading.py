"""Imports modules by name, and unloads them again to free a Pico's heap.

A module's classes, functions and tables take heap even though its bytecode stays in flash.
Unloading only removes the module from `sys.modules` and its parent. Any of its code that is still
in use keeps working, and is collected once nothing refers to it. The next import makes a fresh
copy, so a class from before an unload is not the same object as the class from after it.

CPython has memory to spare, so nothing is unloaded there. Names are given without `sonardeck.`.
"""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, TypeVar

    Result = TypeVar("Result")

_ROOT = "sonardeck."
_GC_THRESHOLD_BYTES = 16_384  # between collections
_CAN_UNLOAD = sys.implementation.name == "micropython"


def load(name: str) -> "Any":
    """Import a module, such as "rules.grids", and return it."""
    path = _ROOT + name
    if path not in sys.modules:
        __import__(path)
    return sys.modules[path]


def unload(name: str, keep: "Sequence[str]" = ()) -> None:
    """Unload a module, or a package with all that is in it. It need not be loaded.

    `keep` names members of the package that stay, with all that is in them. The name may also be
    that of a class or function which a package imports from one of its modules.
    On CPython, a name that does not exist raises ImportError. A Pico has no cheap way to tell.
    """
    path = _ROOT + name
    if not _CAN_UNLOAD:
        for checked_path in [path] + [f"{path}.{member}" for member in keep]:
            _check_import_path(checked_path)
        return
    if hasattr(sys.modules.get(path), "__path__"):
        prefix = path + "."
        for member in [
            loaded_name for loaded_name in sys.modules if loaded_name.startswith(prefix)
        ]:
            if member[len(prefix) :].split(".")[0] not in keep:
                _remove_module(member)
    if not keep:
        _remove_module(path)


def unload_if_loaded(names: "Sequence[str]") -> None:
    """Unload those modules and packages of `names` that are loaded. The others cost little."""
    for name in names:
        if _ROOT + name in sys.modules:
            unload(name)


def import_temporarily(name: str) -> "Any":
    """Import and return a module. Unless it was already loaded, unload it at once."""
    was_loaded = _ROOT + name in sys.modules
    module = load(name)
    if not was_loaded:
        unload(name)
    return module


def call_with_frequent_gc(function: "Callable[..., Result]", *arguments: "Any") -> "Result":
    """Call `function` with a low garbage collection threshold.

    Use it for code that allocates long-lived objects among many temporary ones, such as a game's
    set-up. Frequent collections keep those objects contiguous. Otherwise they fragment the heap,
    and no free block is large enough for a list of cells.
    """
    if not _CAN_UNLOAD:
        return function(*arguments)
    heap: Any = gc
    old_threshold = heap.threshold()
    heap.threshold(_GC_THRESHOLD_BYTES)
    try:
        return function(*arguments)
    finally:
        heap.threshold(old_threshold)


def has_free_heap(required_bytes: int) -> bool:
    """Return whether `required_bytes` are free. It runs a full collection first, which is slow."""
    if not _CAN_UNLOAD:
        return True
    heap: Any = gc
    heap.collect()
    return bool(heap.mem_free() >= required_bytes)


def _check_import_path(path: str) -> None:
    """CPython only. It imports the parents of `path`, but not `path` itself."""
    if path in sys.modules:
        return
    parent, _, member = path.rpartition(".")
    __import__(parent)
    find_spec = __import__("importlib.util").util.find_spec
    if not (hasattr(sys.modules[parent], member) or find_spec(path)):
        raise ImportError(f"cannot unload {path}: no such module or package member")


def _remove_module(path: str) -> None:
    sys.modules.pop(path, None)
    parent, _, member = path.rpartition(".")
    if hasattr(sys.modules.get(parent), member):
        delattr(sys.modules[parent], member)
