"""A fault is planted, a board's report of it is read by `sonardeck doctor`, and it comes back."""

import sys
import traceback

import pytest

from sonardeck import keys
from sonardeck.board import crash, pins
from sonardeck.console.crash_details import describe_console
from sonardeck.console.dialogs.menu import Menu
from sonardeck.console.lobby.lobby import LobbyPage
from sonardeck.hub.crash_details import describe_game
from sonardeck.rules import Game
from sonardeck_sim.key_scripts.runner import play_script
from sonardeck_sim.virtual.devices import MemoryStore

OPENING = "pace:turns OK First=blue START OK '?Your move' N MINE OK OK '?Your move' 3s E MINE OK OK"


@pytest.fixture(autouse=True)
def print_exception(monkeypatch, tmp_path):
    def print_exception(error, file):
        file.write("".join(traceback.format_exception(error)))

    monkeypatch.setattr(sys, "print_exception", print_exception, raising=False)
    monkeypatch.chdir(tmp_path)


def plant_fault(monkeypatch, owner, method, is_triggered):
    original = getattr(owner, method)

    def faulty_method(self, argument):
        if is_triggered(self, argument):
            raise ZeroDivisionError("planted")
        return original(self, argument)

    monkeypatch.setattr(owner, method, faulty_method)


def crash_board(player, legends, describe_board):
    """Return the files of a board that has crashed, as main.py leaves them."""
    with pytest.raises(ZeroDivisionError) as error:
        player.press(legends)
    store = MemoryStore()
    crash.record_crash(store, error.value, describe_board())
    return to_board_files(store)


def to_board_files(store):
    return {f"/data/{name}": content for name, content in store.files.items()}


def assert_crash_comes_back(sonardeck, tmp_path):
    out = sonardeck("doctor")[1]
    [script] = tmp_path.glob("crash-*.keys")
    assert f"`sonardeck script {script.name}` repeats it" in out
    assert "--- details" not in out
    status, _, err = sonardeck("script", script.name)
    assert (status, "ZeroDivisionError: planted" in err) == (1, True)
    return script


@pytest.mark.parametrize("board", ["lone", "linked"])
def test_a_consoles_crash_in_a_game_comes_back(
    board, firmware, plug_in, sonardeck, monkeypatch, tmp_path
):
    player = play_script(OPENING + " '?Your move' STATION")
    hub, console = player.table.hub.table, player.board.console
    plant_fault(
        monkeypatch,
        Menu,
        "handle_key",
        lambda menu, key: (
            key == keys.NORTH
            and len(menu.state.view.boat.route) == 3
            and menu.state.navigation.station == 1
        ),
    )
    if board == "lone":
        files = crash_board(
            player, "MENU S N", lambda: describe_console(console) + describe_game(hub)
        )
        plug_in(firmware | files | to_board_files(player.table.store))
    else:
        plug_in(firmware | crash_board(player, "MENU S N", lambda: describe_console(console)))
        assert "its game is on the hub" in sonardeck("doctor")[1]
        hub.save()
        plug_in(firmware | to_board_files(player.table.store), grounded=[pins.STRAP])
    script = assert_crash_comes_back(sonardeck, tmp_path)
    assert script.with_suffix(".game").read_text().count("blue move") == 2
    assert sonardeck("replay", script.with_suffix(".game").name)[0] == 0


def test_a_hubs_crash_comes_back_with_its_unsaved_orders(
    firmware, plug_in, sonardeck, monkeypatch, tmp_path
):
    player = play_script(OPENING + " '?Your move' E SONAR")
    hub = player.table.hub.table
    assert len(hub.autosaver.tail.orders) > 0
    plant_fault(
        monkeypatch,
        Game,
        "play",
        lambda game, order: order.verb == "mark" and len(game.boats[0].route) == 4,
    )
    files = crash_board(player, "OK", lambda: describe_game(hub))
    plug_in(firmware | files | to_board_files(player.table.store), grounded=[pins.STRAP])
    assert "order:blue mark" in assert_crash_comes_back(sonardeck, tmp_path).read_text()


def test_a_crash_outside_a_game_comes_back_and_is_told_apart_once_fixed(
    firmware, plug_in, sonardeck, monkeypatch, tmp_path
):
    player = play_script("pace:turns OK S S")
    console = player.board.console
    with monkeypatch.context() as fault:
        plant_fault(fault, LobbyPage, "handle_key", lambda _page, key: key == keys.SONAR)
        plug_in(firmware | crash_board(player, "SONAR", lambda: describe_console(console)))
        assert_crash_comes_back(sonardeck, tmp_path).unlink()
    assert "does not crash this computer's firmware" in sonardeck("doctor")[1]


def test_a_damaged_report_is_still_shown(firmware, plug_in, sonardeck):
    report = f"{crash.HEADER}in firmware 1\nKeyError: 3\n{crash.DETAILS_SEPARATOR}keys: zz\n"
    plug_in(firmware | {"/data/crash": report.encode()})
    out = sonardeck("doctor")[1]
    assert "KeyError: 3" in out
    assert "its report is damaged" in out
