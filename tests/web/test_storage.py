"""The records directory: secret records, unusual file names and locked files."""

import asyncio
import json
import mimetypes
import os
import shutil
from urllib.parse import unquote

import pytest

from sonardeck_sim.virtual.player import Player
from sonardeck_sim.web import shortcuts
from sonardeck_sim.web.app import create_app
from sonardeck_sim.web.live import LiveTable
from sonardeck_sim.web.notices import Notices
from sonardeck_sim.web.storage import writer
from sonardeck_sim.web.storage.records_directory import RecordsDirectory
from tests.support.debriefs import DUEL
from tests.support.file_locks import lock_files


def send_get(live, path):
    """Return the status, headers and body of the application's response."""
    scope = {"type": "http", "method": "GET", "path": unquote(path), "query_string": b""}
    scope |= {
        "scheme": "http",
        "headers": [(b"host", b"localhost")],
        "asgi": {"spec_version": "2.4"},
    }
    messages = []

    async def send(message):
        messages.append(message)

    asyncio.run(create_app(live)(scope, asyncio.Event().wait, send))
    body = b"".join(message.get("body", b"") for message in messages)
    return messages[0]["status"], dict(messages[0]["headers"]), body


def list_games(live):
    return [game["name"] for game in json.loads(send_get(live, "/api/games")[2])["games"]]


def play_opening(live):
    shortcuts.watch_bots(live)
    live.table.run(5000, 20_000)
    live.save()


@pytest.fixture(scope="module")
def saved_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("saved")
    play_opening(LiveTable(directory, seed=1))
    return directory


@pytest.fixture
def directory(saved_directory, tmp_path):
    """A records directory with one unfinished game."""
    return shutil.copytree(saved_directory, tmp_path / "records")


CORRUPTIONS = {
    "empty": lambda link, _record: link.write_text(""),
    "missing": lambda link, _record: link.unlink(),
    "truncated": lambda link, _record: link.write_text(link.read_text()[:12]),
    "repeated": lambda link, _record: link.write_text(link.read_text() * 2),
    "another game's": lambda link, _record: link.write_text("2020-01-01-000000\n"),
    "duplicated": lambda link, _record: shutil.copy(link, link.with_stem("game-0001 (1)")),
    "renumbered": lambda link, _record: shutil.copy(link, link.with_stem("game-0002")),
    "record duplicated": lambda _link, record: shutil.copy(record, record.with_stem("backup")),
}


@pytest.mark.parametrize("corruption", CORRUPTIONS)
def test_an_unfinished_game_stays_secret_whatever_its_copy_file_holds(directory, corruption):
    [record] = directory.glob("*.game")
    CORRUPTIONS[corruption](directory / "hub/game-0001.copy", record)
    finished = directory / "2020-01-01-000000.game"
    finished.write_text(DUEL)
    live = LiveTable(directory, seed=2)
    assert list_games(live) == [finished.stem]

    player = Player(live.table, live.table.boards[0])
    player.press("OK")
    live.table.run(1000)
    live.table.hub.table.toggle_pause()
    live.table.run(5000, 20_000)
    assert live.has_unfinished_game
    assert list_games(live) == [finished.stem]
    for path in set(directory.glob("*.game")) - {finished}:
        assert send_get(live, f"/debrief/{path.stem}")[0] == 404

    play_opening(live)  # ends that game, and records the next
    ended = (directory / "hub/game-0001.game").read_text()
    listed = [(directory / f"{name}.game").read_text() for name in list_games(live)]
    assert {ended, DUEL} <= set(listed)


def test_an_older_save_stays_secret_and_resumable_while_other_games_are_played(directory):
    [record] = directory.glob("*.game")
    (directory / "hub/game-0002.game").write_text(DUEL)
    live = LiveTable(directory, seed=2)
    for _ in range(2):
        play_opening(live)
    assert live.order_log.entries
    assert record.stem not in list_games(live)
    shortcuts.clear_table(live)
    assert not live.has_unfinished_game
    assert LiveTable(directory).hub.is_resuming


def test_a_file_name_that_is_not_utf_8_is_listed_and_opens(tmp_path):
    directory = tmp_path / os.fsdecode(b"r\xe9cords")
    (directory / "hub").mkdir(parents=True)
    (directory / "hub/campaign-1").touch()  # its notice names the directory
    (directory / os.fsdecode(b"caf\xe9.game")).write_text(DUEL)
    (directory / os.fsdecode(b"caf\xe8.game")).write_text("blue strat A1\n")
    live = LiveTable(directory)
    assert list_games(live) == ["caf\\xe9", "caf\\xe8"]
    paths = ("/debrief/caf%5Cxe9", "/debrief/caf%5Cxe8", "/api/summary")
    assert [send_get(live, path)[0] for path in paths] == [200, 422, 200]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/static/seat.js", b"text/javascript"),
        ("/static/site.css", b"text/css"),
        ("/static/icon.svg", b"image/svg+xml"),
        ("/", b"text/html"),
    ],
)
def test_mime_types_do_not_depend_on_the_systems_registry(tmp_path, monkeypatch, path, expected):
    mimetypes.init()
    for suffix in (".js", ".css", ".svg", ".html"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert send_get(LiveTable(tmp_path), path)[1][b"content-type"].startswith(expected)


def test_a_briefly_locked_file_is_saved_without_a_notice(tmp_path, monkeypatch, capsys):
    records = RecordsDirectory(tmp_path, Notices())
    lock_files(monkeypatch, 3)
    records.hub.write("boots", b"1")
    records.flush()
    assert (tmp_path / "hub/boots").read_bytes() == b"1"
    assert capsys.readouterr().err == ""


def test_a_file_that_stays_locked_is_reported(tmp_path, monkeypatch):
    records = RecordsDirectory(tmp_path, notices := Notices())
    monkeypatch.setattr(writer, "LOCK_TIMEOUT_S", 0.1)
    lock_files(monkeypatch, 10**6)
    records.hub.write("boots", b"1")
    records.flush()
    assert notices.list_for_host()[0].startswith("Cannot save")
