import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sonardeck_sim.charting.reading import read_chart_file
from sonardeck_sim.cli import main
from sonardeck_sim.errors import CommandError
from sonardeck_sim.records.record import read_record
from tests.support.debriefs import parse_timeline

STARTS = "blue start C5\nyellow start M10\n"
OPENING = "chart: alpha\npace: real-time\n\n" + STARTS + "blue move S\nblue charge torpedo\n"
GRID = "..........\n" * 9 + "........#M\n"


@pytest.fixture
def replay(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(content, *flags):
        Path("a.game").write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main(["replay", "a.game", *flags])
        return status, *capsys.readouterr()

    return run


def test_the_position_is_drawn(replay):
    status, out, err = replay(OPENING)
    assert (status, err) == (0, "")
    assert " 6 . . @ . ." in out
    assert "torpedo 1/3" in out


@pytest.mark.parametrize(
    "content",
    [
        OPENING.upper(),
        OPENING.replace(" ", " \t  ").replace(":", " :"),
        OPENING.replace(": ", ":"),
        OPENING.replace("\n", "\r\n\r\n"),
        OPENING.replace("\n", "\r"),
        OPENING.replace("\n", "  # note: why\n"),
        OPENING.replace(" ", "\N{NO-BREAK SPACE}"),
        OPENING.replace("blue move S", "@12.5 blue move south"),
        OPENING.rstrip(),
        OPENING.encode("utf-8-sig"),
        OPENING.encode("utf-16"),
        OPENING.encode("utf-16-be"),
        ("# caf\xe9\n" + OPENING).encode("cp1252"),
    ],
)
def test_how_a_record_was_typed_or_saved_makes_no_difference(replay, content):
    assert replay(content, "--json") == replay(OPENING, "--json")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("blue mvoe N", "unknown order 'mvoe'; did you mean 'move'?"),
        ("bleu move N", "unknown team 'bleu'; did you mean 'blue'?"),
        ("blue move nrth", "unknown heading 'nrth'; did you mean 'north'?"),
        ("blue charge torpdo", "unknown system 'torpdo'; did you mean 'torpedo'?"),
        ("blue torpedo 7G", "'7G' is not a cell, such as C5"),
        ("blue drone five", "'five' is not a sector, such as 5"),
        ("blue mark Q1", "'Q1' is not a symbol, such as S1"),
        ("blue answer row 4", "'answer' lacks a fact, such as row 4"),
        ("blue surface now", "'now' is one word too many for 'surface'"),
        ("blue", "an order must follow the team, such as 'blue move N'"),
        ("@soon blue stop", "'@soon' is not a time in seconds, such as @12.5"),
        ("pace: turns", "'pace:' must stand before the first order"),
        ("blue \x1b[2J", "unknown order '\\x1b[2J'; did you mean"),
    ],
)
def test_a_malformed_order_is_one_line_and_exit_2_even_after_a_refusal(replay, line, message):
    status, out, err = replay(STARTS + "blue dive\n" + line, "--keep-going", "--json")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert err.startswith(f"a.game:4: {message}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("chart: alfa", "1: unknown chart 'alfa'; did you mean 'alpha'?"),
        ("chart: maps/mine.txt", "1: there is no chart file 'maps/mine.txt'"),
        ("pace: turn", "1: unknown pace 'turn'; did you mean 'turns'?"),
        ("gaol: hunt", "1: unknown set-up line 'gaol'; did you mean 'goal'?"),
        ("goal: hunt\ngoal: hunt", "2: 'goal:' already stands on line 1"),
        ("goal:", "1: 'goal:' lacks a value"),
        ("chart alpha", "1: a colon must follow 'chart'"),
    ],
)
def test_a_malformed_set_up_is_one_line_and_exit_2(replay, text, message):
    assert replay(text) == (2, "", f"a.game:{message}\n")


@pytest.mark.parametrize(
    "order", ["start Z99", "start A0", "start P1", "mark S9", "drone 12", "silence E 5"]
)
def test_a_well_formed_order_that_cannot_be_is_refused_with_exit_1(replay, order):
    status, out, err = replay(f"yellow start A1\nblue {order}\n")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert err.startswith("a.game:2: ")


def test_keep_going_lists_the_refused_orders(replay):
    record = "blue start B2\nyellow start A1\nblue move E\nblue move S\n"
    assert replay(record) == (1, "", "a.game:3: East is an island\n")
    status, out, _ = replay(record, "--keep-going")
    assert (status, out.splitlines()[-1]) == (0, "a.game:3: East is an island")
    position = json.loads(replay(record, "--keep-going", "--json")[1])
    assert (position["refused"], position["blue"]["at"]) == ([3], "B3")


def test_a_chart_file_is_found_from_the_record(tmp_path, capsys):
    (tmp_path / "Maps").mkdir()
    (tmp_path / "Maps/My Sea.txt").write_text(GRID.replace("\n", "\r\n"), encoding="utf-16")
    (tmp_path / "a.game").write_text("chart: Maps/My Sea.txt\nblue start I10\n")
    assert main(["replay", str(tmp_path / "a.game")]) == 1
    assert capsys.readouterr().err.endswith(":2: I10 is an island\n")


def test_a_bad_chart_file_is_named_with_its_line(replay):
    Path("sea.txt").write_text("\n" + GRID.replace("#", "z"))
    status, _, err = replay("chart: sea.txt")
    assert status == 2
    assert err.startswith("a.game:1: bad chart: sea.txt:11: 'z' is no chart symbol")


