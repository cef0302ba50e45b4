"""`sonardeck standings`, and the crews that it leads to."""

import json
import shutil
from collections import Counter

import pytest

from sonardeck.rules.orders import TEAMS
from sonardeck.rules.verbs import CREW
from sonardeck_sim.cli import main
from sonardeck_sim.standings import games
from sonardeck_sim.standings.aliases import Aliases
from sonardeck_sim.standings.crews import suggest_crews
from sonardeck_sim.standings.games import SeasonReader
from sonardeck_sim.standings.table import Standings
from tests.support.format_1 import FROZEN_DIRECTORY
from tests.support.seasons import write_game


@pytest.fixture
def get_rows(tmp_path, capsys):
    def run_command(*flags):
        capsys.readouterr()
        assert main(["standings", str(tmp_path), "--json", *flags]) == 0
        return {row["name"]: row for row in json.loads(capsys.readouterr().out)}

    return run_command


def load_standings(directory):
    return Standings(SeasonReader(directory).read_season().games, Aliases(directory))


def test_winners_rank_first_and_a_game_counts_once_for_each_player(tmp_path, get_rows):
    for _ in range(3):
        write_game(tmp_path, "Ann", ["Bo", "Bo", "Bo", "Cy"])
    write_game(tmp_path, "Ann", "Bo", ending="blue timeout")
    rows = get_rows()
    assert [(name, row["games"], row["wins"], row["draws"]) for name, row in rows.items()] == [
        ("Ann", 4, 3, 1),
        ("Cy", 3, 0, 0),
        ("Bo", 4, 0, 1),
    ]
    assert rows["Ann"]["rating"] > 1000 > rows["Cy"]["rating"]
    assert list(rows["Cy"]["stations"]) == ["radio"]
    assert get_rows("--station", "radio")["Bo"]["games"] == 1


def test_a_player_is_rated_at_each_station(tmp_path, get_rows):
    for _ in range(4):
        write_game(tmp_path, ["Ann", "Bo", "Bo", "Bo"], "Cy")
        write_game(tmp_path, "Cy", ["Bo", "Ann", "Bo", "Bo"])
    stations = get_rows()["Ann"]["stations"]
    assert stations["captain"]["rating"] > 1000 > stations["mate"]["rating"]


def test_bots_count_at_their_level(tmp_path, get_rows):
    write_game(tmp_path, "Ann", "bot cadet")
    write_game(tmp_path, "Bo", "bot expert")
    write_game(tmp_path, ["Cy", *["bot expert"] * 3], "bot expert")
    rows = get_rows()
    assert rows["Bo"]["rating"] > rows["Cy"]["rating"] > rows["Ann"]["rating"] > 1000
    assert [rows["bot expert"][key] for key in ("rating", "games", "wins")] == [1615, 2, 0]


def test_practice_unfinished_unnamed_and_unreadable_games_are_left_out(tmp_path, capsys):
    write_game(tmp_path, "Ann", "Bo")
    write_game(tmp_path, "Cy", "Bo", ending="blue move S\nblue takeback 1\nyellow concede")
    write_game(tmp_path, "Cy", "Bo", ending="blue move S")
    write_game(tmp_path, "Cy", "Bo", ending="blue mvoe S")
    shutil.copy(FROZEN_DIRECTORY / "game-0015.game", tmp_path)
    assert main(["standings", str(tmp_path)]) == 0
    printed = capsys.readouterr()
    assert "Cy" not in printed.out
    assert "counted: 1. Left out: 1 practice, 1 unfinished, 1 with no names, 1 unre" in printed.out
    assert "0003.game:11: unknown order 'mvoe'" in printed.err
    assert main(["standings", str(tmp_path / "missing")]) == 2


def test_a_noted_result_spares_the_replay_until_the_game_is_edited(tmp_path, get_rows, monkeypatch):
    path = write_game(tmp_path, "Ann", "Bo")
    assert main(["players", str(path), "blue=Cy"]) == 0
    with monkeypatch.context() as patch:
        patch.delattr(games, "replay_record")
        path.write_bytes(path.read_bytes().replace(b"Cy", b"Di").replace(b"\n", b"\r\n"))
        assert get_rows()["Di"]["wins"] == 1
    path.write_text(path.read_text().replace("yellow concede", "blue concede"))
    assert get_rows()["Di"]["wins"] == 0


def test_a_matchs_records_give_its_results_in_one_process_or_several(
    tmp_path, capsys, get_rows, monkeypatch
):
    flags = ["--blue", "hard", "--yellow", "cadet", "--games", "3", "--records", str(tmp_path)]
    assert main(["match", *flags, "--json"]) == 0
    blue_wins, rows = json.loads(capsys.readouterr().out)["blue"], get_rows()
    assert (rows["bot hard"]["games"], rows["bot hard"]["wins"]) == (3, blue_wins)
    for path in tmp_path.iterdir():
        path.write_text(path.read_text().replace("# Result", "#"))
    monkeypatch.setattr(games, "_MIN_PARALLEL_BYTES", 1)
    assert get_rows() == rows


def test_spellings_are_merged_and_unmerged(tmp_path, get_rows):
    for name in ("Zoë", "ZOE\u0308", "Zoe", "Zo"):
        write_game(tmp_path, name, "Bo")
    assert get_rows()["Zoë"]["games"] == 2
    get_rows("--merge", "Zo", "Zoe")
    get_rows("--merge", "zoe", "Zoë")
    assert {name: row["games"] for name, row in get_rows().items()} == {"Zoë": 4, "Bo": 4}
    assert get_rows("--unmerge", "Zo")["Zoë"]["games"] == 3
    assert get_rows("--merge", "Zoë", "Zoe")["Zoe"]["games"] == 3
    assert main(["standings", str(tmp_path), "--merge", "Nobody", "Bo"]) == 2
    (tmp_path / "aliases.json").write_text("[")
    assert main(["standings", str(tmp_path), "--merge", "Zo", "Bo"]) == 2


def test_the_suggested_crews_are_even(tmp_path):
    for _ in range(5):
        write_game(tmp_path, ["Ann", "Ann", "Bo", "Bo"], ["Cy", "Cy", "Di", "Di"])
    plan = suggest_crews(load_standings(tmp_path), ["Ann", "Bo", "Cy", "Di"]).to_json()
    assert [len({"Ann", "Bo"} & set(plan[team].values())) for team in TEAMS] == [1, 1]
    assert plan["blue_chance"] == 0.5


@pytest.mark.parametrize("count", [2, 5, 8, 9, 11, 20])
def test_everyone_sits_out_in_turn_and_changes_station(tmp_path, count):
    names, played, stations = [f"P{number}" for number in range(count)], Counter(), set()
    for _ in range(10):
        plan = suggest_crews(load_standings(tmp_path), names).to_json()
        blue, yellow = ([plan[team][station] for station in CREW] for team in TEAMS)
        assert sorted([*{*blue}, *{*yellow}, *plan["sitting_out"]]) == sorted(names)
        assert len(plan["sitting_out"]) == max(0, count - 8)
        write_game(tmp_path, blue, yellow)
        played.update({*blue, *yellow})
        stations |= {*zip(blue + yellow, CREW * 2, strict=True)}
        assert max(played.values()) - min(played[name] for name in names) <= 1
    assert min(Counter(name for name, _ in stations).values()) >= 3
