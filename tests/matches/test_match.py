import json
from collections import Counter

import pytest

from sonardeck_sim.cli import main
from sonardeck_sim.matches import series


@pytest.fixture
def match(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda flags: (main(["match", *flags.split()]), *capsys.readouterr())


def read_records(directory):
    return [path.read_text().split("\n", 1)[1] for path in sorted(directory.glob("*.game"))]


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--scenario echo-10 --pace turns --blue hard",
        "--scenario delta --yellow random",
        "--scenario dragon-5 --set armada=on --set blue-cards=bypass,reroute",
        "--scenario kilo --pace turns --set Yellow-sheet=Orbit",
    ],
)
def test_the_records_replay_to_the_results(match, tmp_path, capsys, flags):
    status, out, _ = match(f"--games 4 --seed 1 --records out --json {flags}")
    winners = Counter()
    for path in (tmp_path / "out").iterdir():
        assert main(["replay", str(path), "--json"]) == 0
        winners[json.loads(capsys.readouterr().out)["winner"]] += 1
    results = json.loads(out)
    assert (status, results["games"], results["unfinished"], winners.total()) == (0, 4, 0, 4)
    assert [results[key] for key in ("blue", "yellow", "draws")] == [
        winners[key] for key in ("blue", "yellow", "draw")
    ]


def test_a_set_up_line_reaches_every_game(match, tmp_path):
    match("--games 2 --seed 1 --pace turns --set blue-class=kasparov --set first=blue --records a")
    games = read_records(tmp_path / "a")
    assert ["blue-class: kasparov" in game and "first: blue" in game for game in games] == [1, 1]


def test_a_seed_gives_the_same_games_and_its_neighbour_none_of_them(match, tmp_path):
    for directory, seed in (("a", 7), ("b", 7), ("c", 8)):
        match(f"--games 3 --seed {seed} --records {directory}")
    assert read_records(tmp_path / "a") == read_records(tmp_path / "b")
    assert len({*read_records(tmp_path / "a"), *read_records(tmp_path / "c")}) == 6


@pytest.mark.parametrize(("better", "worse"), [("easy", "random"), ("hard", "easy")])
def test_the_better_level_wins(match, better, worse):
    results = json.loads(match(f"--games 20 --seed 2 --blue {worse} --yellow {better} --json")[1])
    assert results["yellow"] >= 15


def test_the_table_gives_intervals_and_progress_goes_to_standard_error(match):
    _, out, err = match("--scenario alpha-10 --blue easy --yellow random")
    assert out.splitlines()[1].startswith("blue (easy)")
    assert "unfinished            0    0.0%   0.0% to 3.7%" in out
    assert err == "100/100 games\n"


def test_wilsons_interval():
    assert series.compute_wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


def test_a_game_over_the_order_limit_is_counted_and_fails_the_match(match, monkeypatch):
    monkeypatch.setattr(series, "MAX_ORDERS", 10)
    status, out, _ = match("--games 2 --seed 1 --json")
    assert (status, json.loads(out)["unfinished"]) == (1, 2)


@pytest.mark.parametrize(
    ("flags", "expected_message"),
    [
        ("--games 0 --seed 1", "at least 1"),
        ("--games 1 --seed", "--seed"),
        ("--games 1 --seed 1 --blue brutal", "brutal"),
        ("--games 1 --seed 1 --scenario alpah", "did you mean 'alpha'?"),
        ("--games 1 --seed 1 --set blue-klass=kasparov", "did you mean 'blue-class'?"),
        ("--games 1 --seed 1 --set blue-class=kasparow", "did you mean 'kasparov'?"),
        ("--games 1 --seed 1 --set rules=crab", "did you mean 'crib'?"),
        ("--games 1 --seed 1 --set armada", "lacks a value"),
        ("--games 1 --seed 1 --set armada=on --set armada=off", "twice"),
        ("--games 1 --seed 1 --set blue-boxes=9", "5 numbers"),
        ("--games 1 --seed 1 --set armada=on --scenario uboat", "two crews"),
        ("--games 1 --seed 1 --records taken", "expected a directory"),
    ],
)
def test_wrong_usage_gets_one_line(match, tmp_path, flags, expected_message):
    (tmp_path / "taken").touch()
    status, out, err = match(flags)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert expected_message in err


@pytest.mark.parametrize("flags", ["--blue random --yellow random", "--scenario uboat"])
def test_a_second_run_keeps_the_first_runs_records(match, tmp_path, flags):
    assert match(f"{flags} --games 1 --seed 1 --records out")[0] == 0
    first = (tmp_path / "out/match-0001.game").read_text()
    status, _, err = match(f"{flags} --games 2 --seed 2 --records out")
    assert (status, "match-run2-0001.game" in err) == (0, True)
    names = sorted(path.name for path in (tmp_path / "out").iterdir())
    assert names == ["match-0001.game", "match-run2-0001.game", "match-run2-0002.game"]
    assert (tmp_path / "out/match-0001.game").read_text() == first
