"""The cases for `sonardeck sim`: its start, and its time to serve each page for the first time."""

import re
import time
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urljoin

from tools.benchmarks.timing.inputs import ORDER_COUNT, RECORD_COUNT, Inputs
from tools.benchmarks.timing.processes import (
    COUNT_WORKERS,
    Case,
    Timing,
    read_cpu_s,
    start_command,
)

_RECORDS = f"{RECORD_COUNT} records"
# By page: its usual input, and what its scripts request when it opens.
_PAGES = {
    "/": (_RECORDS, "/api/summary", "/api/games"),
    "/seat/blue-1": (_RECORDS, "/api/face"),
    "/table": (_RECORDS, "/api/face", "/api/summary", "/api/records"),
    "/watch": (_RECORDS,),
    "/join": (_RECORDS, "/api/phones"),
    "/standings": (_RECORDS, "/api/standings"),
    "/debrief/long": (f"{ORDER_COUNT} orders",),
}
_LINK = re.compile(r"(?P<address>127\.0\.0\.1:\d+)(?P<query>)")
_LAN_LINK = re.compile(r"(?P<address>127\.0\.0\.1:\d+)/join(?P<query>\?token=\S+)")
_ASSET = re.compile(r'(?:src=|href=|from |import )"([./][\w./-]+\.(?:js|css))"')


def _time_server(inputs: Inputs, paths: tuple[str, ...] = ()) -> Timing:
    """Time the requests for `paths` or, with none, the start until the first response."""
    records = str(Path(inputs.record).parent) if "/debrief/long" in paths else inputs.club
    arguments = ["sim", "--port", "0", "--no-browser", "--records", records]
    if "/join" in paths:  # which exists only with --lan
        arguments += ["--lan", "--address", "127.0.0.1"]
    cpu_before_s, started_s = 0.0, time.monotonic()
    with start_command(inputs, arguments, COUNT_WORKERS) as server:
        try:
            assert server.stdout
            links = map(_LAN_LINK.search if "--lan" in arguments else _LINK.search, server.stdout)
            if not (link := next(filter(None, links), None)):
                raise RuntimeError(f"sonardeck {arguments} printed no address")
            _fetch_with_assets(link, ["/api/face"])
            if paths:
                cpu_before_s, started_s = read_cpu_s(server.pid), time.monotonic()
                _fetch_with_assets(link, list(paths))
            return Timing(read_cpu_s(server.pid) - cpu_before_s, time.monotonic() - started_s)
        finally:
            server.terminate()


def _fetch_with_assets(link: re.Match[str], paths: list[str]) -> None:
    connection = HTTPConnection(link["address"])
    for path in paths:
        connection.request("GET", path + link["query"])
        response = connection.getresponse()
        body = response.read().decode()
        if response.status != 200:
            raise RuntimeError(f"GET {path} returned {response.status}: {body}")
        assets = {urljoin(path, reference) for reference in _ASSET.findall(body)}
        paths.extend(sorted(assets.difference(paths)))
    connection.close()


CASES = [
    Case("sim, until it serves", _RECORDS, _time_server),
    *(
        Case(f"page {path}", usual_input, partial(_time_server, paths=(path, *requests)))
        for path, (usual_input, *requests) in _PAGES.items()
    ),
]
