"""The calls that this scenario adds to a game on paper."""

from ...crew.call_forms import CELL, CallForm
from ...i18n import msg
from . import PORT

CALLS = (
    CallForm(
        "port", CELL, [(18, True, msg("Enemy: in port"))], question=msg("Which port?"), symbol=PORT
    ),
)
