"""Nothing is lost when the server stops, is started twice, cannot write, or a board crashes."""

import signal
import stat
import subprocess
import sys

import pytest

from tests.support.server import LAN, SONARDECK, Server, run_server
from tests.support.web_client import (
    SeatPage,
    get_status,
    is_saved,
    request_as_host,
    send_request,
    wait_until,
)

PLAY = "/api/play?pace=turns&bots=easy&stations=all"


def steer_north(server):
    """Begin a game, and return the seat's page after its first move."""
    request_as_host(server, "POST", PLAY)
    seat = SeatPage(server, "blue-1")
    seat.wait_for_text("Where do we start")
    seat.press("OK", until="Your move")
    seat.press("N", until="Charge a gauge")
    return seat


def resume_game(seat):
    seat.wait_for_text("GO ON?")
    seat.press("OK", until="PAUSED")
    seat.press("OK", until="Charge a gauge")


@pytest.mark.parametrize(
    "signal_number", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "kill -9"]
)
def test_a_stopped_server_offers_its_game_again_to_the_same_links(tmp_path, signal_number):
    with Server(tmp_path, *LAN) as first, steer_north(first):
        if signal_number == signal.SIGKILL:
            wait_until(lambda: is_saved(tmp_path, "blue move N"))
        first.stop(signal_number)
    assert stat.S_IMODE((tmp_path / "phones/tokens.json").stat().st_mode) == 0o600

    with run_server(tmp_path, *LAN) as second, SeatPage(second, "blue-1") as seat:
        assert (second.address, second.tokens) == (first.address, first.tokens)
        [record] = tmp_path.glob("*.game")
        assert request_as_host(second, "GET", "/api/games")["games"] == []
        assert (
            get_status(second.address, "GET", second.build_link(f"/debrief/{record.stem}", "host"))
            == 404
        )
        resume_game(seat)
        seat.press("TORPEDO", until="ENGINEER")
    assert list(tmp_path.glob("*.game")) == [record]
    assert record.read_text().count("blue move N") == record.read_text().count("blue charge") == 1


def test_the_host_can_renew_every_code_and_the_old_ones_stay_revoked(tmp_path):
    with run_server(tmp_path, *LAN) as first:
        response = send_request(
            first.address, "POST", first.build_link("/api/renew", "host"), Origin=first.address
        )
        cookie = response.getheader("Set-Cookie").partition(";")[0]
        assert get_status(first.address, "GET", "/join", Cookie=cookie) == 200
        assert get_status(first.address, "GET", first.build_link("/join", "host")) == 403
    with run_server(tmp_path, *LAN) as second:
        assert not set(first.tokens.values()) & set(second.tokens.values())
        assert cookie.endswith(second.tokens["host"])


def test_a_second_server_on_the_directory_reports_the_address_of_the_first(tmp_path):
    with run_server(tmp_path) as first:
        for port in (first.address.rpartition(":")[2], "0"):
            flags = ["--port", port, "--no-browser", "--records", tmp_path]
            second = subprocess.run(
                [SONARDECK, "sim", *flags], capture_output=True, text=True, timeout=60
            )
            assert second.returncode == 2
            assert (
                f"in use by the table at {first.address}/ (process {first.process.pid})"
                in second.stderr
            )


def test_a_failed_write_corrupts_no_file_is_reported_and_is_retried(tmp_path):
    with Server(tmp_path) as server, steer_north(server) as seat:
        wait_until(lambda: is_saved(tmp_path, "blue move N"))
        obstacle = tmp_path / "hub/.draft"  # Even root cannot write a file over a directory.
        obstacle.mkdir()
        before = {path: path.read_bytes() for path in obstacle.parent.glob("game-*")}
        seat.press("TORPEDO", until="ENGINEER")
        seat.wait_until(lambda shown: shown.get("notices"))
        assert f"Cannot save in {tmp_path / 'hub'}" in seat.state["notices"][0]
        seat.press("OK")
        wait_until(lambda: is_saved(tmp_path, "blue mark"))
        assert request_as_host(server, "GET", "/api/summary")["notices"] == seat.state["notices"]
        assert {path: path.read_bytes() for path in before} == before

        obstacle.rmdir()
        seat.wait_until(lambda shown: not shown["notices"])
        assert {path: path.read_bytes() for path in before} != before

        obstacle.mkdir()
        request_as_host(server, "POST", "/api/clear")
        code, errors = server.stop()
    assert code == 1
    assert "has caught up" in errors
    assert "the last changes could not be saved to" in errors


def test_empty_and_damaged_files_are_reported_and_quarantined(tmp_path):
    for name, content in {"hub/campaign-1": "", "phones/tokens.json": '{"host": ""}'}.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(content)
    (tmp_path / "2026-01-01-200000.game").write_text("blue strat A1\n")
    with Server(tmp_path, *LAN) as server:
        notices = request_as_host(server, "GET", "/api/summary")["notices"]
        [game] = request_as_host(server, "GET", "/api/games")["games"]
        assert (
            get_status(server.address, "GET", server.build_link(f"/debrief/{game['name']}", "host"))
            == 422
        )
        assert server.stop() == (0, "".join(notice + "\n" for notice in notices))
    assert "campaign-1 was empty, and is kept aside as campaign-1.bad" in notices[0]
    assert "tokens.json was damaged" in notices[1]
    assert (tmp_path / "phones/tokens.json.bad").read_text() == '{"host": ""}'
    assert game["error"].startswith("2026-01-01-200000.game:1:")


# The hub, or the player's console, raises once for each time that a file of its name appears.
FAULTY_MAIN_SCRIPT = """
import os, sys
from sonardeck.console import Console
from sonardeck.hub import Hub
from sonardeck_sim.cli import main

def make_faulty(board):
    step = board.step
    def faulty_step(self):
        if os.path.exists(board.__name__) and (board is Hub or self.state.is_playing):
            os.remove(board.__name__)
            raise ZeroDivisionError("injected")
        step(self)
    board.step = faulty_step

make_faulty(Console)
make_faulty(Hub)
sys.exit(main())
"""


def test_a_board_that_crashes_is_logged_and_restarted(tmp_path):
    command = [sys.executable, "-c", FAULTY_MAIN_SCRIPT]
    with Server(tmp_path, command=command) as server, steer_north(server) as seat:
        wait_until(lambda: is_saved(tmp_path, "blue move N"))
        (tmp_path / "Hub").touch()
        resume_game(seat)
        assert "The hub crashed and was restarted" in seat.state["notices"][0]

        (tmp_path / "Console").touch()
        [_, notice] = wait_until(
            lambda: (
                (notices := request_as_host(server, "GET", "/api/summary")["notices"])[1:]
                and notices
            )
        )
        assert notice.startswith("The console of Blue 1")
        seat.wait_until(lambda _shown: "Charge a gauge" not in seat.text)
        seat.wait_for_text("Charge a gauge")
        seat.press("TORPEDO", until="ENGINEER")
        code, errors = server.stop()
    assert code == 0
    for log in (errors, (tmp_path / "crashes.log").read_text()):
        assert log.count("ZeroDivisionError: injected") == 2
