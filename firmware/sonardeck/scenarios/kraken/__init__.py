"""The KRAKEN missile, a system for the scenario gauge."""

from ...i18n import msg
from ...rules.declaration import Declaration, ScenarioVerb
from ..registry import RULES, TACTICS

DECLARATION = Declaration(
    msg("KRAKEN"),
    parts=(RULES, TACTICS),
    system=msg("KRAKEN"),
    verbs=(ScenarioVerb("kraken", 26, "cell", page="Fire"),),
    briefing=msg("It reaches any cell, and does 2 damage by a direct hit."),
)
