"""The server with --lan: its address, its tokens and its limits. All of it on loopback."""

import json
import socket
from contextlib import ExitStack, suppress
from ipaddress import ip_address

import ifaddr
import pytest
import uvicorn
import zxingcpp
from PIL import Image, ImageOps
from websockets.exceptions import ConnectionClosed, InvalidStatus

from sonardeck_sim.cli import main
from sonardeck_sim.virtual.devices import MemoryStore
from sonardeck_sim.web.access import limits, qr_codes
from sonardeck_sim.web.access.network import list_private_addresses
from sonardeck_sim.web.access.tokens import Tokens
from sonardeck_sim.web.open_pages import MAX_PAGES, REPLACED
from sonardeck_sim.web.seats import SEATS
from tests.support.server import run_lan_server
from tests.support.web_client import get_status, open_socket

HOST_PAGES = (
    "/",
    "/join",
    "/table",
    "/api/summary",
    "/api/phones",
    "/api/code/blue-1",
    "/api/games",
    "/watch",
)
HOST_ACTIONS = (
    "/api/uboat",
    "/api/return/blue-1",
    "/api/radio-aid",
    "/api/clear",
    "/api/play",
    "/api/renew/blue-1",
    "/api/renew",
    "/api/free/blue-2",
    "/api/asking/blue-1/admit",
)


def open_seat_socket(lan_server, seat):
    return open_socket(
        lan_server.address, lan_server.build_link(f"/ws/seat/{seat}", seat), lan_server.address
    )


def wait_for_title(seat, title):
    for _ in range(100):
        if json.loads(seat.recv(30)).get("text", [""])[0].startswith(title):
            return
    pytest.fail(f"{title} never came")


def receive_close_frame(seat):
    """Return the server's close frame, or None if it drops the connection without one."""
    for _ in range(100):
        try:
            seat.recv(30)
        except ConnectionClosed as closed:
            return closed.rcvd
    pytest.fail("the socket stayed open")


def create_adapter(name, *addresses):
    return ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name) for address in addresses])


@pytest.fixture
def run_until_listening(monkeypatch, tmp_path):
    """A function that runs the command up to serving, and returns the addresses bound."""

    def run_command(*flags):
        names = []
        monkeypatch.setattr(
            uvicorn.Server,
            "run",
            lambda _, listeners: names.extend(listener.getsockname()[0] for listener in listeners),
        )
        main(["sim", "--port", "0", "--no-browser", "--records", str(tmp_path), *flags])
        return names

    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [create_adapter("lo", "127.0.0.1")])
    return run_command


def test_the_wifi_comes_before_containers_and_a_public_address_is_never_chosen():
    found = list_private_addresses(
        [
            create_adapter("lo", "127.0.0.1", ("::1", 0, 0)),
            create_adapter("docker0", "172.17.0.1"),
            create_adapter("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
            create_adapter("bridge100", "192.168.64.1"),  # macOS, for virtual machines
            create_adapter("eth0", "203.0.113.7", "169.254.3.4"),
            create_adapter("wlan0", "10.0.0.23", ("fe80::1", 0, 3)),
        ]
    )
    assert list(map(str, found)) == ["10.0.0.23", "192.168.56.1", "192.168.64.1", "172.17.0.1"]


def test_only_with_the_flag_does_it_listen_at_a_second_address(run_until_listening, capsys):
    assert run_until_listening() == ["127.0.0.1"]
    assert "token" not in capsys.readouterr().out
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("there is no second loopback address")
    assert run_until_listening("--lan", "--address", "::1") == ["127.0.0.1", "::1"]
    assert "blue-1    http://[::1]:" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--lan", "on no home network"),
        ("--address 127.0.0.1", "--address goes with --lan"),
        ("--lan --address kitchen", "one address of this computer"),
    ],
)
def test_an_invalid_address_is_reported(run_until_listening, capsys, flags, message):
    assert run_until_listening(*flags.split()) == []
    assert message in capsys.readouterr().err


