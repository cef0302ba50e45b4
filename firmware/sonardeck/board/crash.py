"""Stores the last crash report, for `sonardeck doctor`."""

import io
import sys

from sonardeck import __version__
from sonardeck.board.store import Store

FILE_NAME = "crash"
HEADER = "Sonardeck crash, format 2\n"
DETAILS_SEPARATOR = "--- details\n"
BUILD_PATH = "/sonardeck/build"  # `sonardeck flash` writes the hash of the sources here


def record_crash(store: Store, error: Exception, details: str = "") -> bool:
    """Store the traceback of `error` and `details`, unless the stored report has that traceback.

    Return whether it does.
    """
    text = io.StringIO()
    text.write(f"{HEADER}in firmware {__version__}, build {_read_build_hash()}\n")
    sys.print_exception(error, text)
    text.write(DETAILS_SEPARATOR)
    report = text.getvalue().encode()
    try:
        if store.read(FILE_NAME, 0, len(report)) == report:
            return True
        store.write(FILE_NAME, report + details.encode())
    except OSError:
        return True  # unknown, so assume a repeated crash
    return False


def _read_build_hash() -> str:
    try:
        with open(BUILD_PATH) as file:
            build_hash: str = file.read()
    except OSError:
        return "unknown"
    return build_hash
