"""The calls that this scenario adds to a game on paper."""

from ...crew.call_forms import PLAIN, SECTOR_ANSWER, CallForm
from ...i18n import msg

CALLS = (
    CallForm("whirlpool", PLAIN, [(16, True, msg("Enemy: whirlpool"))]),
    CallForm(
        "hack",
        SECTOR_ANSWER,
        [(22, True, msg("Enemy: hacking")), (21, False, msg("We: hacking"))],
        question=msg("Did it succeed?"),
        padding=1,
    ),
)
