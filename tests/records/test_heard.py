"""`sonardeck track` on a record of announcements alone."""

import json
from pathlib import Path

import pytest

from sonardeck.rules import Chart, Game, Refused
from sonardeck.rules.cells import format_cell, members
from sonardeck.rules.orders import TEAMS
from sonardeck_sim.cli import main
from sonardeck_sim.records.record import read_record

GAMES = sorted((Path(__file__).parents[1] / "games").glob("*.game"))
OPEN_SEA = "grid: " + ".......... " * 10 + "\n"


@pytest.fixture
def track(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(content, *flags, target="yellow"):
        Path("a.game").write_text(content, encoding="utf-8")
        return main(["track", "a.game", "--target", target, *flags]), *capsys.readouterr()

    return run


@pytest.fixture
def track_last_entry(track):
    def run(content, key="cells"):
        status, out, err = track(content, "--json")
        assert (status, err) == (0, "")
        return set(json.loads(out)[-1][key])

    return run


def build_cell_names(columns, rows):
    return {f"{column}{row}" for column in columns for row in rows}


def test_each_heading_has_an_entry_and_the_last_has_every_cell_that_fits(track):
    text = "# calls\nchart: alpha\n" + "".join(f"yellow move {heading}\n" for heading in "NNEE")
    entries = json.loads(track(text, "--json")[1])
    sea = set(members(Chart.load_built_in("alpha").sea))
    ends = [end for end in sorted(sea) if {end - 1, end - 2, end + 14, end + 30} <= sea]
    assert [entry["line"] for entry in entries] == [3, 4, 5, 6]
    assert entries[-1]["cells"] == [format_cell(end) for end in ends]


@pytest.mark.parametrize(
    ("calls", "expected"),
    [
        ("blue drone 1 yes", build_cell_names("ABCDE", range(1, 6))),
        (
            "blue drone 1 no; @2.5 BLUE Drone B no; blue drone 3 no",
            build_cell_names("FGHIJ", range(6, 11)),
        ),
        ("yellow drone 1 yes; yellow surface 4", build_cell_names("FGHIJ", range(6, 11))),
        (
            "yellow answer row 1 column A",
            build_cell_names("A", range(2, 11)) | build_cell_names("BCDEFGHIJ", [1]),
        ),
        ("blue torpedo A1 yellow 1", {"A2", "B1", "B2"}),
        ("blue torpedo A1 blue 0 yellow 2; yellow move S", {"A2"}),
        ("blue torpedo A1 yellow 2; blue torpedo A2; blue detonate B2 blue 1", {"A1"}),
        (
            "blue torpedo A1 yellow 2; yellow silence",
            build_cell_names("ABCDE", [1]) | build_cell_names("A", range(1, 6)),
        ),
        ("yellow torpedo A1 yellow 0; yellow torpedo E5", {"E1", "D2", "C3", "B4", "A5"}),
        ("yellow mine; yellow move E; yellow move E; yellow detonate A1", {"D1", "C2", "D2"}),
        ("blue torpedo A1 yellow 2; yellow move E; yellow surface 1; yellow move W", {"A1"}),
        ("blue torpedo A1 yellow 2; yellow charge mine; yellow mark N1; blue end", {"A1"}),
    ],
)
def test_each_call_narrows_the_cells(track_last_entry, calls, expected):
    assert track_last_entry(OPEN_SEA + calls.replace("; ", "\n")) == expected


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        (
            "yellow N; yellow north; Yellow heading East!",
            "yellow move N; yellow move N; yellow move E",
        ),
        (
            "yellow move NNE; yellow e, s",
            "; ".join(f"yellow move {heading}" for heading in "NNEES"),
        ),
        ("yellow surface in sector 5", "yellow surface 5"),
        ("yellow Surface in sector A!", "yellow surface 1"),
        ("blue torpedo F5 clear", "blue torpedo F5 yellow 0"),
        ("yellow torpedo F5 clear", "yellow torpedo F5 blue 0"),
        ("blue Torpedo launched, impact in C6! Direct hit", "blue torpedo C6 yellow 2"),
        ("blue fire torpedo at B6, indirect hit", "blue torpedo B6 yellow 1"),
        ("blue Stop, I\u2019m blowing up the mine! E5 yellow clear", "blue detonate E5 yellow 0"),
        ("yellow Mine dropped!; yellow detonate mine at E5", "yellow mine; yellow detonate E5"),
        ("yellow N; yellow silent running", "yellow move N; yellow silence"),
        ("blue Activate Drone \u2013 are you in sector B? Yes", "blue drone 2 yes"),
        ("yellow We are on the N line and in Sector 7", "yellow answer column N sector 7"),
    ],
)
def test_a_spoken_call_equals_its_notation(track_last_entry, spoken, written):
    assert track_last_entry(spoken.replace("; ", "\n")) == track_last_entry(
        written.replace("; ", "\n")
    )


def test_a_record_with_no_call_about_the_target_is_an_error(track):
    status, out, err = track("blue move N\nblue move E\n")
    assert (status, out) == (2, "")
    assert "no call of Yellow's" in err


def test_a_current_is_followed(track_last_entry):
    calls = (
        "N; N; answer column A sector 6; N; answer column A sector 6; E; "
        "answer column B sector 6; ENEENNN"
    )
    assert "H8" in track_last_entry(
        "chart: kilo\n" + "".join(f"yellow {call}\n" for call in calls.split("; "))
    )


