"""A board on USB, controlled through mpremote's raw REPL."""

import errno
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any
lazy from base64 import b64decode, b64encode

import serial
lazy from mpremote.transport import TransportError, TransportExecError  # type: ignore[import-untyped]
lazy from mpremote.transport_serial import SerialTransport  # type: ignore[import-untyped]

from sonardeck_sim.flashing import bootsel
from sonardeck_sim.flashing.releases import (
    OLDEST_RELEASE,
    Release,
    choose_replacement,
    format_release,
)

TIMEOUT_S = 3  # for any one read or write
EXCHANGE_TIMEOUT_S = 12  # for a whole request and its response, however much the board prints
BOOT_TIMEOUT_S = 3  # for a soft reset, which runs boot.py
RECONNECT_TIMEOUT_S = 20  # for the watchdog to restart a board that has hung
CHUNK_BYTES = 1536

_PROMPT, _SOFT_RESET = b">>> ", b"\x04"
_INTERRUPT, _RAW_BANNER = b"\x03", b"raw REPL; CTRL-B to exit\r\n>"
_BANNER_PREFIXES = ("MPY: ", "MicroPython ", 'Type "help()"', "Use Ctrl-D")

MPY_FORMAT = 0x306  # version 6.3, which is what mpy-cross writes
ARM_ARCHITECTURES = range(4, 9)

# The game's watchdog cannot be stopped, so each of these feeds it. Starting one on a board that
# had none does no harm, and restarts the game if this computer disconnects.
# The filesystem is left out of sys.path, as a leftover /hashlib.py would shadow the built-in one.
HELPERS = """
import gc, sys
search_path = sys.path[:]
sys.path[:] = [".frozen"]
for name in ("binascii", "hashlib", "machine", "os", "time"):
    if hasattr(sys.modules.get(name), "__file__"):
        del sys.modules[name]
import binascii, hashlib, machine, os, time
sys.path[:] = search_path
watchdog = machine.WDT(timeout=8000)

def walk(directory):
    watchdog.feed()
    try:
        entries = list(os.ilistdir(directory or "/"))
    except OSError:
        return []
    found = []
    for entry in entries:
        path = directory + "/" + entry[0]
        found += walk(path) if entry[1] == 0x4000 else [(path, entry[3])]
    return found

def digest(path):
    watchdog.feed()
    sha = hashlib.sha256()
    try:
        with open(path, "rb") as file:
            while block := file.read(512):
                sha.update(block)
    except OSError:
        return None
    return sha.digest()

def prune(directory):
    watchdog.feed()
    try:
        for entry in list(os.ilistdir(directory)):
            if entry[1] == 0x4000:
                prune(directory + "/" + entry[0])
        os.rmdir(directory)
    except OSError:
        pass

def make_parents(path):
    parts = path.split("/")
    for depth in range(2, len(parts)):
        try:
            os.mkdir("/".join(parts[:depth]))
        except OSError as error:
            if error.errno != 17:  # EEXIST
                raise
    return path
"""


class BoardError(Exception):
    """A failure of one board, with a message for the user."""


class FlashFullError(BoardError):
    def __init__(self, missing_blocks: int = 0) -> None:
        """`missing_blocks` is 0 if the shortfall is unknown."""
        super().__init__("the board's flash is full: delete some files with `mpremote rm`")
        self.missing_blocks = missing_blocks


class BootScriptError(BoardError):
    def __init__(self) -> None:
        super().__init__(
            f"/boot.py does not return within {BOOT_TIMEOUT_S} s: `sonardeck flash` renames it"
        )


class CircuitPythonError(BoardError):
    def __init__(self, model: bootsel.Model) -> None:
        super().__init__(
            "this board runs CircuitPython, and Sonardeck needs MicroPython. Copy any files that "
            "you need from its CIRCUITPY drive, as they will be erased. "
            f"Then {advise_install(model)}"
        )


