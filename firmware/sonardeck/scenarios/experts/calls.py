"""The calls that this scenario adds to a game on paper."""

from ...crew.call_forms import CHOICE, FACT, CallForm
from ...i18n import msg
from ...rules.names import HEADING_NAMES
from . import CARDS

# The other cards are no clues to a boat's position.
_CARD_LABELS = (msg("Long Shot"), msg("Dead Reckoning"), msg("Deep Run")) + ("",) * len(CARDS)
_BEARINGS = ("north", "east", "south", "west", "nowhere")

CALLS = (
    CallForm(
        "card",
        CHOICE,
        [(29, True, msg("Enemy: Captain card"))],
        question=msg("Which card?"),
        choices=list(zip(CARDS, _CARD_LABELS)),
    ),
    CallForm("truth", FACT, [(30, True, msg("We: Golden Ears"))]),
    CallForm(
        "bearing",
        CHOICE,
        [(31, True, msg("We: Hydrophone"))],
        question=msg("Its last silence?"),
        choices=list(zip(_BEARINGS, HEADING_NAMES + (msg("Nowhere"),))),
    ),
)
