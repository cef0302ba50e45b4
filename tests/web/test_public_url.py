"""The server with --public-url: its guard, and a game through a real proxy. All on loopback."""

import re

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus

from sonardeck_sim.cli import main
from sonardeck_sim.web.access.public_url import parse_public_url
from tests.support.browser import create_context
from tests.support.server import run_server
from tests.support.web_client import get_status, open_socket, request_as_host, send_request
from tests.support.web_pages import begin_game, expect_oled_text, press_key
from tests.web.proxy import HOST_NAME, find_free_port, require_proxy_tools, run_proxy
from tests.web.relay import Relay

PUBLIC_URL = f"https://{HOST_NAME}"
ROUND_TRIP_S = 0.15
DEVICE = {"viewport": {"width": 390, "height": 664}, "ignore_https_errors": True}
PAGES = ("/", "/join", "/table", "/watch", "/seat/blue-1", "/debrief", "/static/table.html")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with run_server(tmp_path_factory.mktemp("records"), "--public-url", PUBLIC_URL) as server:
        yield server


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("https://Sonar.Example.org/", "https://sonar.example.org"),
        (" HTTPS://sonar.example.org:443 ", "https://sonar.example.org"),
        ("https://sonar.example.org:8443", "https://sonar.example.org:8443"),
        ("https://mär.example", "https://xn--mr-via.example"),
        ("https://[::1]:8443", "https://[::1]:8443"),
    ],
)
def test_the_origin_is_normalized_as_a_browser_sends_it(text, expected):
    assert parse_public_url(text).origin == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("http://sonar.example.org", "must begin with https://"),
        ("sonar.example.org", "must begin with https://"),
        ("", "must begin with https://"),
        ("https://sonar.example.org/table", "cannot have a path"),
        ("https://", "needs one host"),
        ("https://user@sonar.example.org", "needs one host"),
        ("https://sonar.example.org:port", "is not a URL"),
    ],
)
def test_an_unusable_url_is_refused_with_its_cause(tmp_path, capsys, text, reason):
    assert main(["sim", "--public-url", text, "--records", str(tmp_path)]) == 2
    assert reason in capsys.readouterr().err


@pytest.mark.parametrize(
    "headers", [{}, {"Host": HOST_NAME}, {"Host": "localhost", "X-Forwarded-For": "127.0.0.1"}]
)
def test_a_request_from_loopback_needs_a_token(server, headers):
    for path in (*PAGES, "/api/summary", "/api/phones", "/api/games"):
        assert get_status(server.address, "GET", path, **headers) == 403, path
    assert get_status(server.address, "POST", "/api/clear", Origin=PUBLIC_URL, **headers) == 403
    assert get_status(server.address, "GET", server.build_link("/", "blue-1"), **headers) == 403
    assert get_status(server.address, "GET", server.build_link("/", "host"), **headers) == 200


def test_a_socket_needs_a_token(server):
    with pytest.raises(InvalidStatus), open_socket(server.address, "/ws/table", PUBLIC_URL):
        pass


@pytest.mark.parametrize(
    ("host", "origin", "expected"),
    [
        (HOST_NAME, PUBLIC_URL, 200),
        ("127.0.0.1", PUBLIC_URL, 200),  # from a proxy that rewrites the Host header
        (HOST_NAME, f"http://{HOST_NAME}", 403),
        (HOST_NAME, f"{PUBLIC_URL}:8443", 403),
        (HOST_NAME, "https://other.localhost", 403),
        ("other.localhost", PUBLIC_URL, 403),
        ("other.localhost", "http://other.localhost", 403),
    ],
)
def test_the_host_and_the_origin_are_checked(server, host, origin, expected):
    link = server.build_link("/api/clear", "host")
    assert get_status(server.address, "POST", link, Host=host, Origin=origin) == expected


def test_the_links_use_the_public_url(server):
    summary = request_as_host(server, "GET", "/api/phones")
    assert summary["phones"]["blue-1"]["link"].startswith(f"{PUBLIC_URL}/seat/blue-1?token=")
    assert summary["watch"].startswith(f"{PUBLIC_URL}/watch?token=")


def test_cookies_are_secure_behind_the_proxy(server):
    link = server.build_link("/join", "host")
    proxied = send_request(server.address, "GET", link, Host=HOST_NAME)
    assert proxied.headers["Set-Cookie"].endswith("; Secure")
    assert "Secure" not in send_request(server.address, "GET", link).headers["Set-Cookie"]


@pytest.fixture
def proxied_server(tmp_path):
    """A server behind Caddy, behind a delaying relay. Its `public_url` is the relay's."""
    require_proxy_tools()
    proxy_port = find_free_port()
    relay = Relay(f"https://127.0.0.1:{proxy_port}", delay_s=ROUND_TRIP_S / 2)
    public_url = f"{PUBLIC_URL}:{relay.address.rpartition(':')[2]}"
    with (
        run_server(tmp_path / "records", "--public-url", public_url) as server,
        run_proxy(tmp_path / "proxy", proxy_port, server.address),
    ):
        server.public_url = public_url
        yield server
    relay.close()


def test_a_whole_game_is_played_through_a_real_proxy_with_delay(browser, proxied_server):
    links = request_as_host(proxied_server, "GET", "/api/phones")["phones"]
    socket_urls = []
    with (
        create_context(browser, **DEVICE) as blue_device,
        create_context(browser, **DEVICE) as yellow_device,
    ):
        blue, yellow = blue_device.new_page(), yellow_device.new_page()
        blue.on("websocket", lambda socket: socket_urls.append(socket.url))
        assert blue.goto(f"{proxied_server.public_url}/table").status == 403
        blue.goto(links["blue-1"]["link"], wait_until="commit")
        yellow.goto(links["yellow-1"]["link"], wait_until="commit")
        begin_game(blue, yellow)
        press_key(blue, "N", until="Charge a gauge")
        expect_oled_text(yellow, "Enemy: North")
        press_key(blue, "TORPEDO", until="ENGINEER")
        press_key(blue, "OK", until="CAPTAIN H7")
        press_key(yellow, "MENU", until="MENU")
        yellow.locator('[data-row="concede"]').click()
        expect_oled_text(yellow, "CONCEDE")
        press_key(yellow, "OK", until="^(?!.*CONCEDE\\?)")

        with blue.expect_popup() as popup:
            blue.get_by_role("link", name="Debrief").click()
        expect(popup.value.locator("#verdict")).to_have_text("Blue won")
        expect(popup.value).to_have_url(re.compile(r"/debrief/[^?]+#order-\d+$"))
        assert yellow.goto(popup.value.url).status == 200
    assert [url.partition(":")[0] for url in socket_urls] == ["wss"]
