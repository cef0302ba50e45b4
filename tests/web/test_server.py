import json
import re
import socket

import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from sonardeck.rules.verbs import CREW
from sonardeck_sim.cli import main
from sonardeck_sim.virtual.player import Player
from sonardeck_sim.web import shortcuts
from sonardeck_sim.web.access.listening import open_listener
from sonardeck_sim.web.live import LiveTable
from tests.support.web_client import get_status, open_socket

CAMPAIGN = """\
Sonardeck campaign, format 1
winners: blue yellow
offer: india
classes: zerberus standard
sheets: standard sweep
advantages: none none
blue: long-shot bypass reroute
yellow: deep-run wide-scan
pile: dead-reckoning overcharge damage-control spare-part smooth-running golden-ears
discards: hydrophone
"""


def test_only_loopback_names_and_the_tables_own_pages_are_served(address):
    assert (
        get_status(address, "GET", "/")
        == get_status(address, "GET", "/", Host="localhost:1")
        == 200
    )
    for host in ("table.example", "127.0.0.1.example", "a@localhost", "[", ""):
        assert get_status(address, "GET", "/", Host=host) == 403

    play = "/api/play?pace=turns&bots=easy&stations=all"
    assert get_status(address, "POST", play, Origin=address) == 200
    assert get_status(address, "POST", play.replace("turns", "fast"), Origin=address) == 400
    assert get_status(address, "POST", play, Origin="http://table.example") == 403
    assert get_status(address, "GET", "/seat/red-1") == get_status(address, "GET", "/join") == 404

    for origin in (None, "null", "http://table.example", "http://127.0.0.1:1"):
        for path in ("/ws/seat/blue-1", "/ws/table"):
            with pytest.raises(InvalidStatus, match="403"), open_socket(address, path, origin):
                pass


def test_a_seats_socket_carries_and_controls_only_that_console(address):
    with open_socket(address, "/ws/seat/yellow-2", address) as seat:
        seat.send(json.dumps({"key": "OK", "seat": "blue-1"}))
        while True:
            output = json.loads(seat.recv(30))
            assert set(output) <= {
                "leds",
                "phases",
                "narration",
                "oled",
                "text",
                "screen",
                "tones",
                "legend",
                "sectors",
                "deaf",
            }
            if "text" in output:
                assert output["text"][0].endswith("YELLOW 2")
                if output["text"][0].startswith("LOBBY"):
                    break


def test_a_bad_message_closes_its_own_socket_and_no_other(address):
    with open_socket(address, "/ws/table", address) as table:
        for message in (
            *("{", "[]", '{"key": ["OK"]}', '{"do": "power"}', b"\0", "x" * 5000),
            *('{"touch": 256}', '{"touch": true}', '{"do": "name", "name": 1}'),
        ):
            with open_socket(address, "/ws/seat/blue-1", address) as seat:
                seat.send(message)
                with pytest.raises(ConnectionClosedError):
                    list(seat)
        assert json.loads(table.recv(30))["mishaps"]["power"]


def test_it_listens_on_loopback_only():
    with open_listener(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_busy_port_gets_a_clear_message(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert main(["sim", "--port", str(port), "--no-browser", "--records", str(tmp_path)]) == 2
    assert (
        capsys.readouterr().err == f"sonardeck sim: port {port} is already in use; try --port 0\n"
    )


def test_an_unusable_records_directory_gets_a_clear_message(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["sim", "--port", "0", "--no-browser", "--records", str(tmp_path / "file")]) == 2
    assert "cannot keep records here" in capsys.readouterr().err


def test_each_game_gets_a_record_of_its_own_even_if_it_is_abandoned(tmp_path):
    live, played = LiveTable(tmp_path, seed=1), []
    for _ in range(2):
        shortcuts.watch_bots(live)
        live.table.run(8300, 20_000)
        played.append(len(live.order_log.entries))
    shortcuts.play_now(live, "turns", "easy", "captain")
    assert sorted(path.read_text().count("@") for path in tmp_path.glob("*.game")) == sorted(played)
    assert live.build_summary()["seats"]["blue-1"] == ["Captain"]


def test_a_u_boat_campaign_survives_a_server_restart(tmp_path):
    def get_title_after(keys):
        live = LiveTable(tmp_path, seed=1)
        shortcuts.open_uboat(live)
        player = Player(live.table, live.get_board("blue-1"))
        player.press(keys)
        live.table.run(4000, 10_000)
        return player.title

    assert "TURN 1/20" in get_title_after("OK OK")
    assert "TURN 1/20" in get_title_after("OK")


def test_a_dragon_campaign_survives_a_server_restart(tmp_path):
    (tmp_path / "hub").mkdir()
    (tmp_path / "hub/campaign-1").write_text(CAMPAIGN)
    live = LiveTable(tmp_path)
    shortcuts.play_now(live, "real-time", "easy", "all", "campaign")
    player = Player(live.table, live.get_board("blue-1"))
    assert player.title == "BLUE 1, YELLOW 1"
    player.select_row("start_over")
    player.press("OK OK")
    assert (tmp_path / "hub/campaign-1.old").read_text() == CAMPAIGN


def test_a_failed_write_as_a_mission_ends_leaves_the_campaign_whole_and_then_counts(tmp_path):
    (tmp_path / "hub").mkdir()
    campaign, obstacle = tmp_path / "hub/campaign-1", tmp_path / "hub/.draft"
    campaign.write_text(CAMPAIGN)
    live = LiveTable(tmp_path, seed=1)
    shortcuts.play_now(live, "real-time", "hard", "all", "campaign")
    player = Player(live.table, live.get_board("blue-1"))
    player.press("BACK")
    for station in CREW:
        player.set_row_value(station, "bot")
    player.start_game()
    obstacle.mkdir()  # Even root cannot write a file over a directory.
    live.table.wait_until(live.get_finished_game_name, 3_600_000, 50_000)
    assert campaign.read_text() == CAMPAIGN
    assert "Cannot save" in live.notices.list_for_players()[0]

    obstacle.rmdir()
    live.directory.retry_writes()
    assert re.search("winners: blue yellow (blue|yellow)\n", campaign.read_text())
    assert live.notices.list_for_players() == []


def test_the_host_is_notified_of_a_damaged_save_that_the_hub_quarantines(tmp_path):
    live = LiveTable(tmp_path, seed=1)
    shortcuts.play_now(live, "turns", "easy", "all")
    assert live.directory.past_games.list_names() == []
    Player(live.table, live.get_board("blue-1")).press("OK")
    live.save()
    [tail] = tmp_path.glob("hub/*.tail")
    tail.write_bytes(damaged := tail.read_bytes()[:-3])
    live = LiveTable(tmp_path)
    assert not live.has_unfinished_game
    assert "is kept aside as" in live.notices.list_for_host()[0]
    assert damaged in [path.read_bytes() for path in tmp_path.glob("hub/*.bad*")]
