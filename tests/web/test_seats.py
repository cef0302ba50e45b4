"""Players who leave, and players who change sides."""

import pytest
from websockets.exceptions import ConnectionClosed

from sonardeck_sim.web.open_pages import FREED
from tests.support.server import LAN, Server, run_server
from tests.support.web_client import Page, SeatPage, begin_game, request_as_host, wait_until


def test_a_page_that_stays_away_is_a_missing_console_until_it_returns_or_is_relieved(tmp_path):
    with (
        run_server(tmp_path, *LAN, "--away-after", "0.5") as server,
        Page(server, "/ws/table"),  # The host's view of all eight does not count as a player.
        Page(server, "/ws/watch", "watch") as screen,
        SeatPage(server, "blue-1") as captain,
    ):
        with SeatPage(server, "blue-2") as radio:
            begin_game(captain, radio)
        captain.wait_for_text("MISSING Away: Blue 2")
        captain.wait_for_text("Radio")
        screen.wait_until(
            lambda shown: shown.get("headline") == "Waiting for Blue's Radio Operator"
        )
        assert request_as_host(server, "GET", "/api/summary")["away"] == ["blue-2"]

        with SeatPage(server, "blue-2") as radio:
            radio.wait_for_text("RADIO")
            captain.wait_for_text("CAPTAIN")
        captain.wait_for_text("MISSING")
        captain.press("STATION", until="CAPTAIN")
        assert len(request_as_host(server, "GET", "/api/summary")["seats"]["blue-1"]) == 4


def test_a_player_who_leaves_the_lobby_is_named_until_the_host_frees_the_seat(tmp_path):
    with (
        run_server(tmp_path, "--away-after", "0.5") as server,
        Page(server, "/ws/watch") as screen,
        SeatPage(server, "blue-1") as stayer,
    ):
        with SeatPage(server, "yellow-1") as leaver:
            leaver.send(do="name", name="Ann")
            for seat in (stayer, leaver):
                seat.wait_for_text("OK: join")
                seat.press("OK", until="LOBBY")
            stayer.press("OK", until="Wait for Ann")
            screen.wait_until(
                lambda shown: (
                    [(player["name"], player["state"]) for player in shown.get("players", [])]
                    == [("Blue 1", "ready"), ("Ann", "")]
                )
            )
        stayer.wait_for_text("Yellow Captain is away")
        request_as_host(server, "POST", "/api/free/yellow-1")
        stayer.wait_for_text("Ann left")
        stayer.press("OK")  # Any change clears readiness.
        stayer.wait_for_text("ALL READY")
        stayer.press("TORPEDO", until="Where do we start")


def test_the_host_frees_a_seat_whose_page_is_still_open(lan_server):
    with SeatPage(lan_server, "blue-1") as blue, SeatPage(lan_server, "yellow-1") as yellow:
        begin_game(blue, yellow)
        answer = request_as_host(lan_server, "POST", "/api/free/yellow-1")
        assert answer["away"] == ["yellow-1"]
        with pytest.raises(ConnectionClosed) as closed:
            yellow.wait_until(lambda _shown: False)
        assert closed.value.rcvd.code == FREED
        blue.wait_for_text("MISSING")
        blue.press("SCENARIO", until="CAPTAIN")


def test_a_pulled_cable_is_explained_to_its_phone(lan_server):
    with SeatPage(lan_server, "blue-1") as phone, Page(lan_server, "/ws/table") as table:
        for seat, action, expected in (
            ({"seat": "blue-1"}, "cable", "cable is pulled"),
            ({}, "power", "power is cut"),
        ):
            table.send(do=action, **seat)
            phone.wait_until(lambda shown, expected=expected: expected in shown.get("dark", ""))
            table.send(do=action, **seat)
            phone.wait_until(lambda shown: not shown["dark"])


def is_blocked(page):
    page.wait_until(lambda shown: "held_back" in shown or "leds" in shown)
    return bool(page.state.get("held_back"))


def test_a_phone_that_changed_sides_sees_nothing_of_its_old_team_until_admitted(tmp_path):
    with (
        Server(tmp_path, *LAN) as server,
        SeatPage(server, "blue-1", phone="stayer") as blue,
        SeatPage(server, "yellow-1", phone="mover") as yellow,
    ):
        begin_game(blue, yellow)
        with SeatPage(server, "blue-2", phone="mover") as old_tab:
            assert is_blocked(old_tab)
        assert server.stop() == (0, "")

    with run_server(tmp_path, *LAN) as server, SeatPage(server, "blue-1", phone="mover") as back:
        assert is_blocked(back)
        back.send(key="OK")
        back.send(do="ask")
        back.send(do="admit", seat="blue-1")
        back.wait_until(lambda shown: shown["held_back"] == "asking")
        with (
            SeatPage(server, "blue-1", phone="stayer") as blue,
            SeatPage(server, "yellow-1", phone="mover") as yellow,
        ):
            blue.wait_for_text("GO ON?")
            assert not is_blocked(yellow)
            blue.wait_until(lambda shown: shown.get("to_admit") == ["blue-1"])
            blue.send(do="refuse", seat="blue-1")
            back.wait_until(lambda shown: shown["held_back"] == "changed sides")
            assert all(set(message) <= {"held_back"} for message in back.messages)

            back.send(do="ask")
            wait_until(lambda: request_as_host(server, "GET", "/api/phones")["asking"])
            request_as_host(server, "POST", "/api/asking/blue-1/admit")
            back.wait_for_text("GO ON?")
            yellow.wait_until(lambda shown: shown.get("held_back"))

            # Between games anyone may sit anywhere.
            request_as_host(server, "POST", "/api/clear")
            yellow.wait_until(lambda shown: not shown["held_back"])
