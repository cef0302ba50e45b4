"""The KAOS mine, a system for the scenario gauge."""

from ...i18n import msg
from ...rules.declaration import Declaration, ScenarioVerb
from ...rules.sheets import SCENARIO
from ..registry import CLUES, DISPLAY, REPORT, RULES, TACTICS

DECLARATION = Declaration(
    msg("KAOS"),
    parts=(RULES, CLUES, TACTICS, DISPLAY, REPORT),
    news={"kaos": msg("KAOS mine dropped")},
    system=msg("KAOS"),
    verbs=(
        ScenarioVerb("kaos", 28, "cell", page="Lay"),
        ScenarioVerb(
            "trigger", 29, "cell", page="Trigger", offer=msg("Blow a KAOS mine"), system=SCENARIO
        ),
    ),
    briefing=msg("A mine that does 1 damage along its row and column."),
)
