import json
from pathlib import Path

import pytest

from sonardeck.rules import Game, Refused, Setup
from sonardeck.rules.cells import format_cell
from sonardeck.rules.charts import MISSIONS
from sonardeck_sim.cli import main
from sonardeck_sim.matches import series
from sonardeck_sim.records.record import read_record

GAMES = Path(__file__).parents[1] / "games"
OPENING = "blue start C5\nyellow start M10\n\nblue move S\n"


@pytest.fixture
def track(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(content, *flags):
        Path("a.game").write_text(content)
        return main(["track", "a.game", *flags]), *capsys.readouterr()

    return run


def test_there_is_an_entry_for_each_order_from_the_second_start_on(track):
    status, out, err = track(OPENING, "--target", "blue", "--json")
    start, move = json.loads(out)
    assert (status, err, start["line"], move["line"]) == (0, "", 2, 4)
    assert "A1" in start["cells"]
    assert "A1" not in move["cells"]


def test_the_text_lists_what_changed_and_draws_the_chart(track):
    out = track(OPENING + "blue charge mine\n", "--target", "Blue")[1]
    assert "blue move S" in out
    assert "charge" not in out
    assert " 1 . . . . ." in out
    assert " 2 @ @ # @" in out


@pytest.mark.parametrize("mission", MISSIONS)
def test_it_follows_a_boat_through_a_mission(track, mission):
    setup = Setup(mission, armada="on", blue_cards="deep-run long-shot")
    text = series.play_game(setup, ("normal", "normal"), 0, 1).record
    status, out, _ = track(text, "--target", "blue", "--json")
    cells_by_line = {entry["line"]: entry["cells"] for entry in json.loads(out)}
    game = Game(setup)
    for line, order in read_record(Path("a.game")).orders:
        game.play(order)
        assert not all(game.public.started) or format_cell(game.boats[0].at) in cells_by_line[line]
    assert (status, track(text, "--target", "yellow")[0]) == (0, 0)
    assert min(map(len, cells_by_line.values())) < 20


def test_a_record_with_no_starts_has_nothing_to_track(track):
    assert track("", "--target", "blue", "--json") == (0, "[]\n", "")
    assert "nothing to track" in track("", "--target", "blue")[1]


@pytest.mark.parametrize(
    ("content", "target", "status", "expected_message"),
    [
        (OPENING + "blue move S\n", "blue", 1, "a.game:5: Wait for the First Mate"),
        (OPENING + "blue mvoe S\n", "blue", 2, "a.game:5: unknown order"),
        (OPENING, "green", 2, "sonardeck track: argument --target"),
    ],
)
def test_errors_are_one_line(track, content, target, status, expected_message):
    code, out, err = track(content, "--target", target, "--json")
    assert (code, out, err.count("\n")) == (status, "", 1)
    assert err.startswith(expected_message)


@pytest.mark.parametrize("path", sorted(GAMES.glob("*.game")), ids=lambda path: path.stem)
def test_the_true_cell_is_always_listed(track, path):
    record = read_record(path)
    game, accepted, truth = Game(record.setup), [], []
    for _, order in record.orders:
        try:
            game.play(order)
        except Refused:
            continue
        accepted.append(str(order))
        if all(game.public.started):
            truth.append([format_cell(boat.at) for boat in game.boats])
    for team, name in enumerate(("blue", "yellow")):
        out = track("\n".join([str(record.setup), *accepted]), "--target", name, "--json")[1]
        for entry, cells in zip(json.loads(out), truth, strict=True):
            assert cells[team] in entry["cells"]
