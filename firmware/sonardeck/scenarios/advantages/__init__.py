"""The head start, or the damage, that a campaign's side mission leaves."""

from ...i18n import msg
from ...rules.declaration import Declaration
from ..registry import RULES

ADVANTAGES = ("none", "damaged", "armed", "primed")

DECLARATION = Declaration(msg("Advantages"), parts=(RULES,))
