"""Runs Caddy on loopback as an HTTPS reverse proxy, with a throwaway certificate."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest

from tests.support.web_client import wait_until

HOST_NAME = "table.localhost"  # Chromium resolves *.localhost to loopback, without DNS.

# `reverse_proxy` is the manual's recipe. The rest keeps Caddy on loopback, and off the network.
_CADDYFILE = """
{{
    admin off
    auto_https off
    servers {{
        protocols h1 h2
    }}
}}
https://:{port} {{
    bind 127.0.0.1
    tls certificate.pem key.pem
    reverse_proxy {upstream}
}}
"""


def require_proxy_tools():
    missing = [name for name in ("caddy", "openssl") if not shutil.which(name)]
    if missing:
        fail_or_skip = pytest.fail if os.environ.get("SONARDECK_REQUIRE_PROXY") else pytest.skip
        fail_or_skip(f"no {' or '.join(missing)} on PATH, so the reverse proxy test did not run")


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def run_proxy(directory, port, upstream):
    """Serve the address `upstream` by HTTPS at `port`. All of Caddy's files are in `directory`."""
    directory.mkdir()
    request = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
        f" -keyout key.pem -out certificate.pem -subj /CN={HOST_NAME}"
        f" -addext subjectAltName=DNS:{HOST_NAME}"
    )
    subprocess.run(request.split(), cwd=directory, check=True, capture_output=True)
    (directory / "Caddyfile").write_text(_CADDYFILE.format(port=port, upstream=upstream))
    log_path = directory / "caddy.log"
    with (
        log_path.open("w") as log,
        subprocess.Popen(
            [shutil.which("caddy"), "run", "--config", "Caddyfile"],
            cwd=directory,
            env={"HOME": str(directory)},
            stderr=log,
        ) as process,
    ):
        try:
            wait_until(lambda: process.poll() is not None or "serving" in log_path.read_text())
            assert process.poll() is None, log_path.read_text()
            yield
        finally:
            process.kill()