@pytest.mark.parametrize(
    ("calls", "expected"),
    [
        ("dragon-5; blue torpedo D5 direct; yellow N; yellow whirlpool passage!", {"L12"}),
        ("dragon-7; blue island H3 clear; blue island H4 yellow 1", {"G4", "I4", "H5"}),
        ("hotel; blue drone 1 yes; yellow S; yellow field", {"A2", "A3"}),
        ("india; blue kraken A1 direct", {"A1"}),
        ("alpha; blue torpedo A1 direct; yellow S; yellow card dead reckoning; yellow N", {"A1"}),
    ],
)
def test_a_missions_call_narrows_the_cells(track_last_entry, calls, expected):
    assert track_last_entry("chart: " + calls.replace("; ", "\n")) == expected


def test_possible_mines_are_listed(track_last_entry):
    text = OPEN_SEA + "yellow mine\nyellow move S\nblue torpedo A4 yellow 2\nblue drone 1 yes"
    assert track_last_entry(text, "mines") == {"A2", "B2"}  # the torpedo cleared the others


def test_surfacing_on_ice_narrows_the_cells_only_if_the_damage_was_heard(track_last_entry):
    on_holes = track_last_entry("chart: delta\nyellow surface 3 yellow 0")
    under_ice = track_last_entry("chart: delta\nyellow surface 3 yellow 1")
    assert on_holes <= set(map(format_cell, Chart.load_built_in("delta").find_marked_cells("o")))
    assert under_ice == track_last_entry("chart: delta\nyellow surface 3") - on_holes


def test_when_nothing_fits_the_line_is_named_and_the_last_picture_is_kept(track):
    text = "yellow move N\nyellow move S\nyellow move E\n"
    status, out, err = track(text, "--json")
    assert [bool(entry["cells"]) for entry in json.loads(out)] == [True, False, False]
    assert (status, err.count("\n")) == (1, 1)
    assert err.startswith("a.game:2: no cell fits 'yellow move S'")
    assert " 1 @ @ " in track(text)[1]


@pytest.mark.parametrize(
    ("call", "status", "expected_message"),
    [
        ("yellow mvoe N", 2, "did you mean 'move'?"),
        ("yelow silence", 2, "did you mean 'yellow'?"),
        ("yellow", 2, "an order must follow"),
        ("yellow silence E 3", 2, "write only 'yellow silence'"),
        ("yellow surface", 2, "lacks the sector"),
        ("blue drone 2", 2, "then the answer"),
        ("blue drone 2 yse", 2, "did you mean 'yes'?"),
        ("blue torpedo", 2, "lacks a cell"),
        ("blue torpedo A1 yellow", 2, "the damage must follow"),
        ("blue torpedo A1 yellow 1 yellow 2", 2, "given twice"),
        ("blue kraken A1", 1, "no such call"),
        ("yellow whirlpool", 1, "no such call"),
        ("yellow move NNX", 2, "unknown heading 'nnx'"),
        ("blue torpedo A1 claer", 2, "did you mean 'clear'?"),
        ("blue torpedo Z9", 1, "off the chart"),
        ("blue torpedo C2", 1, "C2 is an island"),
        ("blue scenario A1", 1, "no weapon of its own"),
        ("yellow surface 10", 1, "no such sector"),
        ("yellow answer row 1 row 2", 1, "different kinds"),
        ("yellow answer row 16 column A", 1, "no such row"),
    ],
)
def test_a_bad_call_is_named_with_its_line(track, call, status, expected_message):
    code, out, err = track(f"yellow move N\n{call}\n", "--json")
    assert (code, out, err[:10]) == (status, "", "a.game:2: ")
    assert expected_message in err


def test_a_charts_weapon_is_refused_where_the_chart_has_none_of_it(track):
    code, _, err = track("chart: echo\n\nblue scenario H8\n", "--json")
    assert code == 1
    assert "H8 has no Archer mine" in err


def test_replay_points_a_heard_record_to_track(track, capsys):
    track("yellow silence\n")
    assert main(["replay", "a.game"]) == 2
    assert "heard record" in capsys.readouterr().err


@pytest.mark.parametrize("command", [["replay"], ["debrief", "--out", "a.html"]])
def test_a_heard_record_of_headings_alone_is_pointed_to_track_too(track, capsys, command):
    track("yellow move N\n")
    assert main([*command, "a.game"]) == 1
    assert "`sonardeck track` reads a heard record" in capsys.readouterr().err


def test_the_manuals_example_fits(track_last_entry, pytestconfig):
    page = (pytestconfig.rootpath / "docs/reference/records.md").read_text()
    assert track_last_entry(page.split("```heard\n")[1].split("```")[0]) == {"F8"}


def format_heard_call(order, events, with_damage):
    """What a Radio Operator writes down for an accepted order."""
    team = TEAMS[order.team]
    for event in events:
        if event.kind in ("heading", "answer"):
            return str(order)
        if event.kind in ("silence", "mine"):
            return f"{team} {event.kind}"
        if event.kind == "surface":
            return f"{team} surface {event.args[0] + 1}"
        if event.kind == "drone":
            return f"{order} {'yes' if event.args[1] else 'no'}"
        if event.kind in ("torpedo", "detonate", "scenario"):
            return f"{order} " + "blue {} yellow {}".format(*event.args) * with_damage
    return None


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_the_true_cell_and_mines_of_a_whole_game_are_always_listed(track, path):
    record = read_record(path)
    for target, with_damage in enumerate((True, False)):
        game, calls, truth = Game(record.setup), [], []
        for _, order in record.orders:
            try:
                call = format_heard_call(order, game.play(order), with_damage)
            except Refused:
                continue
            if call and game.winner is None:
                boat = game.boats[target]
                calls.append(call)
                truth.append((format_cell(boat.at), set(map(format_cell, boat.mines))))
        out = track("\n".join([str(record.setup), *calls]), "--json", target=TEAMS[target])[1]
        for entry, (cell, mines) in zip(json.loads(out), truth, strict=True):
            assert cell in entry["cells"]
            assert mines <= set(entry["mines"])
