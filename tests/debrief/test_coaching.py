"""The coach's advice. Every claim is checked by a replay that shares no code with the coach."""

from functools import cache

import pytest

from sonardeck.crew.tracker import Tracker
from sonardeck.rules import Game, Setup
from sonardeck.rules.cells import members
from sonardeck.rules.charts import MISSIONS
from sonardeck_sim.debrief.coaching.selection import MAX_ADVICE_PER_TEAM, select_advice
from sonardeck_sim.debrief.timeline import Entry, build_timeline
from sonardeck_sim.matches.duel import Duel
from tests.support.debriefs import HUNT, parse_orders

SAMPLES = [
    *(("alpha", pace, seed) for pace in ("real-time", "turns") for seed in range(3)),
    *((chart, "real-time", 1) for chart in (*MISSIONS, "delta", "echo")),
]


@cache
def play_sample(chart, pace, seed):
    """Return the set-up, the orders and the advice of a game between careless crews."""
    setup = Setup(chart, pace=pace)
    duel = Duel(setup, ("random", "cadet"), seed)
    orders = [order for (order, _), _ in zip(duel.iter_orders(), range(500))]
    return setup, orders, select_advice(setup, orders)


def replay_orders(setup, orders):
    """Return the game, the trackers and the last order's events. An illegal order raises."""
    game, trackers, events = Game(setup), [Tracker(setup, team) for team in range(2)], []
    for order in orders:
        events = game.play(order)
        for tracker in trackers:
            for event in events:
                tracker.hear(event)
            tracker.run_all()
    return game, trackers, events


def assert_sure_hit(setup, orders, shot, damage):
    """Assert that `shot` does `damage` after `orders`, wherever the tracker allows the enemy."""
    enemy = 1 - shot.team
    for cell in members(replay_orders(setup, orders)[1][enemy].cells):
        game = Game(setup)
        for order in orders:
            game.play(order)
        game.boats[enemy].route[-1] = cell
        before = game.public.damage[enemy]
        game.play(shot)
        assert game.public.damage[enemy] >= min(before + damage, setup.hull)


def assert_confirmed(setup, orders, advice):
    team, earlier = advice.better.team, orders[: advice.index]
    assert orders[advice.index].team == team
    assert orders[advice.index] != advice.better
    _, trackers, _ = replay_orders(setup, [*earlier, advice.better])
    if advice.kind in ("exposure", "answer"):
        end = advice.index + 1 + (orders[advice.index].verb == "stop")
        before = replay_orders(setup, orders[: end - 1])[1][team].cells.bit_count()
        after = replay_orders(setup, orders[:end])[1][team].cells.bit_count()
        assert f"from {before} cells to {after}." in str(advice.finding)
        assert trackers[team].cells.bit_count() == advice.cell_count > after
        assert f" {advice.cell_count} cells to search" in str(advice.suggestion)
    elif advice.kind == "shot":
        assert_sure_hit(setup, earlier, advice.better, advice.damage)
    else:
        changed = [*earlier, advice.better, *orders[advice.index + 1 : advice.needed_index]]
        _, _, events = replay_orders(setup, [*changed, advice.enabled_order])
        assert "failed" not in [event.kind for event in events]
        game = replay_orders(setup, orders[: advice.needed_index])[0]
        if advice.enabled_order in game.legal_orders(team):
            assert "failed" in [event.kind for event in game.play(advice.enabled_order)]
        if advice.damage:
            assert_sure_hit(setup, changed, advice.enabled_order, advice.damage)


@pytest.mark.parametrize(("chart", "pace", "seed"), SAMPLES)
def test_every_suggestion_is_legal_and_does_what_it_claims(chart, pace, seed):
    setup, orders, advice_list = play_sample(chart, pace, seed)
    for advice in advice_list:
        assert_confirmed(setup, orders, advice)
    teams = [advice.better.team for advice in advice_list]
    assert max(map(teams.count, range(2))) <= MAX_ADVICE_PER_TEAM


def test_the_samples_have_advice_on_every_station():
    advice_list = [advice for sample in SAMPLES for advice in play_sample(*sample)[2]]
    assert {advice.kind for advice in advice_list} >= {"exposure", "shot", "system"}
    assert {"mark", "charge"} <= {advice.better.verb for advice in advice_list}