def advise_install(model: bootsel.Model, installed: Release | None = None) -> str:
    """How to install a verified release in place of `installed`."""
    return (
        f"get MicroPython {format_release(choose_replacement(installed))} from {model.download}, "
        "hold BOOTSEL while you plug the board in, and run `sonardeck flash --uf2 FILE`"
    )


class _TimedPort:
    """A serial port with a deadline. mpremote's timeouts measure only idle time."""

    def __init__(self, port: serial.Serial) -> None:
        self._port = port
        self.begin_exchange()

    def begin_exchange(self, timeout_s: float | None = None) -> None:
        self._deadline = time.monotonic() + (timeout_s or EXCHANGE_TIMEOUT_S)

    def read(self, size: int) -> bytes:
        if time.monotonic() > self._deadline:
            raise TimeoutError
        return self._port.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._port, name)


@dataclass(frozen=True)
class Interpreter:
    platform: str
    version: Release
    machine: str
    mpy: int  # sys.implementation._mpy: the bytecode's version and the processor

    def __str__(self) -> str:
        return f"MicroPython {format_release(self.version)} on {self.machine}"

    @property
    def is_rp2040(self) -> bool:
        return "RP2040" in self.machine

    @property
    def model(self) -> bootsel.Model:
        return bootsel.PICO if "rp2040" in self.machine.lower() else bootsel.PICO_2

    @property
    def is_for_pico_w(self) -> bool:
        """That image sets heap aside for its radio, whichever board it runs on."""
        return "Pico W" in self.machine

    def get_incompatibility(self) -> str | None:
        """Return the reason why the firmware cannot run on this interpreter, or None."""
        if self.version < OLDEST_RELEASE:
            return f"{self} is too old: Sonardeck needs {format_release(OLDEST_RELEASE)} or newer"
        if self.mpy & 0x3FF != MPY_FORMAT:
            return f"{self} cannot load this bytecode, which has .mpy version 6.3"
        if self.mpy >> 10 & 0xF not in ARM_ARCHITECTURES:
            return f"{self} is the RISC-V build: Sonardeck needs the Arm one"
        return None


