"""ULYSSES repair, a system for the scenario gauge."""

from ...i18n import msg
from ...rules.declaration import Declaration, ScenarioVerb
from ..registry import REPORT, RULES, TACTICS

DECLARATION = Declaration(
    msg("ULYSSES"),
    parts=(RULES, TACTICS, REPORT),
    news={"mended": msg("ULYSSES, 1 damage mended")},
    system=msg("ULYSSES"),
    verbs=(ScenarioVerb("ulysses", 47, "system", page="Mend"),),
    briefing=msg("It mends 1 damage, and costs a system for good."),
)