def test_the_terminals_codes_scan_and_fit_eighty_columns():
    # This makes the longest link. Nothing listens there.
    tokens = Tokens(ip_address("127.100.100.100"), 54321, MemoryStore())
    lines = list(qr_codes.render_text(tokens))
    assert max(map(len, lines)) <= 80
    picture = Image.new("L", (80, 2 * len(lines)))
    for y, line in enumerate(lines):
        for x, block in enumerate(line):
            picture.putpixel((x, 2 * y), 255 * (block in "█▀"))
            picture.putpixel((x, 2 * y + 1), 255 * (block in "█▄"))
    found = zxingcpp.read_barcodes(ImageOps.scale(picture, 6, Image.Resampling.NEAREST))
    assert {code.text for code in found} == set(map(tokens.get_link, SEATS))


def test_tokens_are_long_and_independent_of_the_seed(lan_server, tmp_path):
    with run_lan_server(tmp_path / "other") as second_server:
        tokens = {*lan_server.tokens.values(), *second_server.tokens.values()}
        assert (
            get_status(second_server.address, "GET", lan_server.build_link("/join", "host")) == 403
        )
    assert len(tokens) == 20
    assert min(map(len, tokens)) >= 22


def test_a_seats_token_opens_that_seat_and_the_hosts_opens_all(lan_server):
    address, link = lan_server.address, lan_server.build_link
    assert get_status(address, "GET", link("/seat/blue-1", "blue-1")) == 200
    for path in (*HOST_PAGES, "/seat/yellow-1"):
        assert get_status(address, "GET", link(path, "host")) == 200
        for refused in (path, link(path, "blue-1"), path + "?token=", path + "?token=%C3%A9"):
            assert get_status(address, "GET", refused) == 403
    for path in HOST_ACTIONS:
        assert get_status(address, "POST", link(path, "blue-1"), Origin=address) == 403
    assert get_status(address, "GET", link("/", "host"), Host="table.example") == 403

    for path in ("/ws/table", "/ws/seat/yellow-1", "/ws/watch"):
        with open_socket(address, link(path, "host"), address) as opened:
            assert opened.recv(30)
        for refused in (path, link(path, "blue-1")):
            with pytest.raises(InvalidStatus, match="403"), open_socket(address, refused, address):
                pass


def test_oversized_and_flooding_messages_close_their_own_socket_and_no_other(lan_server):
    with open_seat_socket(lan_server, "blue-1") as other_socket:
        with open_seat_socket(lan_server, "yellow-1") as seat:
            seat.send(json.dumps({"key": "OK", "padding": " " * limits.MAX_MESSAGE_BYTES}))
            assert receive_close_frame(seat).code == 1009
        with open_seat_socket(lan_server, "yellow-2") as seat:
            with suppress(ConnectionClosed):
                for _ in range(5 * limits.MESSAGE_BURST_LIMIT):
                    seat.send('{"key": "N"}')
            assert receive_close_frame(seat).reason == "too many messages"
        with open_seat_socket(lan_server, "yellow-3") as seat:
            with suppress(ConnectionClosed):
                for number in range(limits.BYTE_BURST_LIMIT):
                    seat.ping(f"{number:100}")
            assert receive_close_frame(seat) is None
        other_socket.send('{"key": "OK"}')
        wait_for_title(other_socket, "LOBBY")


def test_the_oldest_page_of_a_seat_is_evicted_for_the_newest(lan_server):
    with ExitStack() as stack:
        pages = [
            stack.enter_context(open_seat_socket(lan_server, "blue-1"))
            for _ in range(MAX_PAGES + 1)
        ]
        assert receive_close_frame(pages[0]).code == REPLACED
        pages[-1].send('{"key": "OK"}')
        wait_for_title(pages[1], "LOBBY")


def test_a_rate_limit_refills_at_its_rate_and_no_higher_than_its_burst():
    times = iter([0, 0, 0, 0.5, 0.5, 100, 100])
    rate_limit = limits.RateLimit(10, 20, lambda: next(times))
    results = [rate_limit.try_consume(amount) for amount in (20, 1, 5, 1, 21, 20)]
    assert results == [True, False, True, False, False, True]
