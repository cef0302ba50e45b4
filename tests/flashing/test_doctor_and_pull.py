import re

import pytest

from sonardeck import __version__, keys
from sonardeck.board import pins
from sonardeck.hub.saves.tail import MAGIC, append_crc
from sonardeck_sim.flashing.bundle import compute_build_hash
from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.table import Table

RECORD = b"blue start C5\nyellow start M10\n" + b"# a long game\n" * 300


def test_doctor_reports_version_memory_and_the_last_crash(firmware, plug_in, sonardeck):
    crash = b"Sonardeck crash, format 1\nin firmware 0.1.0\nIndexError: bad cell\n"
    board = plug_in(firmware | {"/data/crash": crash, "/data/game-0001.game": RECORD})
    status, out, err = sonardeck("doctor")
    assert (status, err) == (0, "")
    assert re.sub(r"\d+ KB", "N KB", out).splitlines() == [
        f"{board.port}: console",
        "  interpreter  MicroPython 1.30.0 on Raspberry Pi Pico with RP2040",
        f"  firmware     {__version__}, build {compute_build_hash()}, the same as on this computer",
        "  starts       yes, from ordinary .mpy files",
        "  language     en",
        "  settings     keypad=direct supply_ma=800 multiplexers=yes clock_mhz=200",
        "  own data     none",
        "  free memory  N KB",
        "  free flash   N KB",
        "  records      1",
        "  keys held    none",
        "  last crash   in firmware 0.1.0",
        "               IndexError: bad cell",
    ]


def test_doctor_identifies_the_hub_by_its_strap_and_names_a_stuck_key(firmware, plug_in, sonardeck):
    plug_in(firmware, grounded=[pins.STRAP, pins.HUB_BUTTON])
    plug_in(firmware, grounded=[pins.KEYS[keys.SONAR]])
    matches = re.findall(r": (hub|console)$|keys held +(.*)", sonardeck("doctor")[1], re.MULTILINE)
    assert list(map("".join, matches)) == ["hub", "the button", "console", "SONAR"]


def test_doctor_fails_boards_that_need_flashing(firmware, plug_in, sonardeck):
    plug_in()
    plug_in(firmware | {"/sonardeck/rules/game.mpy": b"older"})
    status, out, _ = sonardeck("doctor")
    assert status == 1
    assert "firmware     none: run `sonardeck flash`" in out
    assert "1 file differs from this computer's" in out
    assert out.count("last crash   none") == 2


def test_pull_fetches_records_only_and_leaves_them_on_the_board(plug_in, sonardeck, tmp_path):
    files = {"/data/game-0001.game": RECORD, "/data/boots": b"3"}
    board = plug_in(files)
    directory = tmp_path / "games/friday"
    status, out, _ = sonardeck("pull", "--records", directory)
    assert (status, out) == (
        0,
        f"{board.port}: 1 new of 1 on the board\n  {directory}/game-0001.game\n",
    )
    assert {path.name: path.read_bytes() for path in directory.iterdir()} == {
        "game-0001.game": RECORD
    }
    assert board.read_files() == files


def test_pull_extends_a_continued_game_and_overwrites_no_other(plug_in, sonardeck, tmp_path):
    plug_in({f"/data/game-000{number}.game": RECORD for number in (1, 2, 3)})
    directory = tmp_path / "games"
    directory.mkdir()
    for number, content in enumerate([RECORD, RECORD[:14], b"another night's game\n"], 1):
        (directory / f"game-000{number}.game").write_bytes(content)
    assert "2 new of 3" in sonardeck("pull", "--records", directory)[1]
    assert {path.name: path.read_bytes() for path in directory.iterdir()} == {
        "game-0001.game": RECORD,
        "game-0002.game": RECORD,
        "game-0003.game": b"another night's game\n",
        "game-0003-2.game": RECORD,
    }


