"""The calls that this scenario adds to a game on paper."""

from ...crew.call_forms import PLAIN, CallForm
from ...i18n import msg

CALLS = (
    CallForm(
        "kaos", PLAIN, [(25, True, msg("Enemy: KAOS dropped"))], needs_system=True, drops_mine=True
    ),
)
