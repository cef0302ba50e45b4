"""`sonardeck sim --bot`."""

import re
import signal
from pathlib import Path

import pytest
from playwright.sync_api import expect

from sonardeck_sim.cli import main
from sonardeck_sim.matches.bot_file import BotFile
from sonardeck_sim.virtual.player import Player
from sonardeck_sim.web import shortcuts
from sonardeck_sim.web.guest_bot import GuestBot
from sonardeck_sim.web.live import LiveTable
from tests.support.browser import create_context
from tests.support.server import Server
from tests.support.web_client import get_status, open_socket

NORTHBOUND = """
heard = []

class Bot:
    def choose(self, view, orders, enemy):
        wanted = ("yellow start A15", "yellow move N")
        return next((order for order in orders if str(order) in wanted), orders[0])

    def hear(self, event):
        if event.kind == "heading":
            heard.append((event.team, event.heading))
"""


def create_table_with_bot(source, directory):
    Path(directory / "bot.py").write_text(source)
    guest = GuestBot(BotFile(directory / "bot.py"))
    return LiveTable(directory, seed=1, guest=guest), guest


def sail_east(live):
    shortcuts.play_now(live, "real-time", "hard", "captain")
    player = Player(live.table, live.table.boards[0])
    player.press("OK")
    live.table.run(1500, 20_000)
    player.press("E")
    live.table.run(2500, 20_000)


def test_the_bot_plays_the_team_with_no_people_and_hears_a_resumed_game_again(tmp_path):
    live, guest = create_table_with_bot(NORTHBOUND, tmp_path)
    heard = guest.file.bot_class.hear.__globals__["heard"]
    sail_east(live)
    blue, yellow = live.table.hub.table.match.game.boats
    assert yellow.route == [224, 208]
    assert sum(blue.gauges) == 1  # the built-in bots still crew for the player
    assert sorted(heard) == [(0, "E"), (1, "N")]

    live.restart()
    Player(live.table, live.table.boards[0]).press("OK")
    live.table.run(500)
    assert heard[2:] == heard[:2]
    assert guest.fault is None


def test_a_fault_loses_no_order(tmp_path):
    live, guest = create_table_with_bot(NORTHBOUND.replace("event.heading", "event.cell"), tmp_path)
    sail_east(live)
    assert "bot.py:11: AttributeError" in str(guest.fault)
    live.save()
    (record,) = tmp_path.glob("*.game")
    assert "blue move E" in record.read_text()
    assert not (tmp_path / "crashes.log").exists()


def test_a_fault_stops_the_server_with_one_line(tmp_path):
    (tmp_path / "bot.py").write_text(NORTHBOUND.replace("orders[0])", "orders[0]).verb"))
    with Server(tmp_path, "--bot", "bot.py") as server:
        address, play = server.address, "/api/play?pace=turns&bots=cadet&stations=all"
        assert get_status(address, "POST", play, Origin=address) < 400
        with open_socket(address, "/ws/table", address):  # the clock runs only while a page is open
            _, errors = server.process.communicate(timeout=120)
    assert server.process.returncode == 1
    assert errors == "bot.py:5: choose() returned 'start', which is not one of its orders\n"


LOOPING_BOT = """
import sys, time

class Bot:
    def choose(self, view, orders, enemy):
        return orders[0]

    def hear(self, event):
        print("looping", file=sys.stderr, flush=True)
        {loop}
"""
SWALLOWING_LOOP = """while True:
            try:
                time.sleep(100)
            except:
                pass"""


@pytest.mark.parametrize(
    ("signal_number", "loop", "expected_status"),
    [(signal.SIGINT, SWALLOWING_LOOP, 0), (signal.SIGTERM, "while True: pass", -signal.SIGTERM)],
    ids=["SIGINT", "SIGTERM"],
)
def test_a_signal_stops_a_looping_bot_and_saves(tmp_path, signal_number, loop, expected_status):
    (tmp_path / "bot.py").write_text(LOOPING_BOT.format(loop=loop))
    with Server(tmp_path, "--bot", "bot.py") as server:
        address, play = server.address, "/api/play?pace=turns&bots=cadet&stations=all"
        assert get_status(address, "POST", play, Origin=address) < 400
        with open_socket(address, "/ws/table", address):
            assert server.process.stderr.readline() == "looping\n"
            exit_status, errors = server.stop(signal_number)
    assert exit_status == expected_status
    assert re.fullmatch(r"bot\.py:\d+: interrupted in hear\(\)\n", errors)
    (record,) = tmp_path.glob("*.game")
    assert "yellow start" in record.read_text()


def test_the_first_page_names_the_bot_as_the_opponent(browser, tmp_path):
    (tmp_path / "<b>.py").write_text(NORTHBOUND)
    with Server(tmp_path, "--bot", "<b>.py") as server, create_context(browser) as context:
        page = context.new_page()
        page.goto(server.address)
        expect(page.get_by_role("button", name="Play now against <b>.py")).to_be_visible()


def test_a_file_without_a_bot_is_refused_before_the_table_opens(tmp_path, capsys):
    (tmp_path / "bot.py").write_text("class Bot:\n    pass\n")
    assert main(["sim", "--bot", str(tmp_path / "bot.py"), "--records", str(tmp_path)]) == 1
    assert "this is no bot" in capsys.readouterr().err