class Pico:
    def __init__(self, port: str) -> None:
        """Opens the port, and stops the board's program."""
        self._port = port
        self._open_transport()
        try:
            self.interpreter = self._identify_interpreter()
        except BaseException:
            self.close()
            raise

    def _open_transport(self) -> None:
        try:
            self._transport = SerialTransport(self._port, timeout=TIMEOUT_S)
        except TransportError, ValueError:
            raise BoardError(explain_open_failure(self._port)) from None
        self._transport.serial.write_timeout = TIMEOUT_S
        self._transport.serial = _TimedPort(self._transport.serial)

    def _begin_exchange(self, timeout_s: float | None = None) -> SerialTransport:
        self._transport.serial.begin_exchange(timeout_s)
        return self._transport

    def _identify_interpreter(self) -> Interpreter:
        self._begin_exchange().enter_raw_repl(soft_reset=False, timeout_overall=TIMEOUT_S)
        self._begin_exchange().exec("import sys; about = sys.implementation")
        interpreter = Interpreter(
            *self._begin_exchange().eval(
                "(sys.platform, about.version[:3], getattr(about, '_machine', sys.platform),"
                " getattr(about, '_mpy', 0))"
            )
        )
        if interpreter.platform != "rp2":
            name = self._begin_exchange().eval("about.name")
            self._transport.exit_raw_repl()
            if name == "circuitpython":
                raise CircuitPythonError(interpreter.model)
            raise BoardError(f"this is not a Pico but {interpreter}")
        self._begin_exchange().exec(HELPERS)
        self._unique_id = self.evaluate_expression("machine.unique_id()")
        return interpreter

    def _interrupt_program(self) -> None:
        self._begin_exchange().enter_raw_repl(soft_reset=False, timeout_overall=TIMEOUT_S)
        self._begin_exchange().exec(HELPERS)

    def execute_statement(self, statement: str) -> None:
        """Raises BoardError if `statement` raises on the board."""
        with _translate_board_exceptions():
            self._begin_exchange().exec(f"watchdog.feed()\n{statement}")

    def evaluate_expression(self, expression: str) -> Any:
        with _translate_board_exceptions():
            return self._begin_exchange().eval(f"watchdog.feed() or ({expression})")

    def soft_reset(self) -> None:
        """Soft-reset the board, to stop whatever was running, its timers included.

        Raises BootScriptError, with the board at its prompt, if boot.py blocks the reset.
        """
        self.execute_statement("pass")  # feeds the watchdog
        try:
            # The timeout must expire before the watchdog, even if boot.py keeps printing.
            self._begin_exchange(BOOT_TIMEOUT_S).enter_raw_repl(
                True, timeout_overall=BOOT_TIMEOUT_S
            )
        except TransportError, TimeoutError:
            # The reset ends with a banner once boot.py is interrupted. It must be consumed here.
            self._begin_exchange().serial.write(_INTERRUPT)
            self._transport.read_until(1, _RAW_BANNER, timeout=TIMEOUT_S)
            self._interrupt_program()
            if "boot.py" in self.evaluate_expression("os.listdir('/')"):
                raise BootScriptError from None
            raise
        self._begin_exchange().exec(HELPERS)

    def try_execute(self, statement: str) -> str | None:
        """Execute a `statement` that may hang or crash the board.
        Return the error message, if any.
        """
        self.soft_reset()
        try:
            self._begin_exchange().exec(statement)
        except TransportExecError as error:
            return _get_last_line(error.error_output)
        except TransportError, OSError:
            self._reconnect()
            return "it stopped the board"
        return None

    def run_main(self, final_prefixes: tuple[str, ...]) -> str:
        """Run /main.py as at power on, until it prints a line with one of `final_prefixes`.

        Return that line or, if there is none, the last line printed.
        """
        self.execute_statement("pass")  # feeds the watchdog
        transport = self._begin_exchange()
        transport.exit_raw_repl()
        transport.read_until(1, _PROMPT, timeout=TIMEOUT_S)
        transport.serial.write(_SOFT_RESET)
        last_line = ""
        try:
            while not last_line.startswith(final_prefixes):
                output = transport.read_until(1, (b"\n", _PROMPT), timeout=EXCHANGE_TIMEOUT_S)
                line = output.decode(errors="replace").strip()
                if not output.endswith(b"\n"):
                    break  # the program has ended, or the read timed out
                if line and not line.startswith(_BANNER_PREFIXES):
                    last_line = line
            self._interrupt_program()
        except TransportError, OSError:
            self._reconnect()
        return last_line

    def _reconnect(self) -> None:
        """Wait for the watchdog to restart the board, and for its port to come back."""
        deadline = time.monotonic() + RECONNECT_TIMEOUT_S
        while time.monotonic() < deadline:
            self.close()
            with suppress(BoardError, TransportError, OSError):
                self._open_transport()
                self._interrupt_program()
                if self.evaluate_expression("machine.unique_id()") == self._unique_id:
                    return
                self.restart()  # another board has taken the port's name
            time.sleep(0.5)
        raise TimeoutError

    def list_files(self, directory: str) -> list[str]:
        return sorted(self.get_file_sizes(directory))

    def get_file_sizes(self, directory: str) -> dict[str, int]:
        """The size of every file under `directory`, keyed by path. The root is ""."""
        return dict(self.evaluate_expression(f"walk({directory!r})"))

    def count_free_blocks(self) -> int:
        block_count, free_blocks = self.evaluate_expression("os.statvfs('/')[2:4]")
        # littlefs counts some blocks twice, so on a nearly full flash the figure wraps round.
        return int(free_blocks) if free_blocks <= block_count else 0

    def rename(self, path: str, new_path: str) -> None:
        self.execute_statement(f"os.rename({path!r}, make_parents({new_path!r}))")

    def compute_digests(self, paths: list[str]) -> dict[str, bytes | None]:
        """Return each file's SHA-256, or None if it is missing."""
        digests: dict[str, bytes | None] = {}
        for start in range(0, len(paths), 16):
            batch = paths[start : start + 16]
            digests |= zip(batch, self.evaluate_expression(f"[digest(path) for path in {batch!r}]"))
        return digests

    def read(self, path: str) -> bytes:
        self.execute_statement(f"file = open({path!r}, 'rb')")
        content = b""
        while chunk := b64decode(
            self.evaluate_expression(f"binascii.b2a_base64(file.read({CHUNK_BYTES}))")
        ):
            content += chunk
        self.execute_statement("file.close()")
        return content

    def write(self, path: str, content: bytes, on_sent: Callable[[int], None]) -> None:
        # Each exchange costs more than its bytes do, so a small file takes only one.
        script = f"file = open(make_parents({path!r}), 'wb')\n"
        for start in range(0, len(content) or 1, CHUNK_BYTES):
            chunk = content[start : start + CHUNK_BYTES]
            script += f"file.write(binascii.a2b_base64({b64encode(chunk)!r}))\n"
            self.execute_statement(
                script if start + CHUNK_BYTES < len(content) else script + "file.close()"
            )
            on_sent(len(chunk))
            script = ""

    def restart(self) -> None:
        # The pause lets the acknowledgement be sent before USB disconnects.
        self._begin_exchange().exec_raw_no_follow("time.sleep_ms(100); machine.reset()")

    def close(self) -> None:
        with suppress(OSError):
            self._transport.serial.close()


