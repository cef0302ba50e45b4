"""The game's constants and dice tables. docs/reference/uboat.md lists the house rules."""

from ..i18n import Text, msg

# Options, as bits. They are stored, so they never change.
TYPE_VIIC, BIG_SHIPS, UNCONTROLLED_DIVE = 1, 2, 4

SURFACE, PERISCOPE, DEEPEST = 0, 1, 3  # indexes into DEPTHS
DEPTHS = (msg("surface"), msg("periscope"), msg("100 m"), msg("200 m"))
COLUMNS = 6  # counted from 1; the boat starts in the first, and a contact lies in each other

TURNS = 20
HULL, BATTERY, AUXILIARY = 3, 6, 3
TORPEDOES, VIIC_TORPEDOES = 10, 14
PATROLS_TO_WIN = 10

# Tonnage is in thousands of tons throughout.
BIG_DICE = (8, 8, 10, 10, 12, 20)  # by the face of the second roll
TWO_HIT_TONNAGE = 10

_HONOUR_BAND = 6
HONOURS = (
    msg("U-boat War Badge"),
    msg("Iron Cross, 2nd class"),
    msg("Iron Cross, 1st class"),
    msg("German Cross in Gold"),
    msg("Knight's Cross"),
    msg("Knight's Cross with Oak Leaves"),
    msg("Knight's Cross with Oak Leaves and Swords"),
    msg("Knight's Cross with Oak Leaves, Swords and Diamonds"),
)


def get_honour(tonnage: int) -> Text:
    return HONOURS[min(max(tonnage - 1, 0) // _HONOUR_BAND, len(HONOURS) - 1)]


def get_min_tonnage(rank: int) -> int:
    """Return the tonnage that one patrol must sink for HONOURS[rank]."""
    return rank * _HONOUR_BAND + 1 if rank else 0


class Table:
    """A check on a six-sided die, which succeeds on the faces from `lowest` to `highest`."""

    def __init__(self, name: str, lowest: int, highest: int = 6) -> None:
        self.name = name
        self.lowest = lowest
        self.highest = highest

    @property
    def probability(self) -> float:
        return (self.highest - self.lowest + 1) / 6


REAL_SHIP = Table("identify", 2)
SPOTTING = Table("spot", 1, 3)
STRAFING = Table("strafe", 3)
TORPEDO_HIT = (Table("torpedo", 3), Table("torpedo", 4))  # by depth
SEARCH = Table("search", 1, 3)
ATTACK = tuple(Table("attack", lowest) for lowest in (3, 4, 5, 6))  # by depth
REPAIR = Table("repair", 4)
IMPLOSION = Table("plunge", 1, 1)
