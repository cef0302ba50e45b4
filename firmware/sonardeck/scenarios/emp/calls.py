"""The calls that this scenario adds to a game on paper."""

from ...crew.call_forms import SECTOR_DAMAGE, CallForm
from ...i18n import msg

CALLS = (
    CallForm(
        "emp",
        SECTOR_DAMAGE,
        [(24, True, msg("Enemy: E.M.P.")), (23, False, msg("We: E.M.P."))],
        question=msg("Was the enemy hit?"),
    ),
)