def test_a_huge_file_is_rejected(replay):
    assert replay("#" * 6_000_000) == (2, "", "a.game: the file is over 5 MB\n")


@pytest.mark.parametrize("argv", [[], ["replay"], ["replay", "no such.game"], ["replay", "."]])
def test_wrong_usage_is_one_line_and_exit_2(argv, capsys):
    assert main(argv) == 2
    assert capsys.readouterr().err.count("\n") == 1


WORDS = st.sampled_from([*OPENING.split(), "\n", "answer", "row", "@", "#", "9" * 5000, "\0", "²"])
FILES = st.binary(max_size=300) | st.lists(WORDS).map(lambda words: " ".join(words).encode())


@pytest.mark.parametrize("read", [read_record, read_chart_file])
@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(content=FILES)
def test_any_bytes_are_read_or_refused_with_a_short_message(read, content):
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "any")
        path.write_bytes(content)
        try:
            message = None if read(path) else "nothing was returned"
        except CommandError as error:
            message = str(error)
        assert message is None or (message.startswith(str(path)) and len(message) < 500)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("typed", ["récif.txt", '"récif.txt"'])
def test_a_chart_file_with_an_accent_in_its_name_is_found(replay, encoding, typed):
    Path("récif.txt").write_text(GRID)
    status, out, _ = replay(f"chart: {typed}\n".encode(encoding))
    assert (status, out.split(",")[0]) == (0, "récif.txt")


def test_a_stray_byte_in_a_comment_does_not_hide_a_chart_file_with_an_accent(replay):
    Path("récif.txt").write_text(GRID)
    status, out, _ = replay("chart: récif.txt\n".encode() + b"# Zo\xe9\n")
    assert (status, out.split(",")[0]) == (0, "récif.txt")


def test_a_comment_saved_as_windows_1252_reaches_the_debrief(replay):
    replay(("# Équipe de Zoé\n" + STARTS).encode("cp1252"))
    assert main(["debrief", "a.game", "--out", "a.html"]) == 0
    assert "Équipe de Zoé" in str(parse_timeline(Path("a.html").read_text(encoding="utf-8")))


def test_a_charts_name_reaches_the_terminal_as_text(replay):
    grid = " ".join(GRID.replace("#", "x").split())
    status, out, _ = replay(f"chart: \x1b[2J\x1b]0;reef\x07\x9b\ngrid: {grid}\n")
    assert (status, out.split(",")[0]) == (0, "?[2J?]0;reef??")


def test_a_records_name_reaches_the_terminal_as_text(replay, capsys):
    Path("\x1b[2J.game").write_text(STARTS + "blue dive\n")
    for command in ("replay", "replay --keep-going", "debrief --keep-going --out a.html"):
        main([*command.split(), "\x1b[2J.game"])
        assert "?[2J.game:3: " in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    "name",
    ["reef #2.txt", "#2.txt", "maps/no#2.txt  # the second", "sea #2", "reef#2", "alpha #2.txt"],
)
def test_a_file_name_truncated_at_a_hash_is_reported(replay, name):
    Path("alpha #2.txt").write_text(GRID)
    Path("sea #2").write_text(GRID)
    status, _, err = replay(f"chart: {name}\n")
    assert status == 2
    assert err.startswith(f"a.game:1: '#' begins a comment, so '{name}' is cut to ")


def test_a_comment_after_a_chart_is_still_a_comment(replay):
    assert replay("chart: alpha #see.txt\n")[0] == 0
    assert replay(f"chart: reef #2.txt\ngrid: {'.......... ' * 10}")[0] == 0
    assert "did you mean 'alpha'?" in replay("chart: alfa  # see notes.txt\n")[2]


@pytest.mark.parametrize(
    ("content", "description"),
    [
        (GRID, "a chart"),
        ("Reef\n" + GRID.replace("#", "X"), "a chart"),
        (json.dumps([[0] * 10] * 10), "a chart"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "a picture"),
        ("#.........\n" * 10, "a chart"),
        ("Chart: Reef\n" + GRID, "a chart"),
        (bytes(range(256)), "not plain text"),
        ('<?xml version="1.0"?>\n<svg viewBox="0 0 1 1"></svg>', "a picture"),
        ("<!doctype html>\n<title>Debrief</title>", "a web page"),
        ("{\\rtf1\\ansi\n\\f0 blue start A1\\\n}", "rich text; save it again as plain text"),
    ],
)
def test_another_kind_of_file_is_reported_as_not_a_record(replay, content, description):
    status, out, err = replay(content)
    assert (status, out) == (2, "")
    assert err.startswith(f"a.game: this is no game record: it is {description}")


def test_a_mistyped_record_with_a_json_grid_is_not_taken_for_a_chart(replay):
    assert "did you mean 'pace'?" in replay(f"pase: turns\ngrid: {[[0] * 10] * 10}")[2]


@pytest.mark.parametrize("content", ["", "# to do\n", "chart: bravo\n", "game: uboat\n"])
def test_an_empty_record_says_that_it_has_no_orders(replay, content):
    status, out, err = replay(content)
    assert (status, out.splitlines()[-1], err) == (0, "a.game has no orders.", "")
    assert json.loads(replay(content, "--json")[1])["over"] is False
