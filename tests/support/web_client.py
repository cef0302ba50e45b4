"""HTTP and WebSocket clients for the web table, without a browser."""

import http.client
import json
import time

import pytest
from websockets.sync.client import connect

TIMEOUT_S = 40


def send_request(address, method, path, **headers):
    """Return the response, with its body as `text`."""
    connection = http.client.HTTPConnection(address.removeprefix("http://"))
    connection.request(method, path, headers=headers)
    with connection.getresponse() as response:
        response.text = response.read().decode()
    connection.close()
    return response


def get_status(address, method, path, **headers):
    return send_request(address, method, path, **headers).status


def request_as_host(server, method, path):
    """Send a request with the host's token, and return the response's JSON."""
    link = path + (
        f"{'&' if '?' in path else '?'}token={server.tokens['host']}" if server.tokens else ""
    )
    response = send_request(server.address, method, link, Origin=server.address)
    assert response.status == 200, response.text
    return json.loads(response.text)


def open_socket(address, path, origin, **options):
    url = address.replace("http", "ws") + path
    return connect(url, origin=origin, proxy=None, **options)


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT_S
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def is_saved(directory, order):
    """Return whether a game with `order` is resumable. Its record is written before its tail."""
    is_recorded = any(order in path.read_text() for path in directory.glob("*.game"))
    return is_recorded and any(directory.rglob("*.tail"))


class Page:
    """A fake browser page, which keeps the latest value of each key that its socket sends."""

    def __init__(self, server, path, holder="host", phone=None):
        cookie = {"Cookie": f"sonardeck-phone={phone}"} if phone else {}
        link = server.build_link(path, holder)
        self._connection = open_socket(
            server.address, link, server.address, additional_headers=cookie, max_queue=None
        )
        self.socket = self._connection.__enter__()
        self.state = {}
        self.messages = []

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.close()

    def close(self):
        self._connection.__exit__(None, None, None)

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def wait_until(self, condition):
        deadline = time.monotonic() + TIMEOUT_S
        while not condition(self.state):
            if time.monotonic() > deadline:
                summary = {
                    name: value
                    for name, value in self.state.items()
                    if name not in ("leds", "oled")
                }
                pytest.fail(f"The page still shows {summary}")
            self.messages.append(json.loads(self.socket.recv(TIMEOUT_S)))
            self.state.update(self.messages[-1])


class SeatPage(Page):
    def __init__(self, server, seat, phone=None):
        super().__init__(server, f"/ws/seat/{seat}", seat, phone)

    @property
    def text(self):
        return " ".join(" ".join(self.state.get("text", [])).split())

    def wait_for_text(self, expected):
        self.wait_until(lambda _shown: expected in self.text)

    def press(self, legend, until=""):
        """Press a key once the input lockout of a new screen is over, and wait for `until`.

        A tap on an unused LED comes first, so that the key cannot count as a second tap.
        """
        self.wait_until(lambda shown: shown.get("deaf") is False)
        self.send(touch=255)
        self.send(key=legend)
        self.wait_for_text(until)


def begin_game(*seats):
    """Start a game: all join and get ready, the first as Captain. Each Captain starts at H8."""
    for seat in seats:
        seat.wait_for_text("OK: join")
        seat.press("OK", until="LOBBY")
    for seat in seats:
        seat.press("OK", until="READY")
    seats[0].wait_for_text("ALL READY")
    seats[0].send(key="TORPEDO")
    for seat in seats:
        seat.wait_until(lambda _shown, seat=seat: seat.text.startswith(("CAPTAIN", "RADIO")))
        if seat.text.startswith("CAPTAIN"):
            seat.press("OK", until="CAPTAIN H8")
