"""The MINOS defence, a system for the scenario gauge."""

from ...i18n import msg
from ...rules.declaration import Declaration, ScenarioVerb
from ..registry import CLUES, DISPLAY, REPORT, RULES, TACTICS

DECLARATION = Declaration(
    msg("MINOS"),
    parts=(RULES, CLUES, TACTICS, DISPLAY, REPORT),
    news={"minos": msg("MINOS is up"), "absorbed": msg("MINOS takes 1")},
    system=msg("MINOS"),
    verbs=(ScenarioVerb("minos", 37, page="Raise"),),
    briefing=msg("It takes 1 off the next blast that hurts the boat."),
)
