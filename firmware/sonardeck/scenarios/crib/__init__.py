"""The crib variant of the base rules."""

from ...i18n import msg
from ...rules.declaration import Declaration
from ..registry import RULES

DECLARATION = Declaration(msg("Crib"), parts=(RULES,))
