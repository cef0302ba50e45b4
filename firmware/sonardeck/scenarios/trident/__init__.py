"""TRIDENT hacking, a system for the scenario gauge."""

from ...i18n import msg
from ...rules.declaration import Declaration, ScenarioVerb
from ..registry import CLUES, RULES, TACTICS

DECLARATION = Declaration(
    msg("TRIDENT"),
    parts=(RULES, CLUES, TACTICS),
    events=("trident sector hit", "emptied system"),
    system=msg("TRIDENT"),
    verbs=(ScenarioVerb("trident", 33, "sector", page="Strike"),),
    briefing=msg("It empties the fullest gauge of an enemy in a sector."),
)
