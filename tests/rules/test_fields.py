"""The named fields that docs/reference/api.md promises to users' bots."""

import copy
import re
from pathlib import Path

import pytest

import sonardeck.scenarios
from sonardeck.rules import BLUE, Event, Setup, parse_order
from sonardeck.rules.charts import MISSIONS
from sonardeck.rules.fields import get_event_fields
from sonardeck.scenarios.experts import CARDS
from sonardeck_sim.matches.duel import Duel
from tests.support.scenes import Scene, parse_cell


def get_only_event(events, kind):
    (event,) = [event for event in events if event.kind == kind]
    return event


def test_a_heading_event_has_its_heading():
    assert get_only_event(Scene().game.play("blue move W"), "heading").heading == "W"


def test_a_blast_has_its_cell_and_each_teams_damage():
    scene = Scene(blue="H8", yellow="K8").fill_gauges("torpedo")
    blast = get_only_event(scene.game.play("blue torpedo K8"), "torpedo")
    assert (blast.cell, blast.damage) == (parse_cell("K8"), (0, 2))


def test_sectors_count_from_1_and_rows_from_0():
    scene = Scene(blue="A1", yellow="H8").fill_gauges("drone")
    drone = get_only_event(scene.game.play("blue drone 5"), "drone")
    assert (drone.sector, drone.found) == (5, True)
    assert scene.game.setup.chart.sector_of(parse_cell("H8")) == 5

    scene = Scene(blue="A1", yellow="H8").fill_gauges("sonar")
    scene.game.play("blue sonar")
    facts = get_only_event(scene.game.play("yellow answer sector 1 row 8"), "answer").facts
    assert [(fact.kind, fact.value) for fact in facts] == [("row", 7), ("sector", 1)]


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("blue silence S 3", {"heading": "S", "distance": 3}),
        ("blue charge sonar", {"system": "sonar"}),
        ("blue mark W2", {"symbol": "W2"}),
        ("blue torpedo B3", {"cell": 33}),
        ("blue drone 9", {"sector": 9}),
        ("blue steer cruiser N", {"unit": "cruiser", "heading": "N"}),
        ("blue shift mine sonar 2", {"systems": ("mine", "sonar"), "count": 2}),
    ],
)
def test_an_order_names_its_arguments(text, fields):
    order = parse_order(text)
    assert {name: getattr(order, name) for name in fields} == fields


def test_a_missing_field_error_lists_the_available_fields():
    with pytest.raises(AttributeError, match=r"no field 'cell' \(it has found, sector\)"):
        _ = Event(BLUE, "drone", 0, 1).cell
    assert not hasattr(parse_order("blue sonar"), "heading")
    assert copy.deepcopy(parse_order("blue move N")).heading == "N"


def test_the_view_lists_breakdowns_and_broken_systems():
    view = Scene().cross_symbols("W1 N6").game.view(BLUE)
    crossed = [
        (symbol.name, symbol.panel, symbol.kind, symbol.circuit) for symbol in view.breakdowns
    ]
    assert crossed == [("N6", "N", "radiation", None), ("W1", "W", "red", 0)]
    assert view.broken == ["mine", "torpedo"]
    assert (len(view.symbols), view.symbols["W2"].crossed) == (24, False)


def test_every_scenario_event_with_arguments_has_fields():
    sources = Path(sonardeck.scenarios.__file__).parent.glob("*/rules.py")
    calls = r'emit_(?:secret_)?event\([^,]+, "(\w+)", '
    kinds = {kind for source in sources for kind in re.findall(calls, source.read_text())}
    assert len(kinds) > 15
    assert [kind for kind in kinds if not get_event_fields(kind, (0, 0, 0, 0))] == []


def test_the_fields_fit_the_events_of_every_mission():
    cards = {"blue_cards": " ".join(CARDS[:6]), "yellow_cards": " ".join(CARDS[6:])}
    for mission in MISSIONS:
        duel = Duel(Setup(mission, armada="on", **cards), ("easy", "normal"), seed=1)
        for _, (_, events) in zip(range(300), duel.iter_orders(), strict=False):
            for event in events:
                assert bool(get_event_fields(event.kind, event.args)) == bool(event.args)


def test_an_answer_names_its_facts_and_a_chain_its_cells():
    facts = parse_order("yellow answer row 8 sector 1").facts
    assert [(fact.kind, fact.value) for fact in facts] == [("row", 7), ("sector", 1)]
    chain = Event(BLUE, "chain", 0, 1, parse_cell("B2"), parse_cell("C3"))
    assert (chain.damage, chain.cells) == ((0, 1), (parse_cell("B2"), parse_cell("C3")))