@contextmanager
def connect(port: str) -> Iterator[Pico]:
    """Stop the board's program, and restart the board afterwards, whatever happens."""
    pico = None
    try:
        with _translate_board_exceptions():
            pico = Pico(port)
            yield pico
    except TransportError, OSError:
        raise BoardError(
            "the board stopped answering: check the cable and run this again"
            if pico
            else "no answer from MicroPython: hold any key while you plug the board in"
        ) from None
    finally:
        if pico:
            with suppress(TransportError, OSError):
                pico.restart()
            pico.close()


def explain_open_failure(port: str) -> str:
    """mpremote does not report the cause, so open `port` again and inspect the error."""
    return find_open_error(port) or "the port was busy for a moment: run this again"


def find_open_error(port: str) -> str | None:
    """Why `port` cannot be opened, or None if it can."""
    try:
        serial.Serial(port, exclusive=True).close()
    except (OSError, ValueError) as error:
        cause = getattr(error, "errno", None)
        if cause == errno.ENOENT or "FileNotFoundError" in str(error):
            return "no such port"
        if cause == errno.EACCES:
            return (
                "no permission to use the port: join its group (on Debian, "
                "`sudo usermod -aG dialout $USER`) and log in again"
            )
        # Windows lets one program at a time open a port, and denies access to the next.
        if cause in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
            return "the port is busy: close the program that has it, such as Thonny or mpremote"
        return f"cannot open it as a serial port: {os.strerror(cause) if cause else error}"
    return None


def _get_last_line(traceback: str) -> str:
    return traceback.strip().rpartition("\n")[2]


def is_flash_full(message: str) -> bool:
    """Whether a board's exception message is ENOSPC, which MicroPython prints as a number."""
    return "ENOSPC" in message or message == f"OSError: {errno.ENOSPC}"


@contextmanager
def _translate_board_exceptions() -> Iterator[None]:
    try:
        yield
    except TransportExecError as error:
        message = _get_last_line(error.error_output)
        if is_flash_full(message):
            raise FlashFullError from None
        raise BoardError(f"the board reports {message}") from None
