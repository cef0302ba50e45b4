"""The Archer mines of the Echo chart."""

from ...i18n import msg
from ...rules.declaration import Declaration, Mark
from ...rules.verbs import BASE_VERBS
from ..registry import DISPLAY, REPORT, RULES

ARCHER_MINE = "M"

DECLARATION = Declaration(
    msg("Archer mines"),
    parts=(RULES, DISPLAY, REPORT),
    system=msg("Archer mine"),
    verbs=(BASE_VERBS["scenario"],),  # which consoles and bots aim as they do any blast
    marks=(Mark(ARCHER_MINE, msg("Archer mine")),),
)
