"""Opens boards' serial ports as they are plugged in, and reports why a port is unusable."""

import threading
from pathlib import Path
from typing import Self

from serial.tools import list_ports

from sonardeck.link.frames import VERSION
from sonardeck_sim.flashing import boards
from sonardeck_sim.flashing.pico import explain_open_failure

from .line import Line
from .serial_line import SerialLine

HANDSHAKE_TIMEOUT_S = 12.0  # a console may have to restart before it answers
_SCAN_INTERVAL_S = 0.4

_NO_FIRMWARE = (
    "no Sonardeck firmware answers here. If this is a console or a hub, run `sonardeck flash`, "
    "and plug it in again with no key held"
)
_STALLED = "this board has stopped answering. It rejoins when it answers again"
_OTHER_FIRMWARE = "this board has other firmware. Run `sonardeck flash`, and plug it in again"


class PortScanner:
    """A context manager that scans the ports in a background thread."""

    def __init__(self, port_names: list[str]) -> None:
        """With no `port_names`, it opens every Pico that runs MicroPython."""
        self._port_names = list(dict.fromkeys(port_names))
        self._lines: dict[str, SerialLine] = {}
        self._errors: dict[str, str] = {}
        self._rejected: set[str] = set()  # these stay closed until they are plugged in again
        self._recognised: set[str] = set()  # these have answered since they were plugged in
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run_scan_loop, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join()

    def get_lines(self) -> dict[str, Line]:
        """Return, by port, the boards that have introduced themselves with this firmware
        version.
        """
        return {name: line for name, line in self._lines.copy().items() if _is_usable(line)}

    def get_errors(self) -> dict[str, str]:
        """Return, by port, why it is not in use."""
        return self._errors.copy()

    def _run_scan_loop(self) -> None:
        self._scan_ports()
        while not self._stopping.wait(_SCAN_INTERVAL_S):
            self._scan_ports()
        for line in self._lines.values():
            line.close()

    def _scan_ports(self) -> None:
        for name in list(self._lines):
            self._check_port(name)
        names = self._port_names or boards.list_attached_ports()
        self._rejected = {name for name in self._rejected if _is_port_present(name)}
        self._recognised = {name for name in self._recognised if _is_port_present(name)}
        for name in self._errors.keys() - names:
            del self._errors[name]
        for name in names:
            if name not in self._lines and name not in self._rejected:
                self._open_port(name)

    def _open_port(self, name: str) -> None:
        try:
            self._lines[name] = SerialLine(name)
        except OSError, ValueError:
            self._errors[name] = explain_open_failure(name)
        else:
            if name in self._recognised:
                self._errors[name] = _STALLED
            else:
                self._errors.pop(name, None)

    def _check_port(self, name: str) -> None:
        """Close a port that has timed out: to reopen it, or to reject it if it never answered."""
        line = self._lines[name]
        has_timed_out = line.silent_s >= HANDSHAKE_TIMEOUT_S
        if line.introduction:
            self._recognised.add(name)
            self._errors.pop(name, None)
        if line.introduction and line.introduction.version != VERSION:
            self._reject_port(name, _OTHER_FIRMWARE)
        elif has_timed_out and line.is_open and name not in self._recognised:
            self._reject_port(name, _NO_FIRMWARE)
        elif has_timed_out or not line.is_open:
            self._lines.pop(name).close()

    def _reject_port(self, name: str, reason: str) -> None:
        """Close the port first, so that `sonardeck flash` can open it, and then record `reason`."""
        self._lines.pop(name).close()
        self._rejected.add(name)
        self._errors[name] = reason


def _is_usable(line: SerialLine) -> bool:
    return bool(line.is_open and line.introduction and line.introduction.version == VERSION)


def _is_port_present(name: str) -> bool:
    """Return whether the port exists. Windows lists its ports, but has no files for them."""
    return Path(name).exists() or any(port.device == name for port in list_ports.comports())
