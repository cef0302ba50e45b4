import pytest

from sonardeck.crew import routes
from sonardeck.crew.tracker import Tracker
from sonardeck.rules import BLUE, YELLOW, Setup
from sonardeck.rules.cells import count_cells, has_bit
from sonardeck.rules.chart import COLUMN, ROW
from tests.support.scenes import format_cells, parse_cell
from tests.support.trackers import TrackerHarness
from tools.benchmarks.bots.exact_tracker import ExactTracker
from tools.benchmarks.bots.voyages import create_mixed_duel, generate_silent_voyage


def test_headings_rule_out_what_would_have_left_the_chart():
    assert TrackerHarness().hear_calls("N " * 14 + "W " * 13).cells == {"A1", "B1"}


def test_a_silence_cannot_cross_the_route():
    harness = TrackerHarness().hear_direct_hit("H8").hear_calls("N E S silence")
    assert harness.cells == {"I8", "J8", "K8", "L8", "M8", "I9", "I10", "I11", "I12"}


def test_a_later_heading_rules_out_silences_that_it_would_cross():
    harness = TrackerHarness().hear_direct_hit("H8").hear_calls("N silence S")
    assert harness.cells == {f"{column}8" for column in "DEFGIJKL"}


def test_surfacing_gives_the_sector_and_frees_the_route():
    assert len(TrackerHarness().hear("surface", 4).cells) == 25
    assert TrackerHarness().hear_direct_hit("H8").hear_calls("N").hear("surface", 4).hear_calls(
        "S"
    ).cells == {"H8"}


def test_surfacing_under_ice_tells_whether_it_was_at_a_hole():
    chart = Setup("delta").chart
    holes = set(format_cells(chart.find_marked_cells("o")))
    assert TrackerHarness(chart).hear("surface", 2).cells == {"M4", "N4", "M5", "N5"}
    assert not TrackerHarness(chart).hear("hazard").hear("surface", 2).cells & holes


def test_only_the_other_teams_drone_is_a_clue():
    assert len(TrackerHarness().hear("drone", 0, 1, team=YELLOW).cells) == 25
    assert len(TrackerHarness().hear("drone", 0, 0, team=YELLOW).cells) == 200
    assert len(TrackerHarness().hear("drone", 0, 1).cells) == 225


def test_exactly_one_fact_of_a_sonar_answer_is_true():
    cells = TrackerHarness().hear("answer", ROW, 3, COLUMN, 2).cells
    assert len(cells) == 28
    assert "C4" not in cells


def test_a_torpedo_shows_its_reach_and_the_damage_shows_the_distance():
    assert len(TrackerHarness().hear("torpedo", 0, 0, parse_cell("H8")).cells) == 41 - 9
    assert TrackerHarness().hear("torpedo", 1, 0, parse_cell("A1"), team=YELLOW).cells == {
        "A2",
        "B1",
        "B2",
    }


def test_a_chain_adds_up_the_damage_of_its_mines():
    harness = TrackerHarness().hear("chain", 3, 0, parse_cell("H8"), parse_cell("I8"), team=YELLOW)
    assert harness.cells == {"H8", "I8"}


def test_a_detonation_shows_where_the_boat_was_when_it_laid_the_mine():
    harness = TrackerHarness().hear_calls("mine E E E E").hear("detonate", 0, 0, parse_cell("C3"))
    assert harness.cells == {"F2", "G2", "H2", "F4", "G4", "H4", "H3"}  # F3 would have crossed it
    assert harness.mines == []


def test_finding_the_boat_later_narrows_where_its_mine_lies():
    harness = TrackerHarness().hear_calls("mine S S S")
    assert len(harness.mines[0]) > 100
    assert harness.hear_direct_hit("A4").mines == [{"A2", "B1", "B2"}]
    assert harness.hear("torpedo", 0, 0, parse_cell("C1"), team=YELLOW).mines == [{"A2"}]


@pytest.mark.parametrize("calls", ["N " * 15, "N E S W"])
def test_it_resets_after_a_contradiction(calls):
    harness = TrackerHarness().hear_calls(calls)
    assert len(harness.cells) == 225
    assert len(harness.hear_calls("N").cells) == 210


def test_sliced_work_with_a_backlog_gives_the_same_cells():
    setup = Setup()
    eager, sliced = Tracker(setup, BLUE), Tracker(setup, BLUE)
    for event in generate_silent_voyage(setup.chart, 3, 42, 7):
        eager.hear(event)
        eager.run_all()
        sliced.hear(event)
        sliced.run_slice()
    assert sliced.is_busy
    while sliced.is_busy:
        sliced.run_slice()
    assert sliced.cells == eager.cells


@pytest.mark.parametrize("max_tracks", [1, routes.MAX_TRACKS])
def test_its_cells_are_a_tight_superset_of_the_exact_trackers(max_tracks, monkeypatch):
    monkeypatch.setattr(routes, "MAX_TRACKS", max_tracks)
    setup, candidate_count, exact_count = Setup(), 0, 0
    for seed in range(20):
        tracker, exact = Tracker(setup, BLUE), ExactTracker(setup, BLUE)
        for event in generate_silent_voyage(setup.chart, seed, 36, 6):
            tracker.hear(event)
            tracker.run_all()
            exact.hear(event)
            assert exact.cells & ~tracker.cells == 0
            candidate_count, exact_count = (
                candidate_count + count_cells(tracker.cells),
                exact_count + count_cells(exact.cells),
            )
    assert (candidate_count <= 1.03 * exact_count) == (max_tracks > 1)


@pytest.mark.parametrize("seed", range(40))
def test_in_whole_games_it_keeps_the_boat_and_its_mines(seed):
    duel = create_mixed_duel(seed)
    tracker, boat = duel.trackers[BLUE], duel.game.boats[BLUE]
    exact = ExactTracker(duel.game.setup, BLUE)
    for _, events in duel.iter_orders():
        if len(exact.voyages) < 1000:  # beyond that it is too slow, and is no longer updated
            for event in events:
                exact.hear(event)
            assert exact.cells & ~tracker.cells == 0
            assert not boat.route or has_bit(exact.cells, boat.at)
        assert not boat.route or has_bit(tracker.cells, boat.at)
        for mine in boat.mines if duel.game.winner is None else ():  # a last blast sets off none
            assert any(has_bit(mine_cells, mine) for mine_cells in tracker.mines.cell_sets)
    assert duel.game.winner is not None
