"""The base rules, table, link, hub, console and bots name no scenario, card or expansion verb."""

import ast
import re
from pathlib import Path

import pytest

from sonardeck.rules.verbs import BASE_VERBS, iter_verbs
from sonardeck.scenarios.boats import CLASSES
from sonardeck.scenarios.experts import CARDS
from sonardeck.scenarios.registry import REGISTRY

PACKAGE = Path(__file__).parents[2] / "firmware" / "sonardeck"
# The base game has uses of its own for two of them: `rules: base`, and the colour of an island.
VERBS = {verb.name for verb in iter_verbs()} - set(BASE_VERBS) - {"base", "island"}
CHARTS = {entry.chart for entry in REGISTRY if entry.chart}
# Some names are also everyday words, and only count as a whole string.
COMMON_WORDS = {"boats", "fields", "blackout", "advantages"}
NAMES = {entry.name for entry in REGISTRY} | CHARTS | set(CARDS) | set(CLASSES[1:])
SCENARIO_NOUNS = {"helicopter", "cruiser", "escort", "escorts", "whirlpool", "goliath", "lab"}
NAME_PATTERN = re.compile(
    "|".join(rf"(?<![a-z]){name}(?![a-z])" for name in NAMES - COMMON_WORDS | SCENARIO_NOUNS)
)


def find_scenario_names(source):
    """Search all code, text and comments. Verbs are common words, so only a whole string counts."""
    strings = {node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant)}
    code = re.sub(r"if TYPE_CHECKING:\n(    .*\n|\n)+", "", source)
    return set(NAME_PATTERN.findall(code.lower())) | strings & (VERBS | NAMES)


@pytest.mark.parametrize("layer", ["rules", "table", "link", "hub", "console", "crew"])
def test_a_base_layer_names_none(layer):
    found = {
        str(path.relative_to(PACKAGE)): find_scenario_names(path.read_text())
        for path in (PACKAGE / layer).rglob("*.py")
        if "uboat" not in path.parts  # another game, with escorts of its own
    }
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "source",
    ['if verb == "steer": pass', "KAOS_RANGE = 3", "x = 1  # for dragon-3", "x = 'bypass'"],
)
def test_the_check_can_fail(source):
    assert find_scenario_names(source)
