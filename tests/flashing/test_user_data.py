from pathlib import Path

import pytest

from sonardeck_sim.owner_data import board_storage

GRID = "#.........\n" + "..........\n" * 9
LINE = b"x........." + b" .........." * 9
HEADER = b"# Sonardeck owner's data, format 1\n"
CHARTS, BOX = "/own/charts.txt", "/own/box.txt"
INSTALLED_FILES = {
    CHARTS: HEADER + b"chart reef: " + LINE + b"\n",
    BOX: HEADER + b"card bypass: mate\n",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("Reef.txt").write_text(GRID)
    Path("alpha.txt").write_text(GRID)
    Path("box.txt").write_text("card bypass: mate\n")
    Path("other.txt").write_text("card reroute: radio 3\n")


def test_flash_takes_a_box_file_and_charts_to_every_board(firmware, plug_in, sonardeck):
    boards = plug_in(), plug_in(firmware)
    status, out, err = sonardeck("flash", "--box", "box.txt", "--chart", "Reef.txt")
    assert (status, "warning" in err) == (0, False)
    assert out.count("  own data: chart reef and 1 printed value\n") == 2
    assert [board.read_files() for board in boards] == [firmware | INSTALLED_FILES] * 2


@pytest.mark.parametrize("flags", [[], ["--box", "box.txt", "--chart", "Reef.txt"]])
def test_a_flash_with_nothing_new_keeps_it_and_writes_nothing(firmware, plug_in, sonardeck, flags):
    board = plug_in(firmware | INSTALLED_FILES)
    before = board.image.read_bytes()
    assert "own data: chart reef" in sonardeck("flash", *flags)[1]
    assert board.image.read_bytes() == before


def test_charts_are_added_and_a_box_file_replaces_the_last(firmware, plug_in, sonardeck):
    board = plug_in(firmware | INSTALLED_FILES)
    out = sonardeck("flash", "--chart", "alpha.txt", "--box", "other.txt")[1]
    assert "charts alpha (in place of ours), reef and 1 printed value" in out
    assert board.read_files()[BOX] == HEADER + b"card reroute: radio 3\n"


def test_a_chart_replaces_the_one_of_its_name_and_a_conflict_is_reported(
    firmware, plug_in, sonardeck
):
    board = plug_in(firmware | INSTALLED_FILES)
    Path("Reef.txt").write_text(GRID.replace("#", "o"))
    Path("box.txt").write_text("chart reef:\n" + GRID)
    out = sonardeck("flash", "--chart", "Reef.txt", "--box", "box.txt")[1]
    assert "own data: chart reef (in place of the box file's)\n" in out
    assert board.read_files()[CHARTS] == INSTALLED_FILES[CHARTS].replace(b"x", b"o")


@pytest.mark.parametrize(
    ("part", "remaining_paths"), [("charts", [BOX]), ("box", [CHARTS]), ("all", [])]
)
def test_forget_removes_it(firmware, plug_in, sonardeck, part, remaining_paths):
    board = plug_in(firmware | INSTALLED_FILES | {"/own/notes": b"mine"})
    assert sonardeck("flash", "--forget", part)[0] == 0
    assert board.read_files() == firmware | {
        path: INSTALLED_FILES[path] for path in remaining_paths
    } | {"/own/notes": b"mine"}


@pytest.mark.parametrize("flag", ["--box", "--chart"])
def test_a_bad_file_stops_it_before_any_board_is_touched(firmware, plug_in, sonardeck, flag):
    board = plug_in(INSTALLED_FILES)
    Path("bad.txt").write_text(GRID.replace("#", "z"))
    status, _, err = sonardeck("flash", "--forget", "all", flag, "bad.txt")
    assert (status, err[:11], board.received_bytes) == (2, "bad.txt:1: ", 0)


@pytest.mark.parametrize(
    "trigger", [b"make_parents('/own/box", b"os.rename('/own/ch", b"os.rename('/own/box"]
)
def test_a_pulled_cable_leaves_each_file_whole(firmware, plug_in, sonardeck, trigger):
    board, reference_board = (
        plug_in(firmware | INSTALLED_FILES),
        plug_in(firmware | INSTALLED_FILES),
    )
    board.disconnect_at = trigger
    flags = "flash", "--chart", "alpha.txt", "--box", "other.txt"
    assert sonardeck(*flags)[0] == 1
    board.unplug()
    assert all(
        board.read_files()[path] in (INSTALLED_FILES[path], reference_board.read_files()[path])
        for path in INSTALLED_FILES
    )
    board.plug_in()
    assert sonardeck(*flags, board.port)[0] == 0
    assert board.read_files() == reference_board.read_files()


def test_a_damaged_copy_replaces_nothing(firmware, plug_in, sonardeck):
    board = plug_in(firmware | INSTALLED_FILES)
    board.corruption = (b"Li4uLi4u", b"Li4uLy4u")
    status, _, err = sonardeck("flash", "--chart", "alpha.txt")
    assert (status, "/own/charts.txt arrived damaged" in err) == (1, True)
    assert INSTALLED_FILES.items() <= board.read_files().items()
    board.plug_in()
    sonardeck("flash")
    assert board.read_files() == firmware | INSTALLED_FILES


def test_the_chart_count_of_a_board_is_limited(firmware, plug_in, sonardeck, monkeypatch):
    monkeypatch.setattr(board_storage, "MAX_CHARTS", 1)
    board = plug_in(firmware | INSTALLED_FILES)
    status, _, err = sonardeck("flash", "--chart", "alpha.txt")
    assert (status, "--forget charts" in err, board.read_files()) == (
        1,
        True,
        firmware | INSTALLED_FILES,
    )


@pytest.mark.parametrize("command", ["flash", "doctor"])
def test_boards_that_differ_are_warned_of(firmware, plug_in, sonardeck, command):
    plug_in(firmware | INSTALLED_FILES)
    empty_board = plug_in(firmware)
    status, _, err = sonardeck(command)
    assert (status, "warning: boards with unlike own data" in err) == (0, True)
    assert f"{empty_board.port} has 0000" in err


def test_doctor_reports_what_a_board_has(firmware, plug_in, sonardeck):
    plug_in(firmware | INSTALLED_FILES)
    assert "  own data     chart reef and 1 printed value, edition " in sonardeck("doctor")[1]
