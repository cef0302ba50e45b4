"""The ASGARD torpedo, a system for the scenario gauge."""

from ...i18n import msg
from ...rules.declaration import Declaration, ScenarioVerb
from ..registry import CLUES, RULES, TACTICS

DECLARATION = Declaration(
    msg("ASGARD"),
    parts=(RULES, CLUES, TACTICS),
    system=msg("ASGARD"),
    verbs=(ScenarioVerb("asgard", 27, "cell", page="Fire"),),
    briefing=msg("It runs straight, up to 6 cells. 2 damage on or beside."),
)
