"""The calls that this scenario adds to a game on paper."""

from ...crew.call_forms import PLAIN, CallForm
from ...i18n import msg

CALLS = (CallForm("field", PLAIN, [(17, True, msg("Enemy: at a field"))]),)
