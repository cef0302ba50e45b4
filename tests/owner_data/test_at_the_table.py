"""What the host writes is what a board reads."""

import json

import pytest
import uvicorn

from sonardeck.rules.charts import NAMES
from sonardeck.table.options import CHART, list_option_values
from sonardeck.user_data import user_data
from sonardeck_sim.cli import main
from sonardeck_sim.owner_data.user_data import UserData, use_user_data
from tests.support.saves import boot_table
from tests.support.scenes import build_chart
from tests.support.tables import SeatedTable
from tests.support.unix_port import run_micropython

REEF = build_chart(marks={"#": "A1 B1 C9"})
USER_DATA = UserData(
    {"chart reef": REEF.to_line(), "chart alpha": build_chart().to_line()},
    {"chart reef": build_chart().to_line(), "class standard real-time": "1 2 1 2 1"},
)


def test_a_chart_file_overrides_the_box_file_and_is_listed_once():
    with use_user_data(USER_DATA):
        assert list_option_values(CHART) == [*NAMES, "reef"]
        assert user_data.get("chart reef") == REEF.to_line()
    assert (user_data.charts, user_data.edition) == ([], 0)


def test_micropython_reads_the_files_to_the_edition_that_the_host_reports(tmp_path):
    for name, content in USER_DATA.to_files().items():
        (tmp_path / name).write_bytes(content)
    script = tmp_path / "read.py"
    script.write_text(
        f"from sonardeck.user_data import user_data\nuser_data.set_directory({str(tmp_path)!r})\n"
        "print('%04X' % user_data.edition, *user_data.charts, user_data.get('class standard "
        "real-time'))"
    )
    edition = UserData.from_files(USER_DATA.to_files()).edition
    assert run_micropython(script) == f"{edition} alpha reef 1 2 1 2 1\n"


@pytest.mark.parametrize("yellow", [1, 0], ids=["people", "bots"])
def test_a_game_on_the_owners_data_replays_from_its_record_alone(tmp_path, capsys, yellow):
    with use_user_data(USER_DATA):
        seated = SeatedTable(1, yellow).set_options({"goal": "sudden-death"})
        seated.all[0].select_row("chart")
        seated.all[0].press("W")  # round the end of the list
        seated.dive()
        assert seated.game.setup.chart.grid == REEF.grid
        assert seated.game.view(0).boxes[:5] == [1, 2, 1, 2, 1]
        seated.play_to_end()
    (tmp_path / "a.game").write_text(seated.read_record())
    assert main(["replay", str(tmp_path / "a.game"), "--json"]) == 0
    position = json.loads(capsys.readouterr().out)
    assert position["winner"] == ("blue", "yellow", "draw")[seated.game.winner]


def save_interrupted_reef_game():
    with use_user_data(USER_DATA):
        seated = SeatedTable(2, 1)
        seated.all[0].select_row("dragon")
        assert "Off >" in seated.all[0].text  # though the standard boat has other gauges
        seated.all[0].select_row("chart")
        seated.all[0].press("W")
        seated.dive().wait(1.5)
    return seated.table.store.files


def test_a_saved_game_resumes_though_its_chart_has_moved_in_the_list():
    files = save_interrupted_reef_game()
    with use_user_data(
        UserData({"chart atoll": build_chart().to_line()} | USER_DATA.charts, USER_DATA.box)
    ):
        assert list_option_values(CHART)[-2:] == ["atoll", "reef"]
        _, (captain, _, _) = boot_table(files)
        assert "A game was cut short: Reef" in captain.text
        captain.press("OK")
        captain.table.run(200)
        assert captain.title == "PAUSED"


@pytest.mark.parametrize(
    ("charts", "box", "keys", "expected"),
    [
        ({}, {}, "", "It needs the chart reef"),
        ({"chart reef": build_chart().to_line()}, USER_DATA.box, "OK", "Chart reef has changed"),
        (USER_DATA.charts, {"class standard real-time": "2 2 2 2 2"}, "OK", "other box values"),
    ],
    ids=["chart gone", "chart redrawn", "other gauges"],
)
def test_a_saved_game_with_other_data_resumes_once_its_data_is_back(charts, box, keys, expected):
    files = save_interrupted_reef_game()
    with use_user_data(UserData(charts, box)):
        stored_files, (captain, _, _) = boot_table(files)
        captain.press(keys)
        assert expected in captain.text
    assert all(stored_files[name] == files[name] for name in ("game-0001.game", "game-0001.tail"))
    stored_files["game-0002.game"] = b"a game played in the meantime"
    with use_user_data(USER_DATA):
        _, (captain, _, _) = boot_table(stored_files)
        captain.press("OK")
        captain.table.run(200)
        assert captain.title == "PAUSED"


def test_sim_serves_with_the_given_files_and_refuses_a_bad_one(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "My Reef.txt").write_text(REEF.to_line().replace("x", "#").replace(" ", "\n"))
    (tmp_path / "box.txt").write_text("card bypass: mate")
    served = []
    monkeypatch.setattr(
        uvicorn.Server,
        "run",
        lambda *_: served.append((user_data.charts, user_data.get("card bypass"))),
    )
    sim = ["sim", "--port", "0", "--no-browser", "--records", "games", "--chart", "My Reef.txt"]
    assert main([*sim, "--box", "box.txt"]) == 0
    assert main([*sim, "--box", "My Reef.txt"]) == 2
    assert served == [(["my-reef"], "mate")]
    assert capsys.readouterr().err.startswith("My Reef.txt:2: ")
