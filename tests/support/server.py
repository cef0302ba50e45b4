"""Runs `sonardeck sim` as a user would, on a free loopback port."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.support.web_client import get_status

SONARDECK = Path(sys.executable).with_name("sonardeck")
LAN = ("--lan", "--address", "127.0.0.1")  # Loopback substitutes for the LAN.


class Server:
    def __init__(self, records, *flags, command=(SONARDECK,), pace="real-time"):
        """With no pace, the lobby opens as it does for a user."""
        records.mkdir(exist_ok=True)
        flags = ["--port", "0", "--no-browser", "--seed", "1", "--records", records, *flags]
        flags += ["--pace", pace] if pace else []
        self.process = subprocess.Popen(
            [*command, "sim", *flags],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            cwd=records,
            # A shell ignores SIGINT for what it runs in the background, and children inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        line_count = 11 if "--lan" in flags or "--public-url" in flags else 1
        output = "".join(self.process.stdout.readline() for _ in range(line_count))
        assert output, self.process.stderr.read()
        self.address = re.search(r"http://127\.0\.0\.1:\d+", output)[0]
        matches = re.findall(r"/([\w-]+)\?token=(\S+)", output)
        self.tokens = {"host" if page == "join" else page: token for page, token in matches}
        assert get_status(self.address, "GET", "/api/face") == 200  # Now it is serving.

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        if self.process.returncode is None:
            self.stop(signal.SIGKILL)

    def build_link(self, path, holder):
        return f"{path}?token={self.tokens[holder]}" if self.tokens else path

    def stop(self, signal_number=signal.SIGINT):
        """Send the signal, and return the exit status and standard error."""
        self.process.send_signal(signal_number)
        _, errors = self.process.communicate(timeout=60)
        return self.process.returncode, errors


@contextmanager
def run_server(records, *flags, command=SONARDECK):
    """Yield a server, which must then stop cleanly on SIGINT."""
    with Server(records, *flags, command=[command]) as server:
        yield server
        assert server.stop() == (0, "")


@contextmanager
def serve_table(records, command=SONARDECK):
    """Yield the table's address."""
    with run_server(records, command=command) as server:
        yield server.address


def run_lan_server(records, command=SONARDECK):
    return run_server(records, *LAN, command=command)
