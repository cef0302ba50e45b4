"""Submarine classes and further Engineer's sheets, for any chart."""

from ...i18n import msg
from ...rules.declaration import Declaration
from ...rules.verbs import MATE, Verb
from ..registry import RULES

# Saves and campaigns hold indexes into these lists.
CLASSES = ("standard", "chateaubriand", "kasparov", "armstrong", "zerberus")
LAYOUTS = ("standard", "orbit", "sprint", "zigzag", "sweep")
# The sheet option's codes from this one on mean "draw for each game; this was the last".
FIRST_RANDOM_CODE = 5

# The First Mate's own page gives this order. It is a `charge` of the emptier of two banks.
RESERVE = Verb("reserve", 18, "system", station=MATE)

DECLARATION = Declaration(msg("Classes and sheets"), parts=(RULES,), verbs=(RESERVE,))
