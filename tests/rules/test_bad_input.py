"""Mistakes that a user of the API, or the writer of a scenario, can make."""

import pytest

from sonardeck.rules import Chart, Game, Malformed, Setup, parse_order
from sonardeck.rules.chart import SECTOR
from sonardeck.rules.declaration import ScenarioError, ScenarioVerb
from sonardeck.rules.fields import Fact, Symbol
from sonardeck.rules.scenario import Scenario
from sonardeck.rules.system import System


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [("@1.0", "an order is missing"), ("blue silence N far", "'far' is not a distance")],
)
def test_a_bad_order_is_explained(text, expected_message):
    with pytest.raises(Malformed, match=expected_message):
        parse_order(text)


def test_an_unknown_chart_or_set_up_line_is_named():
    with pytest.raises(ValueError, match="no built-in chart named 'zulu'"):
        Chart.load_built_in("zulu")
    with pytest.raises(ValueError, match="no set-up line 'weather'"):
        Setup(weather="foul")


def test_a_verbs_code_must_fit_a_save():
    with pytest.raises(ScenarioError, match="the code of 'net' must be below"):
        ScenarioVerb("net", 200)


def test_a_system_with_no_name_or_no_rule_raises(monkeypatch):
    game = Game(Setup(chart="echo"))
    (system,) = game.setup.scenarios
    assert Scenario.targets(system, game.view(0), "scenario") == 0
    with pytest.raises(NotImplementedError, match="has no rule for 'scenario'"):
        System.use(system, game, parse_order("blue scenario A1"))
    monkeypatch.setattr(system.entry.load_declaration(), "system", "")
    with pytest.raises(ScenarioError, match="needs a name for its system"):
        System(system.entry, game.setup)


def test_an_order_shows_its_line_in_a_debugger():
    assert repr(parse_order("blue move N")) == "<Order blue move N>"


def test_a_fact_and_a_symbol_show_their_fields_in_a_debugger():
    assert repr(Fact(SECTOR, 0)) == "<Fact sector 1>"
    symbol = Symbol(Game(Setup()).view(0).sheet, 0, crossed=True)
    assert repr(symbol) == "<Symbol N1 yellow crossed>"


def test_a_chart_of_the_wrong_height_is_explained():
    with pytest.raises(ValueError, match="10 or 15 rows, and this has 9"):
        Chart("short", ["." * 10] * 9)
