"""The calls that this scenario adds to a game on paper."""

from ...crew.call_forms import CHOICE, CallForm
from ...i18n import msg
from ...rules.names import STATION_NAMES
from ...rules.verbs import CREW

CALLS = (
    CallForm(
        "reinforce",
        CHOICE,
        [(19, True, msg("Enemy: crew aboard"))],
        kind="reinforced",
        question=msg("Who came aboard?"),
        choices=list(zip(CREW, ("",) + STATION_NAMES[1:])),
    ),
)
