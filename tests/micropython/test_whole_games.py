"""Whole games by key presses alone, on CPython and on real MicroPython."""

from pathlib import Path

import pytest

from sonardeck.rules.charts import MISSIONS
from sonardeck.rules.setup import PACES
from sonardeck_sim.cli import main
from tests.micropython.whole_game import play_game
from tests.support.unix_port import run_micropython

HERE = Path(__file__).parent


@pytest.mark.parametrize(
    "table",
    [
        (4, 4, "real-time", "echo"),
        (4, 4, "turns", "delta-10"),
        (1, 1, "real-time", "foxtrot"),
        (1, 1, "turns", "echo-10"),
        (3, 0, "real-time", "alpha"),
        (2, 0, "real-time", "campaign"),
        *[
            (1 + number % 2, 0, PACES[number // 2 % 2], name)
            for number, name in enumerate(MISSIONS)
        ],
    ],
    ids=lambda table: "-".join(map(str, table)),
)
def test_a_whole_game_by_keys_ends_alike_on_both_interpreters(table, tmp_path, capsys):
    seated = play_game(*table)
    record = seated.read_record()
    assert [line.split(" ", 1)[1] for line in record.splitlines() if "@" in line] == seated.orders
    assert len(seated.orders) > 50

    (tmp_path / "a.game").write_text(record)
    assert main(["replay", str(tmp_path / "a.game")]) == 0
    result = capsys.readouterr().out.splitlines()[0].split(": ")[1]
    for team, crew in (("blue", seated.blue), ("yellow", seated.yellow)):
        title = {f"{team} won": "VICTORY!", "a draw": "A DRAW"}.get(result, ("SUNK!", "DEFEAT"))
        assert all(player.title.startswith(title) for player in crew)

    screens = "\n".join(player.text for player in seated.all)
    assert run_micropython(HERE / "whole_game.py", *table) == record + screens + "\n"


def test_a_game_ten_times_as_long_needs_no_more_heap_and_no_more_work_for_each_order():
    lines = run_micropython(HERE / "long_game.py", heap="400M").splitlines()
    (heap, garbage), (late_heap, late_garbage) = (map(int, line.split()) for line in lines)
    one_tail_of_orders = 20_000  # the backlog before a roll-over varies in size
    assert late_heap <= heap + one_tail_of_orders
    assert late_garbage <= garbage * 1.02
