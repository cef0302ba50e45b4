"""Expert cards, a module for any chart."""

from ...i18n import Text, msg
from ...rules.declaration import Declaration, ScenarioVerb
from ...rules.verbs import DETECTOR, ENGINEER, MATE
from ..registry import CLUES, DISPLAY, REPORT, RULES, TACTICS

# Saves and campaigns hold indexes into this list, so a new card goes at the end.
CARDS = (
    "long-shot", "dead-reckoning", "deep-run", "overcharge", "reroute", "damage-control",
    "spare-part", "smooth-running", "bypass", "golden-ears", "wide-scan", "hydrophone",
)  # fmt: skip
_CARD_NAMES = (
    msg("Long Shot"), msg("Dead Reckoning"), msg("Deep Run"), msg("Overcharge"), msg("Reroute"),
    msg("Damage Control"), msg("Spare Part"), msg("Smooth Running"), msg("Bypass"),
    msg("Golden Ears"), msg("Wide Scan"), msg("Hydrophone"),
)  # fmt: skip


def get_card_name(card: int) -> Text:
    return _CARD_NAMES[card]


DECLARATION = Declaration(
    msg("Experts"),
    parts=(RULES, CLUES, TACTICS, DISPLAY, REPORT),
    events=("card card", "truth facts", "bearing heading"),
    verbs=(
        ScenarioVerb(
            "card", 38, "card", page="Cards", offer=msg("Expert cards"), words={"card": CARDS}
        ),
        ScenarioVerb("withdraw", 34),
        ScenarioVerb(
            "discard",
            39,
            "card",
            page="Cards",
            pending_refusal=msg("Discard down to five cards first"),
            words={"card": CARDS},
        ),
        ScenarioVerb(
            "shift",
            40,
            "system",
            "system",
            "count",
            station=MATE,
            page="Shift",
            pending_refusal=msg("The First Mate must reroute first"),
        ),
        ScenarioVerb(
            "erase",
            41,
            "symbol",
            station=ENGINEER,
            page="Erase",
            pending_refusal=msg("The Engineer must use the Spare Part first"),
        ),
        ScenarioVerb(
            "scan",
            30,
            "sector",
            station=DETECTOR,
            page="Scan",
            pending_refusal=msg("Name Wide Scan's second sector first"),
        ),
    ),
)