@pytest.fixture(scope="module")
def unfinished_save():
    table = Table((1, 0))
    player = Player(table, table.boards[0])
    for legends in ("", "OK START OK", "N", "MINE"):
        player.press(legends)
        table.run(1500, 10_000)
    assert b"charge" not in table.store.files["game-0001.game"]
    return {f"/data/{name}": bytes(data) for name, data in table.store.files.items()}


@pytest.mark.parametrize(
    ("name", "corrupt", "reason"),
    [
        ("game-0001.tail", lambda data: data[:-1], "its checksum is wrong"),
        ("game-0001.tail", lambda data: b"", "not a save"),
        (
            "game-0001.tail",
            lambda data: append_crc(bytearray(MAGIC + b"\xff")),
            "a newer Sonardeck",
        ),
        ("game-0001.game", lambda data: data.replace(b"alpha", b"bravo"), "cannot be applied"),
        ("game-0001.game", lambda data: data[:-3], "cannot be applied"),
    ],
    ids=["truncated tail", "empty tail", "newer tail", "edited record", "truncated record"],
)
def test_pull_fails_and_copies_both_files_if_a_tail_cannot_be_applied(
    unfinished_save, plug_in, sonardeck, tmp_path, name, corrupt, reason
):
    files = unfinished_save | {f"/data/{name}": corrupt(unfinished_save[f"/data/{name}"])}
    plug_in(files)
    status, _, err = sonardeck("pull", "--records", tmp_path / "games")
    assert (status, "incomplete: game-0001.game" in err, reason in err) == (1, True, True)
    for copied_name in ("game-0001.game", "game-0001.tail"):
        assert (tmp_path / "games" / copied_name).read_bytes() == files[f"/data/{copied_name}"]


def test_pull_copies_a_save_that_the_hub_quarantined(plug_in, sonardeck, tmp_path):
    plug_in({"/data/game-0001.game.bad": RECORD, "/data/game-0001.tail.bad": b"corrupt"})
    status, out, _ = sonardeck("pull", "--records", tmp_path)
    assert (status, "game-0001.tail.bad is a file that the board could not read" in out) == (
        0,
        True,
    )
    assert (tmp_path / "game-0001.game.bad").read_bytes() == RECORD


def test_pull_fails_and_copies_the_log_book_if_an_entry_is_corrupt(
    plug_in, sonardeck, tmp_path, pytestconfig
):
    content = (pytestconfig.rootpath / "tests/uboat/samples/format-1/uboat-log").read_bytes()
    content = content[:-9] + bytes([content[-9] ^ 1]) + content[-8:]
    plug_in({"/data/uboat-log": content})
    status, _, err = sonardeck("pull", "--records", tmp_path)
    assert (status, "is left out" in err) == (1, True)
    assert (tmp_path / "uboat-log").read_bytes() == content


@pytest.mark.parametrize("later_games", [{}, {"/data/game-0002.game": RECORD}])
def test_an_unfinished_game_comes_with_the_orders_in_its_tail(
    unfinished_save, plug_in, sonardeck, tmp_path, later_games
):
    plug_in(unfinished_save | later_games)
    assert sonardeck("pull", "--records", tmp_path)[0] == 0
    assert (tmp_path / "game-0001.game").read_text().endswith("blue charge mine\n")
    assert sonardeck("replay", tmp_path / "game-0001.game")[0] == 0


def test_pull_fetches_the_u_boat_log_book_as_a_table(plug_in, sonardeck, tmp_path, pytestconfig):
    samples = pytestconfig.rootpath / "tests/uboat/samples/format-1"
    plug_in({"/data/uboat-log": (samples / "uboat-log").read_bytes()})
    assert "4 new of 4" in sonardeck("pull", "--records", tmp_path / "log")[1]
    assert (tmp_path / "log/uboat-log.csv").read_text() == (samples / "uboat-log.csv").read_text()


def test_pull_rejects_a_file_as_the_output_directory(sonardeck, tmp_path):
    (tmp_path / "notes").touch()
    outcome = sonardeck("pull", "--records", tmp_path / "notes")
    assert outcome == (2, "", f"{tmp_path}/notes: not a folder\n")
