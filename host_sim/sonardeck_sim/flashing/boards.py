"""Finds the attached boards, and runs one job on all of them concurrently."""

import argparse
import io
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
lazy from concurrent.futures import ThreadPoolExecutor

from serial.tools import list_ports

from sonardeck_sim.errors import DONE, FAILED, CommandError
from sonardeck_sim.flashing import bootsel
from sonardeck_sim.flashing.pico import (
    BoardError,
    CircuitPythonError,
    Pico,
    connect,
    find_open_error,
)

MICROPYTHON_USB_ID = (0x2E8A, 0x0005)
CIRCUITPYTHON_USB_IDS: dict[tuple[int | None, int | None], bootsel.Model] = {
    (0x239A, 0x80F4): bootsel.PICO,
    (0x239A, 0x8120): bootsel.PICO,  # the Pico W
    (0x2E8A, 0x000B): bootsel.PICO_2,
    (0x239A, 0x8162): bootsel.PICO_2,  # the Pico 2 W
}


def add_ports_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ports", nargs="*", metavar="PORT", help="a serial port (default: every attached Pico)"
    )


def list_attached_ports() -> list[str]:
    ports = list_ports.comports()
    return sorted(port.device for port in ports if (port.vid, port.pid) == MICROPYTHON_USB_ID)


def find_circuitpython_boards() -> dict[str, bootsel.Model]:
    """The model of each attached Pico that runs CircuitPython, keyed by port."""
    return {
        port.device: model
        for port in list_ports.comports()
        if (model := CIRCUITPYTHON_USB_IDS.get((port.vid, port.pid)))
    }


def build_no_board_error() -> CommandError:
    if bootsel.find_drives():
        reason = "the Pico is in BOOTSEL mode: `sonardeck flash` sets it up"
    elif device := bootsel.find_unmounted_device():
        reason = f"the Pico's BOOTSEL drive is not mounted: try `udisksctl mount -b {device}`"
    else:
        reason = (
            "no Pico found: plug one in, with a USB cable that carries data. If it has run another "
            "project, that program or its boot.py may keep USB from starting: see "
            '"Boards that were used before" in docs/build/flashing.md'
        )
    return CommandError(reason, FAILED)


def run_on_boards(
    ports: list[str],
    job: Callable[[str, Pico], str],
    on_done: Callable[[], None] = lambda: None,
) -> int:
    """Run `job` on each board and print its result. A failure does not stop the other boards."""
    circuitpython_boards = find_circuitpython_boards()
    ports = list(dict.fromkeys(ports or [*list_attached_ports(), *circuitpython_boards]))
    if not ports:
        raise build_no_board_error()
    outcomes: dict[str, str | BoardError] = {}
    for port in ports:
        if port in circuitpython_boards:
            outcomes[port] = CircuitPythonError(circuitpython_boards[port])
        elif reason := find_open_error(port):
            outcomes[port] = BoardError(reason)

    def run_job(port: str) -> str | BoardError:
        try:
            with connect(port) as pico:
                return job(port, pico)
        except BoardError as error:
            return error

    if usable_ports := [port for port in ports if port not in outcomes]:
        # mpremote prints the raw bytes of an unexpected response.
        with redirect_stdout(io.StringIO()), ThreadPoolExecutor(len(usable_ports)) as pool:
            outcomes |= zip(usable_ports, pool.map(run_job, usable_ports))
        on_done()
    for port in ports:
        outcome = outcomes[port]
        print(f"{port}: {outcome}", file=sys.stdout if isinstance(outcome, str) else sys.stderr)
    return DONE if all(isinstance(outcome, str) for outcome in outcomes.values()) else FAILED
