"""`tournament`, `example`, and the charts and values that `match` shares with them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from sonardeck_sim.cli import main
from sonardeck_sim.matches import tournament

SMALL_GAMES = "--scenario alpha-10 --pace turns --set goal=sudden-death"
BOT_WITH_HELPER = """
import helper

class Bot:
    def choose(self, view, orders, enemy):
        raise RuntimeError(helper.NAME)
"""


@pytest.fixture(autouse=True)
def work_in_empty_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tournament.get_player.cache_clear()


def run_tournament(arguments):
    """It runs in a process of its own, since the workers inherit its working directory."""
    command = [Path(sys.executable).with_name("sonardeck"), "tournament", *arguments.split()]
    return subprocess.run(command, capture_output=True, text=True)


def test_each_pair_plays_both_sides_with_the_same_results_on_one_core(capsys, monkeypatch):
    assert main(["example", "hunter"]) == 0
    arguments = f"random hunter/hunter.py hard --games 3 --json {SMALL_GAMES}"
    results = json.loads(run_tournament(arguments + " --records games").stdout)
    assert (results["games"], results["unfinished"]) == (12, 0)
    assert results["players"][-1]["name"] == "random"
    for player in results["players"]:
        assert player["games"] == player["wins"] + player["draws"] + player["losses"] == 8
        assert player["interval"][0] <= player["wins"] / 8 <= player["interval"][1]
        assert [counts["games"] for counts in player["against"].values()] == [4, 4]
    headers = [path.read_text().partition(", seed")[0] for path in sorted(Path("games").iterdir())]
    assert headers.count("# blue random, yellow hard") == 2
    assert headers.count("# blue hard, yellow random") == 2

    monkeypatch.setattr("os.process_cpu_count", lambda: 1)
    capsys.readouterr()
    assert main(["tournament", *arguments.split()]) == 0
    assert json.loads(capsys.readouterr().out) == results


def test_the_table_ranks_the_players():
    results = tournament.Results(["easy", "hard"])
    for pairing in tournament.build_schedule(["easy", "hard"], 2):
        results.add_outcome(tournament.Outcome(pairing, pairing.names.index("hard"), ""))
    assert results.format_table().splitlines() == [
        "        games   wins  draws   share     95% interval    v 1    v 2",
        "1 hard      4      4      0  100.0%  51.0% to 100.0%      -   100%",
        "2 easy      4      0      0    0.0%    0.0% to 49.0%     0%      -",
    ]


def test_a_bot_that_raises_ends_it_with_its_line_and_imports_its_own_modules():
    for name in ("first", "second"):
        Path(name).mkdir()
        Path(name, "bot.py").write_text(BOT_WITH_HELPER)
        Path(name, "helper.py").write_text(f"NAME = {name!r}")
    process = run_tournament("first/bot.py second/bot.py --games 2")
    error = process.stderr.splitlines()[-1]
    assert process.returncode == 1
    assert error.startswith(
        ("first/bot.py:6: RuntimeError: first", "second/bot.py:6: RuntimeError: second")
    )
    bots = [
        tournament.get_player(f"{name}/bot.py").make_bots.args[0] for name in ("first", "second")
    ]
    assert [bot.bot_class.choose.__globals__["helper"].NAME for bot in bots] == ["first", "second"]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("tournament hard", "at least two players"),
        ("tournament hard easy hard", "'hard' is given twice"),
        ("tournament hard hunterr", "not 'hunterr'"),
        ("tournament hard easy cadet --games 1000000", "exceed the limit"),
        ("match --set chart=brav", "did you mean 'bravo'"),
        ("match --set chart=reef.txt", "give a chart's file with --chart"),
        ("match --scenario echo --set chart=bravo", "name one with --scenario"),
    ],
)
def test_wrong_usage_gets_one_line(arguments, expected, capsys):
    assert main(arguments.split()) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert expected in line


def test_a_match_is_played_on_the_users_chart_with_the_users_values():
    Path("reef.txt").write_text("\n".join(["....#....."] + ["." * 10] * 9))
    Path("box.txt").write_text("class kasparov turns: 1 2 3 4 5\n")
    arguments = "--chart reef.txt --box box.txt --set blue-class=kasparov --pace turns --games 1"
    assert main(["match", *arguments.split(), "--records", "games"]) == 0
    lines = Path("games/match-0001.game").read_text().splitlines()
    assert {"chart: reef", "blue-boxes: 1 2 3 4 5"} <= set(lines)
    assert main(["replay", "games/match-0001.game"]) == 0


def test_an_example_is_never_copied_over_a_users_work(capsys):
    assert main(["example", "ghost"]) == 0
    Path("ghost/ghost.py").write_text("# edited")
    assert main(["example", "ghost"]) == 2
    assert Path("ghost/ghost.py").read_text() == "# edited"
    assert main(["example"]) == 0
    assert "trapper" in capsys.readouterr().out
