import json

import pytest

from sonardeck.hub.campaign import CampaignSlot
from sonardeck.hub.publisher import Publisher
from sonardeck.hub.resuming import SavedGame
from sonardeck.hub.saves import autosaver
from sonardeck.link.poller import Poller
from sonardeck.rules.cells import OFF_CHART
from sonardeck.table.snapshot import Leg
from sonardeck_sim.cli import main
from sonardeck_sim.soak.kinds import KINDS
from sonardeck_sim.soak.run import run_soak
from sonardeck_sim.usb.registry import BoardRegistry


def is_caught(expected, fault_name=None):
    outcomes = (run_soak(seed, fault_name) for seed in range(30))
    return any(expected in (outcome.divergence or "") for outcome in outcomes)


def test_seeded_runs_finish_with_no_divergence_and_their_records_replay(tmp_path, capsys):
    assert main(["soak", "--games", "8", "--seed", "3", "--records", str(tmp_path), "--json"]) == 0
    totals = json.loads(capsys.readouterr().out)
    assert (totals["games"], totals["finished"], totals["diverged"]) == (8, 8, 0)
    assert len(totals["faults"]) > 10
    assert sum(totals["endings"].values()) >= 16
    assert {"faults in the lobby", "faults that overlapped", "resume offers"} <= set(totals["met"])
    assert {f"table: {kind.name}" for kind in KINDS} <= set(totals["met"])
    records = list(tmp_path.glob("*.game"))
    assert len(records) == 8
    for record in records:
        assert main(["replay", str(record), "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["over"]


def test_a_seed_reproduces_its_run():
    assert run_soak(5) == run_soak(5)


def test_the_soak_catches_broken_duplicate_detection_and_prints_the_seed(monkeypatch, capsys):
    monkeypatch.setattr(Poller, "_is_next_sequence", lambda *_: True)
    seed = next(seed for seed in range(20) if run_soak(seed).divergence)
    assert main(["soak", "--games", "1", "--seed", str(seed)]) == 1
    error = capsys.readouterr().err
    assert "the hub handled one command twice" in error
    assert f"sonardeck soak --games 1 --seed {seed}" in error


def test_the_soak_catches_saves_that_come_too_late(monkeypatch):
    monkeypatch.setattr(autosaver, "BATCH_MS", 60_000)
    assert is_caught("lacks more than the last 2 s", fault_name="power cut")


def test_the_soak_catches_a_hub_that_gives_up_on_a_failing_store(monkeypatch):
    write = autosaver.Autosaver.write

    def write_or_give_up(self, now_ms):
        write(self, now_ms)
        if self.is_failing:
            self._unwritten.clear()
            self._game = None

    monkeypatch.setattr(autosaver.Autosaver, "write", write_or_give_up)
    assert is_caught("lacks more than", fault_name="failing store")


def test_the_soak_catches_a_campaign_that_loses_a_result(monkeypatch):
    monkeypatch.setattr(CampaignSlot, "write", lambda _self: None)
    assert is_caught("lacks a mission's result")


def test_the_soak_catches_a_computer_that_copies_a_record_twice(monkeypatch):
    monkeypatch.setattr(BoardRegistry, "get_last_copied_game", lambda *_: 0)
    assert is_caught("not the hub's, each once", fault_name="hub off USB")


@pytest.mark.parametrize("wiped", ["plots", "pins"])
def test_the_soak_catches_plots_or_pins_wiped_on_resume(monkeypatch, wiped):
    begin_replay = SavedGame.begin_replay

    def wipe_and_begin_replay(self, *arguments):
        for crew in self.tail.crews:
            if wiped == "plots":
                crew.legs = [Leg(crew.legs[-1].head, [])]
            else:
                crew.pin = OFF_CHART
        return begin_replay(self, *arguments)

    monkeypatch.setattr(SavedGame, "begin_replay", wipe_and_begin_replay)
    assert is_caught(f"the resumed game's {wiped} are not", fault_name="power cut")


def leak_position(snapshot, match, enemy):
    snapshot.exposure_count = match.game.boats[enemy].at


def leak_plot(snapshot, match, enemy):
    snapshot.legs = match.plotters[enemy].legs


def leak_whole_boat_at_the_end(snapshot, match, enemy):
    snapshot.enemy = snapshot.enemy and match.game.boats[enemy]


def leak_events(snapshot, match, enemy):
    snapshot.news = match.news[enemy]


@pytest.mark.parametrize(
    ("leak", "expected"),
    [
        (leak_position, "depends on the other team's secrets"),
        (leak_plot, "depends on the other team's secrets"),
        (leak_whole_boat_at_the_end, "depends on the other team's secrets"),
        (leak_events, "has the secret event"),
    ],
)
def test_the_soak_catches_a_leaked_secret(monkeypatch, leak, expected):
    add_game = Publisher._add_game

    def add_game_and_leak(self, snapshot, match):
        add_game(self, snapshot, match)
        leak(snapshot, match, 1 - snapshot.team)

    monkeypatch.setattr(Publisher, "_add_game", add_game_and_leak)
    assert is_caught(expected)


@pytest.mark.parametrize("flags", [["--games", "0", "--seed", "1"], ["--games", "1"]])
def test_wrong_usage_is_exit_2(flags):
    assert main(["soak", *flags]) == 2
