"""Ice, the rule of the Delta chart."""

from ...i18n import msg
from ...rules.declaration import Declaration, Mark
from ..registry import CLUES, DISPLAY, RULES

ICE_HOLE = "o"

DECLARATION = Declaration(
    msg("Ice"), parts=(RULES, CLUES, DISPLAY), marks=(Mark(ICE_HOLE, msg("ice hole"), "hole"),)
)
