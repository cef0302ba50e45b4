from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sonardeck_sim.cli import main
from sonardeck_sim.errors import CommandError
from sonardeck_sim.owner_data import defaults
from sonardeck_sim.owner_data.charts import read_chart_files, sanitize_name
from sonardeck_sim.owner_data.reading import read_box

SEA = "..........\n"
GRID = "#.........\n" + SEA * 8 + "........#M\n"
LINE = "x......... " + ".......... " * 8 + "........xM"
SHEET = "sheet orbit:\n W: Ra X\n N: Ga X\n S: Ya X\n E: R G Y\n"
BOX = f"""\
class kasparov real-time: 7 1 7 1 7 twice
{SHEET}card long-shot: mate 9
text long-shot: Far, far: #1 runs {{}} steps.
chart reef:
{GRID}card bypass: radio
"""
ENTRIES = {
    "class kasparov real-time": "7 1 7 1 7 twice",
    "sheet orbit": "Ra X / Ga X / Ya X / R G Y",
    "card long-shot": "mate 9",
    "text long-shot": "Far, far: #1 runs {} steps.",
    "chart reef": LINE,
    "card bypass": "radio",
}


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_file(content, name="box.txt"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(name)


def test_the_template_has_every_mission_and_changes_nothing(capsys):
    assert main(["box", "--out", "box.txt"]) == main(["box", "box.txt"]) == 0
    assert "All of it is the same as ours" in capsys.readouterr().out
    assert main(["box"]) == 0
    assert capsys.readouterr().out == Path("box.txt").read_text()
    assert Path("box.txt").read_text().count("\nchart ") == 11


def test_the_manuals_example_is_valid(pytestconfig):
    page = (pytestconfig.rootpath / "docs/reference/chart-files.md").read_text()
    assert "chart dragon-5" in read_box(write_file(page.split("```box\n")[1].split("```")[0]))


def test_out_overwrites_nothing(capsys):
    write_file("an evening's typing")
    assert main(["box", "--out", "box.txt"]) == 2
    assert "exists already" in capsys.readouterr().err
    assert Path("box.txt").read_text() == "an evening's typing"


def test_the_check_lists_just_what_was_changed(capsys):
    write_file(
        defaults.format_template().replace("card bypass: engineer", "card bypass: mate") + "\n"
    )
    write_file(Path("box.txt").read_text() + f"chart reef:\n{GRID}chart alpha:\n{GRID}")
    assert main(["box", "box.txt"]) == 0
    assert capsys.readouterr().out.splitlines()[1:] == [
        "  card bypass: mate",
        "  chart reef: a new one",
        "  chart alpha: in place of ours",
    ]


@pytest.mark.parametrize(
    "content",
    [
        BOX,
        BOX.rstrip(),
        BOX.replace("\n", "\r\n\r\n"),
        BOX.replace(" ", " \t\N{NO-BREAK SPACE}"),
        BOX.replace("\n", "\n# rows: 10\n#\n# a note\n# row by row\n"),
        BOX.replace("\n", "  # why not\n").replace("steps.  # why not", "steps."),
        BOX.replace("card bypass", "##########\n#note\ncard bypass"),
        BOX.replace(GRID, " ".join(GRID)),
        BOX.replace(GRID, GRID.replace("#", "X").replace("M", "m")),
        BOX.replace("real-time", "Real Time").replace("card long-shot", "CARD Long Shot"),
        BOX.replace("7 1 7 1 7", "7, 1, 7, 1, 7,").replace("mate 9", "First Mate, 9"),
        BOX.replace(" W: Ra X\n N: Ga X", "north : ga, x\nWest: RA X"),
        BOX.encode("utf-8-sig"),
        BOX.encode("utf-16"),
        ("# caf\xe9\n" + BOX).encode("cp1252"),
    ],
)
def test_how_it_was_typed_or_saved_makes_no_difference(content):
    assert read_box(write_file(content)) == ENTRIES


@pytest.mark.parametrize(
    ("content", "line", "message"),
    [
        ("clas kasparov turns: 1", 1, "did you mean 'class'?"),
        ("class kasparow turns: 1", 1, "did you mean 'kasparov'?"),
        ("class kasparov turn: 1", 1, "did you mean 'turns'?"),
        ("class kasparov: 1 2 3 4 5", 1, "name a class and a pace"),
        ("class kasparov turns 1 2 3 4 5", 1, "a line needs a colon"),
        ("\nclass kasparov turns: 1 2 3 4", 2, "5 numbers from 1 to 7"),
        (": 1", 1, "unknown kind of line"),
        ("W: R X", 1, "unknown kind of line"),
        ("card bypass: mate\ncard Bypass: mate", 2, "already stands on line 1"),
        ("card bypas: mate", 1, "did you mean 'bypass'?"),
        ("card bypass: mat", 1, "did you mean 'mate'?"),
        ("card bypass: mate, reroute mate 1", 1, "bypass needs a station, and no more"),
        ("card deep-run: mate 10", 1, "an amount from 1 to 9"),
        ("text bypass: " + "a" * 81, 1, "this has 81"),
        ("text bypass:", 1, "this has 0"),
        ("text bypass: \xdcberbr\xfcckung", 1, "a console cannot show '\xdc'"),
        ("sheet orbit: R X / R X / R X / R X", 1, "each panel goes on a line below"),
        (SHEET.replace("Ya X", "Ya Z"), 4, "'Z' in panel S is no symbol"),
        (SHEET.replace("Ga X", "G " * 7), 3, "panel N has 7 symbols"),
        (SHEET.replace(" S:", " N:"), 4, "has its panel N already"),
        (SHEET.replace(" S:", " Soth:"), 4, "did you mean 'south'?"),
        (SHEET.replace(" S:", "#"), 1, "lacks its panel S"),
        (SHEET.replace("X", "R"), 1, "needs a radiation symbol"),
        ("chart ???:\n" + GRID, 1, "a chart needs a name"),
        ("chart reef: " + LINE, 1, "rows go below"),
        ("chart reef:\n" + SEA * 9, 1, "this has 9"),
        ("chart reef:\n" + GRID + "#.........", 1, "this has 11"),
        ("chart reef:\n\n" + GRID.replace("#M", "#"), 12, "this row has 9 cells"),
        ("chart reef:\n" + GRID.replace("#.", "#z"), 2, "'z' is no chart symbol"),
        ("chart reef:\n" + SEA * 8 + "#.........\n.#........", 11, "cut off the sea at A10"),
        ("chart reef:\n" + "##########\n" * 9 + "#######...", 1, "too little sea"),
        ("chart dragon-1:\n" + GRID.replace("#M", "12"), 1, "dragon-1 needs at least 1 of '3'"),
        ("chart dragon-3:\n" + GRID.replace("#", "b"), 1, "needs at least 4 of 'b', not 2"),
        ("chart dragon-4:\n" + GRID, 1, "needs at least 1 of '?'"),
        ("chart dragon-5:\n" + GRID.replace("M", "w"), 1, "needs 2 of 'w', not 1"),
        ("chart dragon-6:\n" + GRID, 1, "needs at least 1 of 'r' or 'g' or 'y'"),
        ("chart india:\np#........\n##........\n" + SEA * 8, 2, "no boat can come beside A1"),
        ("".join(f"chart a{index}:\n{GRID}" for index in range(51)), 551, "50 charts at most"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_is_refused_with_its_line_and_the_cause(capsys, content, line, message):
    assert main(["box", str(write_file(content))]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert err.startswith(f"box.txt:{line}: ")
    assert message in err


def test_a_missing_or_empty_file_is_refused(capsys):
    assert main(["box", "box.txt"]) == main(["box", str(write_file("# nothing\n"))]) == 2
    assert "it has no values" in capsys.readouterr().err


@settings(
    max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(
    st.integers(0, len(BOX)), st.integers(0, 12), st.text(":#/, \nxXW1\x0c\u0130\u2028", max_size=4)
)
def test_no_typo_crashes_the_parser_or_corrupts_a_boards_file(offset, deleted_count, typed):
    try:
        entries = read_box(write_file(BOX[:offset] + typed + BOX[offset + deleted_count :]))
    except CommandError as error:
        assert str(error).startswith("box.txt:")  # noqa: PT017
    else:
        assert all(
            (key + value).isascii() and value.isprintable() for key, value in entries.items()
        )


@pytest.mark.parametrize(
    ("stem", "name"),
    [
        ("My Reef (2)", "my-reef-2"),
        ("\xc4rmelkanal #1: a", "armelkanal-1-a"),
        ("Dragon_7", "dragon-7"),
        ("a very long name indeed", "a-very-long-na"),
    ],
)
def test_a_charts_name_suits_the_oled_and_a_record(stem, name):
    assert sanitize_name(stem) == name


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"\u6d77.txt": GRID}, "\u6d77.txt: rename it"),
        ({"Reef.txt": GRID, "reef.map": GRID}, "reef.map: Reef.txt is called 'reef' too"),
        ({"dragon-5.txt": GRID}, "dragon-5.txt:1: dragon-5 needs 2 of 'w'"),
        ({"a.txt": "\n" + SEA * 8 + "#.........\n.#........"}, "a.txt:11: islands cut off"),
    ],
)
def test_a_bad_chart_file_is_refused(files, message):
    with pytest.raises(CommandError) as refusal:
        read_chart_files([write_file(content, name) for name, content in files.items()])
    assert (str(refusal.value)[: len(message)], refusal.value.status) == (message, 2)
