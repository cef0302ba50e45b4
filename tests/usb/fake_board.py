"""A fake board: on_unix_port.py behind a pseudo-terminal that can be unplugged."""

import os
import pty
import select
import subprocess
import threading
import tty
from contextlib import suppress
from pathlib import Path

from sonardeck.keys import LEGENDS

ROOT = Path(__file__).parents[2]
MICROPYTHON = ROOT / ".tools/micropython/bin/micropython"
RESTART_EXIT_STATUS = 75


class FakeBoard:
    """It has its own power supply, so it keeps running while it is unplugged."""

    def __init__(self, role, directory):
        self.port = directory / f"{role}-port"
        self.flash = directory / f"{role}-flash"
        self.text = ""
        self.failure = ""
        self._role = role
        self._recent_output = b""
        self._terminal = None
        self._is_plugged = False
        self._is_on = True
        self._keys_end, self._keys = os.pipe()
        self._text, self._text_end = os.pipe()
        self._thread = threading.Thread(target=self._run_process_loop)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_error):
        self._is_on = False
        self._thread.join()
        for descriptor in (self._keys_end, self._keys, self._text, self._text_end):
            os.close(descriptor)
        assert not self.failure, self.failure

    def plug_in(self):
        self._is_plugged = True

    def unplug(self):
        self._is_plugged = False

    def press(self, legend):
        os.write(self._keys, bytes((LEGENDS.index(legend),)))

    def _run_process_loop(self):
        descriptors = [self._keys_end, self._text_end]
        script = Path(__file__).with_name("on_unix_port.py")
        command = [MICROPYTHON, script, self._role, self.flash, *map(str, descriptors)]
        search_path = {"MICROPYPATH": f"{ROOT / 'firmware'}:{ROOT / 'host_sim'}:{ROOT}"}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        while self._is_on and not self.failure:
            with subprocess.Popen(
                command, bufsize=0, pass_fds=descriptors, env=search_path, **pipes
            ) as board:
                while self._is_on and board.poll() is None:
                    self._update_terminal()
                    self._relay_io(board)
                if board.poll() not in (None, RESTART_EXIT_STATUS):
                    self.failure = f"The board stopped: {self._recent_output + board.stdout.read()}"
                board.kill()
        self._is_plugged = False
        self._update_terminal()

    def _update_terminal(self):
        if self._is_plugged and not self._terminal:
            self._terminal, self._slave = pty.openpty()
            tty.setraw(self._slave)
            os.set_blocking(self._terminal, False)
            self.port.symlink_to(os.ttyname(self._slave))
        elif self._terminal and not self._is_plugged:
            self.port.unlink()
            os.close(self._terminal)
            os.close(self._slave)
            self._terminal = None

    def _relay_io(self, board):
        sources = [board.stdout, self._text, *filter(None, [self._terminal])]
        ready = select.select(sources, [], [], 0.02)[0]
        with suppress(BrokenPipeError, BlockingIOError):
            if self._text in ready:
                self.text = " ".join(os.read(self._text, 65536).decode().splitlines()[-1].split())
            if self._terminal in ready:
                board.stdin.write(os.read(self._terminal, 4096))
            if board.stdout in ready:
                output = board.stdout.read(4096)
                self._recent_output = (self._recent_output + output)[-1000:]
                if self._terminal:
                    os.write(self._terminal, output)
