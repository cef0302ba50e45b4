"""Lobby options and chart symbols, as the base game and the scenarios declare them."""

import subprocess
import sys

import pytest

from sonardeck.rules import Setup
from sonardeck.scenarios import registry
from sonardeck.scenarios.registry import REGISTRY, Entry, ScenarioError, collect_chart_symbols
from sonardeck.table.options import create_default_options, get_option, iterate_base_options

RELEASED_KEYS = (
    "chart pace goal first rules bots help detector class sheet armada experts defender campaign "
    "calls blue_system yellow_system"
)
MAKE_BASE_SETUP = """
import sys
from sonardeck.seeded_random import SeededRandom
from sonardeck.hub.crews import Crew
from sonardeck.hub.lobby import Lobby
from sonardeck.table.options import PACE
from sonardeck.table.snapshot import Snapshot
from types import SimpleNamespace

crews = [Crew(0), Crew(1)]
campaign = SimpleNamespace(is_selected=False, get_refusal=lambda *_: None)
lobby = Lobby(crews, campaign, SeededRandom(1))
lobby.set_option(crews[0], PACE, 1)
lobby.create_setup()
Snapshot(0).apply_options(crews[0].options)
print(*[name for name in sys.modules if name.startswith("sonardeck.scenarios.")])
"""


def test_each_code_is_declared_once_and_keeps_its_meaning():
    options = [*iterate_base_options()]
    options += [
        option for entry in REGISTRY if entry.option_codes for option in entry.load_options()
    ]
    option_count = len(create_default_options())
    assert sorted(option.code for option in options) == list(range(option_count))
    keys = [get_option(code).key for code in range(option_count)]
    assert " ".join(keys).startswith(RELEASED_KEYS)
    assert len(set(keys)) == option_count
    assert all(len(option.value_labels) in (0, len(option.values)) for option in options)


def test_the_base_game_imports_no_scenario():
    command = [sys.executable, "-c", MAKE_BASE_SETUP]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert result.stdout.split() == ["sonardeck.scenarios.registry"]


def test_making_a_setup_leaves_the_loaded_scenarios_alone(monkeypatch):
    monkeypatch.setattr(registry, "active_entries", [REGISTRY[0]])
    Setup("dragon-3")
    assert registry.active_entries == [REGISTRY[0]]


def test_a_scenario_adds_its_chart_symbols():
    REGISTRY.append(Entry("reef", symbol="K", island_symbols="!"))
    try:
        sea_symbols, island_symbols = collect_chart_symbols(".", "#", "x")
    finally:
        REGISTRY.pop()
    assert (sorted(sea_symbols), sorted(island_symbols)) == (
        sorted(".oM?^v<>wrgyK"),
        sorted("#123bp!"),
    )


@pytest.mark.parametrize("symbol", ["#", "p", "m", "x", "X", " ", "é"])
def test_an_ambiguous_chart_symbol_is_an_error(monkeypatch, symbol):
    monkeypatch.setattr(registry, "REGISTRY", [*REGISTRY, Entry("reef", symbol=symbol)])
    with pytest.raises(ScenarioError, match="cannot use the symbol"):
        collect_chart_symbols(".", "#", "x")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "needs a chart, a symbol, lines or named_by"),
        ({"lines": "snorkel"}, "needs a tuple for its lines"),
        ({"named_by": "snorkel", "code": 1}, 'needs named_by="rules" or SYSTEM_LINE'),
    ],
)
def test_an_entry_that_could_never_be_played_is_an_error(arguments, message):
    with pytest.raises(ScenarioError, match=message):
        Entry("snorkel", **arguments)
