"""What the Dragon page says of the value in each row, in at most three lines."""

from ...i18n import Text, join_texts, msg
from ...rules.names import SYSTEM_NAMES
from ...rules.setup import Setup
from ...rules.sheets import GAUGES
from ...table.snapshot import UNKNOWN
from . import MAIN_MISSIONS

HOW_TO_START = msg("To play it: BACK, OK, then TORPEDO.")


def describe_class(setup: Setup, team: int) -> Text:
    """It is computed from the gauges, so that it is true of an owner's values too."""
    outfit = setup.outfits[team]
    saved = [usual - boxes for usual, boxes in zip(GAUGES[setup.gauges], outfit.boxes)]
    heading = msg("Boxes to charge:")
    if outfit.has_two_banks:
        heading = msg("Two banks per gauge:")
    elif max(saved) > 0 and 0 not in outfit.boxes[: len(saved)]:
        heading = msg("Quick {system}. Boxes:", system=SYSTEM_NAMES[saved.index(max(saved))])
    mine, torpedo, drone, sonar, silence = outfit.boxes[:5]
    sizes = msg(
        "Mine {mine} Torp {torpedo} Drone {drone}\nSonar {sonar} Silence {silence}",
        mine=mine, torpedo=torpedo, drone=drone, sonar=sonar, silence=silence,
    )  # fmt: skip
    return join_texts("\n", (heading, sizes))


def describe_slots(progress: bytes, is_chosen: bool) -> Text:
    """Say how far each slot's campaign has come, and what to press."""
    slots = []
    for number, played in enumerate(progress, 1):
        status = msg("{played} of {total}", played=played, total=len(MAIN_MISSIONS))
        if played in (0, UNKNOWN):
            status = msg("unread") if played else msg("empty")
        slots.append(msg("{number}: {status}", number=number, status=status))
    next_step = msg("Go: BACK, OK, TORPEDO") if is_chosen else msg("E: choose a slot")
    return join_texts("\n", (join_texts(", ", slots[:2]), join_texts(", ", slots[2:]), next_step))
