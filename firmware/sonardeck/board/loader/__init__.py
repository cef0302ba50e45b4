"""Executes the firmware in place in flash, as MicroPython does its frozen modules.

An ordinary import copies a module's bytecode, strings and constants to the heap, which leaves a
Pico too little to run standalone. So `sonardeck flash` packs the modules into one file, the image,
which flashing/image.py describes. linker.py writes the objects that point into it to a second file,
once. Those include most functions, classes and globals, so importer.py allocates little or nothing.

This relies on the interpreter's object layout. It is therefore used only on a MicroPython on which
it has been tested: by `sonardeck flash` on the board, or as a verified release.
"""

import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

GC_THRESHOLD_BYTES = 12_288  # low, so that long-lived objects stay contiguous


def install(
    image: str = "/sonardeck/image", on_page_written: "Callable[[], None] | None" = None
) -> None:
    """Install the import hook for `image`. Do nothing if that file is missing."""
    if __name__ + ".importer" in sys.modules:
        return
    if not _is_file(image):
        if _is_file("/sonardeck/archive"):
            __import__("sonardeck.board.archive").board.archive.mount_archive()
        return
    gc.threshold(GC_THRESHOLD_BYTES)
    from sonardeck.board.loader import linker

    linker.link_image(image, on_page_written)
    del linker
    for module_name in ("arena", "layout", "linker", "qstr_pool", "pages"):
        del sys.modules[__name__ + "." + module_name], globals()[module_name]
    gc.threshold(-1)
    gc.collect()


def _is_file(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True
