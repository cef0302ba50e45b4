"""The calls that this scenario adds to a game on paper."""

from ...crew.call_forms import SECTOR_ANSWER, CallForm
from ...i18n import msg

CALLS = (
    CallForm(
        "trident",
        SECTOR_ANSWER,
        [(26, False, msg("We: TRIDENT"))],
        question=msg("Was the enemy hit?"),
        needs_system=True,
    ),
)
