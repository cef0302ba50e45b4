import re
from pathlib import Path

import pytest

from sonardeck.rules import Chart, Game, Refused
from sonardeck.rules.cells import format_cell, has_bit
from sonardeck.rules.charts import MISSIONS
from sonardeck.scenarios.registry import get_mission_titles
from sonardeck_sim.cli import main
from sonardeck_sim.debrief import page
from sonardeck_sim.records.record import read_record
from tests.support.debriefs import DUEL, generate_random_record, parse_timeline

GAMES = Path(__file__).parents[1] / "games"
SHAPES = Path(page.__file__).with_name("static") / "shapes.js"


@pytest.fixture
def run_debrief(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run_command(record, *flags):
        Path("a.game").write_text(record, encoding="utf-8")
        assert main(["debrief", "a.game", "--out", "a.html", *flags]) == 0
        return parse_timeline(Path("a.html").read_text())

    return run_command


def list_highlights(timeline):
    items = [
        highlight for moment in timeline["moments"] for highlight in moment.get("highlights", [])
    ]
    return [(highlight["kind"], highlight["text"]) for highlight in items]


def get_track(timeline, team):
    return [(format_cell(point["cell"]), point["how"]) for point in timeline["tracks"][team]]


def get_response_times(timeline):
    return {(row["station"], row["task"].split()[0]): row["teams"] for row in timeline["responses"]}


def test_a_debrief_has_the_routes_hits_and_comments(run_debrief):
    timeline = run_debrief(DUEL)
    assert (timeline["verdict"], timeline["notes"]) == ("Blue won", ["A friendly"])
    assert get_track(timeline, 1) == [("K6", "start"), ("J6", "move"), ("J5", "move")]
    assert list_highlights(timeline) == [
        ("miss", "Yellow sailed within reach of Blue's mine at I5"),
        ("hit", "Blue: mine I5. Yellow took 1. Blue won"),
    ]
    [trap] = [moment for moment in timeline["moments"] if moment.get("comment") == "the trap"]
    assert [format_cell(thing["cell"]) for thing in trap["state"]["things"]] == ["I5"]


def test_a_blast_one_cell_short_is_a_near_miss_and_one_farther_off_is_not(run_debrief):
    early = re.sub(r"@\d+ yellow (move|charge|mark).*", "", DUEL)
    assert list_highlights(run_debrief(early)) == [
        ("miss", "Yellow was one cell clear of the blast at I5")
    ]
    assert list_highlights(run_debrief(early.replace("K6", "L6"))) == []


def test_a_stationary_boat_beside_a_mine_is_not_reported_as_sailing(run_debrief):
    laid = DUEL.partition("@19")[0].replace("K6", "J6")
    assert list_highlights(run_debrief(laid + "yellow surface\n")) == [
        ("miss", "Blue's mine at I5 was dropped within reach of Yellow"),
        ("miss", "Yellow surfaced within reach of Blue's mine at I5"),
    ]


def test_a_secret_event_names_its_team(run_debrief):
    timeline = run_debrief(generate_random_record("dragon-3"))
    texts = [text for moment in timeline["moments"] for text in moment.get("says", [])]
    assert any(re.match("(Blue|Yellow)'s ", text) for text in texts)
    assert not any(text.startswith("Our ") for text in texts)


def test_boats_that_pass_close_are_reported_once(run_debrief):
    moves = "".join(f"blue move E\nblue charge mine\nblue mark E{n}\n" for n in (1, 2, 4))
    timeline = run_debrief("blue start A5\nyellow start C6\n" + moves)
    assert list_highlights(timeline) == [
        ("miss", "The boats came within a cell of each other at C6")
    ]


def test_response_times_run_from_when_a_task_fell_due(run_debrief):
    times = get_response_times(run_debrief(DUEL))
    assert times["First Mate", "charging"][0] == {"times": 5, "median": 1, "slowest": 5}
    assert times["Engineer", "marking"][0] == {"times": 5, "median": 2, "slowest": 3}
    assert times["Captain", "steering"] == [
        {"times": 5, "median": 2, "slowest": 7},
        {"times": 2, "median": 11, "slowest": 21},
    ]


def test_a_wait_for_the_enemy_is_not_counted(run_debrief):
    held = DUEL.replace("@41 blue detonate I5", "@41 blue resume\n@60 yellow move N")
    assert get_response_times(run_debrief(held))["Captain", "steering"][1]["slowest"] == (
        31 - 27
    ) + (60 - 41)


def test_each_station_is_timed_as_it_secures_the_boat(run_debrief):
    orders = ["blue start A1", "yellow start O1", "blue surface"] + ["blue secure"] * 4
    timeline = run_debrief("\n".join(f"@{s} {o}" for s, o in zip((0, 0, 1, 2, 4, 7, 11), orders)))
    stations = ("Engineer", "First Mate", "Radio Operator", "Captain")
    assert [
        get_response_times(timeline)[station, "securing"][0]["median"] for station in stations
    ] == [1, 2, 3, 4]
    assert get_track(timeline, 0) == [("A1", "start"), ("A1", "surface")]


@pytest.mark.parametrize("time", ["", "@2"])
def test_a_missing_or_decreasing_time_invalidates_only_its_own_tasks(run_debrief, time):
    times = get_response_times(run_debrief(DUEL.replace("@15", time)))
    assert times["Engineer", "marking"][0]["times"] == 4


def assert_matches_game(timeline, path):
    """Assert that the last moment is the game's final position."""
    record = read_record(path)
    game = Game(record.setup)
    for _, order in record.orders:
        try:
            game.play(order)
        except Refused:
            continue
    state = {}
    for moment in timeline["moments"]:
        state |= moment["state"]
    assert (timeline["winner"], state["damage"]) == (game.winner, game.public.damage)
    for team, boat in enumerate(game.boats):
        assert [point["cell"] for point in timeline["tracks"][team]][
            -len(boat.route) :
        ] == boat.route
        mines = [item for item in state["things"] if (item["kind"], item["team"]) == ("mine", team)]
        assert [mine["cell"] for mine in mines] == boat.mines


@pytest.mark.parametrize("path", sorted(GAMES.glob("*.game")), ids=lambda path: path.stem)
def test_every_stored_game_has_a_debrief(run_debrief, path):
    timeline = run_debrief(path.read_text(), "--keep-going")
    assert_matches_game(timeline, path)
    state = {}
    for index, moment in enumerate(timeline["moments"]):
        state |= moment["state"]
        for points, suspected in zip(timeline["tracks"], state["suspected"]):
            reached = [point["cell"] for point in points if point["moment"] <= index]
            assert not reached or has_bit(int(suspected, 16), reached[-1])


EXPECTED_KINDS = {
    "dragon-1": {"base-1", "base-2", "base-3"},
    "dragon-2": {"helicopter", "cruiser"},
    "dragon-3": {"site", "lab"},
    "dragon-4": {"zone"},
    "dragon-5": {"whirlpool", "access"},
    "dragon-6": {"zone-red", "zone-green", "zone-yellow"},
    "dragon-7": {"risen"},
    "india": {"zone", "port"},
    "hotel": {"field"},
    "juliet": set(),
    "kilo": {"current-n", "current-e", "current-s", "current-w"},
}


@pytest.mark.parametrize("mission", MISSIONS)
def test_every_missions_debrief_has_its_own_objects(run_debrief, mission):
    timeline = run_debrief(generate_random_record(mission))
    assert_matches_game(timeline, Path("a.game"))
    things = [item for moment in timeline["moments"] for item in moment["state"].get("things", [])]
    kinds = {thing["kind"] for thing in timeline["fixtures"] + things}
    assert kinds >= EXPECTED_KINDS[mission]
    assert timeline["facts"][0] == get_mission_titles()[mission]
    shapes = SHAPES.read_text().replace('"', "")
    assert all(f"\n  {kind}: " in shapes for kind in kinds)


def test_a_passage_through_the_whirlpools_is_a_leap_and_a_key_moment(run_debrief):
    entrance, exit_cell = Chart.load_built_in("dragon-5").find_marked_cells("w")
    start = format_cell(entrance - 1)
    timeline = run_debrief(
        "chart: dragon-5\nblue note column A\nyellow note row 1\n"
        f"blue start {start}\nyellow start O1\nblue move E\n"
    )
    ends = [(format_cell(entrance), "move"), (format_cell(exit_cell), "leap")]
    assert get_track(timeline, 0) == [(start, "start"), *ends]
    assert list_highlights(timeline) == [("feat", "Blue: through the whirlpool")]


@pytest.mark.parametrize(
    ("record", "out", "status", "message"),
    [
        ("blue start C2\n", "a.html", 1, "a.txt:1: C2 is an island"),
        ("blue strat C5\n", "a.html", 2, "a.txt:1: unknown order"),
        ("game: uboat\n", "a.html", 2, "a.txt:1: this is a U-Boat patrol"),
        (DUEL, "./a.txt", 2, "a.txt: this exists already"),
        (DUEL, "no/a.html", 2, "no/a.html: cannot write: No such file"),
        (DUEL, ".", 2, ".: this exists already"),
    ],
    ids=["refused", "malformed", "patrol", "itself", "no directory", "directory"],
)
def test_an_error_is_named_and_writes_nothing(run_debrief, capsys, record, out, status, message):
    Path("a.txt").write_text(record)
    assert main(["debrief", "a.txt", "--out", out]) == status
    assert capsys.readouterr().err.startswith(message)
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("a.txt", record)]


@pytest.mark.parametrize(
    "content", [b"Sonardeck save \x01", b"<!doctype html><title>Mine</title>", b""]
)
def test_out_replaces_only_an_earlier_debrief_page(run_debrief, content):
    Path("a.txt").write_text(DUEL)
    Path("b.txt").write_text("blue start A1\n")
    Path("other.html").write_bytes(content)
    assert main(["debrief", "a.txt", "--out", "other.html"]) == 2
    assert Path("other.html").read_bytes() == content
    for name in ("a.txt", "b.txt"):
        assert main(["debrief", name, "--out", "page.html"]) == 0
        assert f'"title":"{name}"' in Path("page.html").read_text()
