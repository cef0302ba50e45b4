"""`cadet` and `expert`, in matches and at a table."""

from itertools import islice
from pathlib import Path

import pytest

from sonardeck.crew.expert.captain import ExpertCaptain
from sonardeck.crew.levels import LEVELS
from sonardeck.rules import BLUE, YELLOW, Setup
from sonardeck.table.options import BOTS, list_option_values
from sonardeck_sim.matches import series
from sonardeck_sim.matches.duel import LEVEL_NAMES
from sonardeck_sim.matches.user_crew import load_guest
from tests.support.scenes import parse_cell
from tests.support.tables import SeatedTable
from tests.support.unix_port import run_micropython

TEST_DIRECTORY = Path(__file__).parent


def test_the_lobby_offers_cadet_first_and_then_each_stronger_level():
    assert [level.name for level in LEVELS] == list_option_values(BOTS)
    player, offered = SeatedTable(1, 0).blue[0], []
    options = player.table.hub.table.crews[BLUE].options
    assert list_option_values(BOTS)[options[BOTS]] == "cadet"
    player.set_row_value("bots", "cadet")
    for _ in LEVELS:
        offered.append(list_option_values(BOTS)[options[BOTS]])
        player.press("E")
    assert tuple(offered) == LEVEL_NAMES[1:]


def test_a_cadet_sails_safely_and_shoots_back_but_mostly_loses_to_a_beginner():
    beginner, wins, hits = load_guest(TEST_DIRECTORY.parents[1] / "examples/bots/beginner.py"), 0, 0
    for seed in range(12):
        duel = series.create_duel(Setup("alpha-10", "turns"), (beginner, "cadet"), seed)
        events = [
            event for _, events in duel.iter_orders() for event in events if event.team == YELLOW
        ]
        assert "breakdown" not in [event.kind for event in events]
        hits += sum(event.kind == "torpedo" and event.damage[BLUE] > 0 for event in events)
        wins += duel.game.winner == BLUE
    assert wins >= 8
    assert hits >= 4


def test_an_expert_is_loaded_only_for_a_captains_station_that_a_bot_holds():
    seated = SeatedTable(1, 0).set_options({"bots": "expert"}).dive()
    table = seated.table.hub.table
    assert [isinstance(bots.captain, ExpertCaptain) for bots in table.match.bots] == [False, True]

    table.crews[BLUE].seats[0].stations = 0
    table.on_crews_changed()
    seated.wait(4)
    assert isinstance(table.match.bots[BLUE].captain, ExpertCaptain)
    assert any(order.startswith("blue move") for order in seated.orders)


def test_an_expert_knows_as_much_after_a_power_cut_as_before():
    def get_estimates():
        captain = seated.table.hub.table.match.bots[YELLOW].captain
        captain.tracker.run_all()
        # F1 lies beside an island, but one move east of open water. E1 is the other way round.
        weights = captain.likelihood.weights
        return weights[parse_cell("F1")] > weights[
            parse_cell("E1")
        ], captain.readiness.moves_to_load

    seated = SeatedTable(1, 0).set_options({"bots": "expert", "pace": "real-time"})
    for station in ("mate", "engineer"):
        seated.blue[0].set_row_value(station, "bot")
    seated.dive("H5")
    assert get_estimates() == (False, 3)
    seated.blue[0].press("E")
    seated.wait(3)
    assert get_estimates() == (True, 2)

    seated.table.cut_power()
    seated.table.restore_power()
    seated.table.run(1500)
    seated.blue[0].press("OK")
    seated.wait(1)
    assert get_estimates() == (True, 2)


def test_on_micropython_the_experts_code_is_freed_with_its_game():
    lines = [
        line.split() for line in run_micropython(TEST_DIRECTORY / "expert_heap.py").splitlines()
    ]
    before, with_expert, after = (int(used) for used, _ in lines)
    assert [modules for _, modules in lines] == ["0", "0", "0"]
    assert after - before < (with_expert - before) / 2


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_a_level_with_a_high_threshold_sinks_a_boat_that_never_moves(level, tmp_path):
    source = "class Bot:\n def choose(self, view, orders, enemy):\n  return orders[-1]  # surfaces"
    (tmp_path / "idle.py").write_text(source)
    duel = series.create_duel(
        Setup(pace="turns"), (load_guest(tmp_path / "idle.py"), level), 1_000_002
    )
    orders = [str(order) for order, _ in islice(duel.iter_orders(), 900)]
    assert not any(order.startswith("blue move") for order in orders)
    assert duel.game.winner == YELLOW


def test_an_expert_attacks_an_enemy_that_stays_behind_its_mines():
    trapper = load_guest(TEST_DIRECTORY.parents[1] / "examples/bots/trapper.py")
    duel = series.create_duel(Setup(pace="turns", first="yellow"), (trapper, "expert"), 5_000_079)
    assert len(list(islice(duel.iter_orders(), 1500))) < 1500