def advise_on_record(record):
    orders = parse_orders(record)
    advice_list = select_advice(Setup(), orders)
    for advice in advice_list:
        assert_confirmed(Setup(), orders, advice)
    return [advice for advice in advice_list if advice.kind != "exposure"]


def test_a_sure_shot_that_is_not_taken_is_reported():
    [advice] = advise_on_record(HUNT + "blue move S\n")
    assert str(advice.better) == "blue torpedo A1"


def test_a_shot_at_an_enemy_that_the_crew_has_not_located_is_never_suggested():
    """The boats are where they are in HUNT, but Yellow has announced nothing."""
    unheard = "\n".join(line for line in HUNT.splitlines() if not line.startswith("yellow"))
    assert advise_on_record(f"yellow start A1\n{unheard}\nblue move S\n") == []


def test_a_sure_shot_that_is_taken_a_move_later_is_not_reported():
    later = "blue move S\nblue charge mine\nblue mark S1\nblue torpedo A1\n"
    assert advise_on_record(HUNT + later) == []


def test_a_breakdown_that_cost_a_sure_shot_is_reported():
    [advice] = advise_on_record(HUNT.replace("blue mark W4", "blue mark W1") + "blue move S\n")
    assert (advice.better.verb, str(advice.enabled_order)) == ("mark", "blue torpedo A1")
    assert str(advice.finding).startswith("Crossing W1 (red) kept the torpedo out of action.")


def test_a_charge_that_cost_a_sure_shot_is_reported():
    record = HUNT.replace("blue charge torpedo", "blue charge mine", 1)
    [advice] = advise_on_record(record + "blue move S\n")
    assert str(advice.better) == "blue charge torpedo"
    assert str(advice.finding).startswith("This box went to the mine")


def test_a_breakdown_that_cost_the_silence_before_a_hit_is_reported():
    record = HUNT.replace("yellow mark N6", "yellow mark N1")
    escape = "yellow move E\nyellow charge mine\nyellow mark E1\nblue torpedo B1\n"
    [advice] = advise_on_record(record + escape)
    assert (advice.better.team, advice.better.verb) == (1, "mark")
    assert advice.enabled_order.verb == "silence"


def test_the_suggested_sonar_answer_leaves_the_most_cells_of_any():
    moves = "".join(f"blue move W\nblue charge sonar\nblue mark W{n}\n" for n in (1, 2, 5))
    record = HUNT.partition("yellow move")[0] + moves + "blue sonar\n"
    [advice] = advise_on_record(record + "yellow answer row 5 column O\n")
    orders = parse_orders(record)
    cell_counts = [
        replay_orders(Setup(), [*orders, answer])[1][1].cells.bit_count()
        for answer in replay_orders(Setup(), orders)[0].legal_orders(1)
        if answer.verb == "answer"
    ]
    assert advice.cell_count == max(cell_counts)
    assert advise_on_record(f"{record}{advice.better}\n") == []


def test_a_note_links_to_the_position_just_before_its_order():
    setup, orders, advice_list = play_sample("alpha", "real-time", 1)
    timeline = build_timeline(setup, map(Entry, orders))
    assert advice_list
    for advice, note in zip(advice_list, timeline["advice"], strict=True):
        assert timeline["moments"][note["moment"]]["orderCount"] == advice.index


@pytest.mark.parametrize("chart", ["alpha", "dragon-3"])
def test_every_moment_has_the_gauges_and_the_sheet_of_its_position(chart):
    setup, orders, _ = play_sample(chart, "real-time", 1)
    game, state, played_count = Game(setup), {}, 0
    for moment in build_timeline(setup, map(Entry, orders))["moments"]:
        for order in orders[played_count : moment["orderCount"]]:
            game.play(order)
        played_count = moment["orderCount"]
        state |= moment["state"]
        for boat, name in zip(game.boats, ("blue", "yellow")):
            assert (state[name]["banks"][0], state[name]["crossed"]) == (
                boat.gauges,
                boat.breakdowns,
            )
    assert played_count == len(orders)
