from pathlib import Path

import pytest

from sonardeck.rules.charts import NAMES
from sonardeck_sim.charting import drawing, generation
from sonardeck_sim.cli import main

OPEN = ["." * 10] * 10


@pytest.fixture
def chart(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*words, rows=None, encoding="utf-8"):
        if rows is not None:
            Path("a.txt").write_bytes("\r\n".join(rows).encode(encoding))
        return main(["chart", *words]), *capsys.readouterr()

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_is_read_as_people_save_it_and_drawn(chart, encoding):
    rows = ["", *OPEN[:2], " . . # . . . . m . .\t", "", *OPEN[3:], ""]
    status, out, err = chart("a.txt", rows=rows, encoding=encoding)
    assert (status, err) == (0, "")
    assert out.startswith("a.txt: 10 by 10, 1 island\n")
    assert " 3 . . # . .   . . M . .\n" in out
    assert out.endswith("Playable and fair.\n")


@pytest.mark.parametrize(
    ("rows", "status", "message"),
    [
        ([], 2, "a.txt: a chart has 10 or 15 rows, and this has 0"),
        (OPEN[1:], 2, "a.txt: a chart has 10 or 15 rows, and this has 9"),
        (["", *OPEN[1:], "..."], 2, "a.txt:11: this row has 3 cells and needs 10"),
        (["....§.....", *OPEN[1:]], 2, "a.txt:1: '§' is no chart symbol"),
        (["#" * 10] * 10, 2, "a.txt: the chart has no sea"),
        (["." + "#" * 9] + ["#" * 10] * 9, 1, "a.txt: one cell of sea leaves no room"),
        # A boat cannot slip between two corners, or round the edge of the chart.
        (["", *OPEN[2:], "", "#.........", ".#........"], 1, "a.txt:12: islands cut off the sea"),
        (["...#......"] * 10, 1, "a.txt:1: islands cut off the sea at A1, B1, C1, A2, B2, C2 and"),
    ],
)
def test_a_bad_chart_is_refused_with_its_line(chart, rows, status, message):
    actual_status, out, err = chart("a.txt", rows=rows)
    assert (actual_status, out) == (status, "")
    assert err.startswith(message)


def test_an_uneven_chart_passes_with_the_reasons_listed(chart):
    status, out, _ = chart("a.txt", rows=[".#........", ".#........", *OPEN[2:]])
    assert status == 0
    assert "sector 1 has 2 islands, and sector 2 has 0; a dead end lies behind A2, A3." in out


@pytest.mark.parametrize("name", NAMES)
def test_a_built_in_chart_saved_as_a_file_passes(chart, name):
    drawn = chart(name.upper(), "--out", "copy.txt")[1]
    assert chart("copy.txt") == (0, drawn.replace(name, "copy.txt", 1), "")


def is_connected(cells):
    visited, frontier = set(), [min(cells)]
    while frontier:
        x, y = cell = frontier.pop()
        if cell in cells and cell not in visited:
            visited.add(cell)
            frontier += [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return visited == cells


@pytest.mark.parametrize(("size", "islands"), [(10, 0), (10, 8), (10, 20), (15, 27), (15, 45)])
def test_generated_charts_are_fair_by_an_independent_check(size, islands):
    grids = {
        tuple(drawing.list_rows(generation.generate_chart(seed, size, islands)))
        for seed in range(-1, 5)
    }
    assert len(grids) == (6 if islands else 1)
    for rows in grids:
        sea = {(x, y) for y in range(size) for x in range(size) if rows[y][x] == "."}
        assert len(sea) == size * size - islands
        sectors = [(x // 5, y // 5) for x, y in sea]
        sea_counts = [sectors.count(sector) for sector in set(sectors)]
        assert max(sea_counts) - min(sea_counts) <= 1
        assert all(is_connected(sea - {cell}) for cell in sea)


def test_the_manuals_seed_gives_the_manuals_chart_and_a_record_can_use_it(chart):
    out = chart("--seed", "7", "--size", "10", "--out", "reef.txt")[1]
    assert out in (Path(__file__).parents[2] / "docs/play/charts.md").read_text()
    Path("a.game").write_text("chart: reef.txt\nblue start A1\n")
    assert main(["replay", "a.game"]) == 0


def test_out_never_overwrites(chart):
    status, _, err = chart("--seed", "1", "--out", "a.txt", rows=["mine"])
    assert (status, err) == (2, "a.txt: this exists already; give --out a new name\n")
    assert Path("a.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "either a FILE"),
        ("alpha --seed 1", "either a FILE"),
        ("alpha --size 10", "go with --seed"),
        ("--seed 1 --size 12", "invalid choice"),
        ("--seed 1 --islands 46", "from 0 to 45"),
        ("--seed 1 --out no/where.txt", "No such file"),
        ("missing.txt", "No such file"),
    ],
)
def test_wrong_usage_is_named(chart, words, message):
    status, out, err = chart(*words.split())
    assert (status, out) == (2, "")
    assert message in err
