"""A fake Pico for real mpremote: a pty in front of MicroPython's unix port, on littlefs."""

import os
import pty
import select
import subprocess
import threading
import tty
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Self

from tools.emulator import volume

MICROPYTHON = Path(__file__).parents[2] / ".tools/micropython/bin/micropython"
GUEST = Path(__file__).with_name("guest.py")
RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n>"
BOOT_FINISHED = b"\0"  # printed by guest.py
PICO_MPY = 0x1306


class FakePico:
    """Its clock advances 1 ms for each byte from the host, so that no test has to wait."""

    def __init__(
        self,
        image: Path,
        files: Mapping[str, bytes] | tuple[()] = (),
        version: str = "1.30.0",
        mpy: int = PICO_MPY,
        board: str = "Raspberry Pi Pico with RP2040",
        blocks: int = 352,
        grounded: Iterable[int] = (),
        runs_main: bool = False,
        name: str = "micropython",
    ) -> None:
        """It runs main.py only with `runs_main`, and main.py must then suit the unix port."""
        self.i2c_transfers: list[bytes] = []
        self.image = image
        self.restarted = threading.Event()
        self.watchdog_resets = self.received_bytes = 0
        self.disconnect_at: int | bytes | None = None  # a count of bytes received, or a pattern
        self.corruption: tuple[bytes, bytes] | None = None  # (old, new), replaced once in the input
        self._identity = [name, version, str(mpy), board, "run" if runs_main else "pretend"]
        self._identity += [*map(str, grounded)]
        self._thread: threading.Thread | None = None
        self._watchdog_deadline: int | None = None
        self._is_raw = self._has_reset = False
        image.write_bytes(volume.pack(dict(files), blocks))

    def read_files(self) -> dict[str, bytes]:
        return volume.unpack(bytearray(self.image.read_bytes()))

    def plug_in(self) -> Self:
        self.unplug()
        self._master, self._slave = pty.openpty()
        tty.setraw(self._slave)
        self.port = os.ttyname(self._slave)
        self.received_bytes = 0
        self._plugged = True
        self._thread = threading.Thread(target=self._run_process_loop)
        self._thread.start()
        return self

    def unplug(self) -> None:
        if self._thread:
            self._plugged = False
            self._thread.join()
            self._thread = None

    def _run_process_loop(self) -> None:
        boot, self._watchdog_deadline = "hard", None
        while self._plugged:
            events, guest_end = os.pipe()
            arguments = [str(self.image), str(guest_end), boot, *self._identity]
            with subprocess.Popen(
                [MICROPYTHON, "-i", GUEST, *arguments],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                pass_fds=[guest_end],
            ) as guest:
                # A child process shares the host's lock on the port until it has started. So the
                # restart is reported only now, or the next command could find the port busy.
                if self._has_reset:
                    self._has_reset = False
                    self.restarted.set()
                if boot == "raw":
                    self._return_to_raw_prompt(guest)
                elif boot == "soft":
                    os.write(self._master, b"MPY: soft reboot\r\n")
                boot = self._relay_until_reset(guest, events)
                guest.kill()
            os.close(events)
            os.close(guest_end)
            if boot == "hard":
                self._watchdog_deadline = None
        os.close(self._master)
        os.close(self._slave)

    def _return_to_raw_prompt(self, guest: subprocess.Popen[bytes]) -> None:
        """Relay boot.py's output, and any Ctrl-C for it, until the guest is at its prompt."""
        assert guest.stdin
        assert guest.stdout
        os.write(self._master, b"MPY: soft reboot\r\n")
        deferred_input = b""
        while self._plugged:
            ready = select.select([guest.stdout.fileno(), self._master], [], [], 0.02)[0]
            if guest.stdout.fileno() in ready:
                if (output := guest.stdout.read(1)) in (BOOT_FINISHED, b""):
                    break
                os.write(self._master, output)
            elif ready:
                deferred_input += os.read(self._master, 4096)
                if b"\x03" in deferred_input:
                    guest.stdin.write(b"\x03")
                    deferred_input = deferred_input.rpartition(b"\x03")[2]
        guest.stdin.write(b"\x01")
        banner = b""
        while self._plugged and not banner.endswith(RAW_BANNER):
            banner += guest.stdout.read(1)
        os.write(self._master, RAW_BANNER)
        guest.stdin.write(deferred_input)

    def _relay_until_reset(self, guest: subprocess.Popen[bytes], events: int) -> str:
        """Copy bytes both ways until the board resets, and return which kind of reset."""
        assert guest.stdin
        assert guest.stdout
        while self._plugged:
            ready = select.select([events, guest.stdout.fileno(), self._master], [], [], 0.02)[0]
            if guest.stdout.fileno() in ready:
                if not (output := guest.stdout.read(4096)):
                    return "raw" if self._is_raw else "soft"  # Ctrl-D ends the unix port
                os.write(self._master, output)
            if events in ready:
                for event in os.read(events, 65536).split():
                    if event == b"reset":
                        self._has_reset = True
                        return "hard"
                    if event.startswith(b"i2c="):
                        self.i2c_transfers.append(bytes.fromhex(event[4:].decode()))
                    else:
                        self._watchdog_deadline = self.received_bytes + int(event)
            elif self._master in ready:
                guest.stdin.write(self._filter_input(os.read(self._master, 4096)))
                if self._watchdog_deadline and self.received_bytes > self._watchdog_deadline:
                    self.watchdog_resets += 1
                    return "hard"
        return "hard"

    def _filter_input(self, data: bytes) -> bytes:
        self.received_bytes += len(data)
        if b"\r\x01" in data or b"\r\x02" in data:
            self._is_raw = data.rfind(b"\r\x01") > data.rfind(b"\r\x02")
        trigger = self.disconnect_at
        if trigger and (
            trigger in data if isinstance(trigger, bytes) else self.received_bytes >= trigger
        ):
            self._plugged, self.disconnect_at = False, None
            return b""
        if self.corruption and self.corruption[0] in data:
            data, self.corruption = data.replace(*self.corruption, 1), None
        return data
