"""The first expansion's systems, brought to any chart by a set-up line."""

import itertools

import pytest

from sonardeck.rules import BLUE, YELLOW, Setup
from sonardeck.rules.cells import has_bit
from sonardeck.rules.setup import SPECIAL_SYSTEMS, BadSetup
from sonardeck.rules.sheets import SCENARIO
from sonardeck.scenarios.dragon import SIDE_MISSIONS
from sonardeck.scenarios.kaos.rules import get_laid_mines
from sonardeck_sim.cli import main
from sonardeck_sim.matches.duel import Duel
from tests.support.scenes import Scene, build_chart, format_cells

SYSTEMS = SPECIAL_SYSTEMS[1:]
CHARTS_WITH_SYSTEM = (
    "echo",
    "echo-10",
    "dragon-3",
    "dragon-4",
    "dragon-5",
    "dragon-7",
    *SIDE_MISSIONS,
)


def test_the_systems_codes_never_change():
    assert SPECIAL_SYSTEMS[:7] == (
        "none",
        "kraken",
        "asgard",
        "minos",
        "trident",
        "ulysses",
        "kaos",
    )


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("chart", ["alpha", "delta-10", "dragon-1", "dragon-2", "dragon-6"])
def test_a_line_gives_one_boat_the_system_and_is_written_back(chart, system):
    setup = Setup(chart, yellow_system=system.upper(), blue_system="none")
    blue, yellow = setup.outfits
    assert (blue.system, yellow.system.system_name) == (None, system.upper())
    assert yellow.boxes[SCENARIO] in (4, 6)
    assert f"yellow-system: {system}" in str(setup).lower()


@pytest.mark.parametrize("chart", [*CHARTS_WITH_SYSTEM, build_chart(marks={"M": "A1"})])
def test_a_chart_with_its_own_scenario_system_refuses_another(chart):
    with pytest.raises(BadSetup, match="this chart has its own scenario system") as error:
        Setup(chart, blue_system="trident")
    assert error.value.line == "blue-system"


def test_a_side_mission_accepts_the_system_that_it_has_anyway():
    assert Setup("india", blue_system="kraken").outfits[BLUE].system.system_name == "KRAKEN"


@pytest.mark.parametrize(
    ("lines", "status", "output"),
    [
        ("chart: alpha\nblue-system: kraken", 0, ""),
        ("chart: echo\nblue-system: kraken", 2, ":2: this chart has its own scenario system"),
        ("blue-system: krakn", 2, "did you mean 'kraken'?"),
    ],
)
def test_a_record_has_the_line(tmp_path, capsys, lines, status, output):
    (tmp_path / "a.game").write_text(lines + "\nblue start A1\n")
    assert main(["replay", str(tmp_path / "a.game")]) == status
    assert output in capsys.readouterr().err


def test_the_other_boat_is_told_that_it_has_none():
    scene = Scene(blue_system="kaos").sail("N", YELLOW)
    assert scene.get_refusal("yellow kaos N13") == "This boat has no KAOS"
    assert scene.get_refusal("yellow trigger N13") == "This boat has no KAOS"
    scene.play("yellow move N")
    assert scene.get_refusal("yellow charge scenario") == "This boat has no scenario system"


def test_both_boats_may_have_kaos_and_one_mine_sets_off_the_others():
    scene = Scene("H8", "M4", blue_system="kaos", yellow_system="kaos")
    scene.fire("blue kaos I9")
    scene.fire("yellow kaos N3")
    scene.sail("WWWW", YELLOW).fire("yellow kaos H3")
    events = scene.play("yellow trigger N3")
    assert [(event.team, *format_cells(event.blast_cells)) for event in events] == [
        (YELLOW, "N3"),
        (YELLOW, "H3"),
    ]
    assert scene.public.damage == [1, 0]
    scene.fire("yellow kaos I5")
    events = scene.play("blue trigger I9")
    assert [event.team for event in events] == [BLUE, YELLOW]
    assert get_laid_mines(scene.game.view(BLUE)) == get_laid_mines(scene.game.view(YELLOW)) == []


def iter_tracked_orders(setup, levels, seed):
    """Yield a game's orders, asserting that neither tracker excludes the true cell."""
    duel = Duel(setup, levels, seed)
    for order, _ in itertools.islice(duel.iter_orders(), 1500):
        if duel.game.public.under_way:
            for tracker, boat in zip(duel.trackers, duel.game.boats):
                assert has_bit(tracker.cells, boat.at), (str(setup), seed, order)
        yield order


@pytest.mark.parametrize("system", SYSTEMS)
def test_bots_on_both_sides_use_it_on_a_base_chart(system):
    setup, users = Setup("alpha", blue_system=system, yellow_system=system), set()
    for seed in range(30):
        orders = iter_tracked_orders(setup, ("normal", "normal"), seed)
        users |= {order.team for order in orders if order.verb == system}
        if users == {BLUE, YELLOW}:
            break
    assert users == {BLUE, YELLOW}


def test_the_tracker_never_loses_a_boat_under_any_pair_of_systems():
    for seed, (blue, yellow) in enumerate(itertools.combinations_with_replacement(SYSTEMS, 2)):
        chart = ("alpha-10", "delta-10")[seed % 2]
        setup = Setup(chart, "turns", blue_system=blue, yellow_system=yellow)
        assert list(iter_tracked_orders(setup, ("random", "easy"), seed))
