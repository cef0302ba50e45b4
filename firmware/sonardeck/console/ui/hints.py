"""Offers of keys that several pages share."""

from ... import keys
from ...i18n import join_texts, msg
from ...rules.names import COMPASS_LETTERS
from .content import Item

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...i18n import Text

DIRECTION_KEYS = (keys.NORTH, keys.SOUTH, keys.EAST, keys.WEST)  # in the order of a prompt
_KEY_NAMES = (
    msg("MINE"), msg("TORPEDO"), msg("DRONE"), msg("SONAR"), msg("SILENCE"), msg("SCENARIO"),
    msg("OK"), msg("BACK"), msg("SURFACE"), msg("STATION"), msg("MENU"), msg("STOP"),
)  # fmt: skip


def get_key_name(key: int) -> "Text":
    return COMPASS_LETTERS[key] if key <= keys.WEST else _KEY_NAMES[key - keys.MINE]


def list_headings(headings: "Sequence[int]") -> "Text":
    """Fewer than four letters are spaced, or some would read as a word."""
    letters = [COMPASS_LETTERS[heading] for heading in DIRECTION_KEYS if heading in headings]
    return join_texts("" if len(letters) == len(DIRECTION_KEYS) else " ", letters)


def offer_steering(headings: "Sequence[int]") -> Item:
    return Item("move", msg("{headings}: steer", headings=list_headings(headings)), *headings)


def offer_select() -> Item:
    return Item("select", msg("NS: pick"), keys.NORTH, keys.SOUTH)


def offer_change() -> Item:
    return Item("change", msg("EW: change"), keys.EAST, keys.WEST)


def offer_choose() -> Item:
    return Item("confirm", msg("OK: choose"), keys.OK)


def offer_close() -> Item:
    return Item("close", msg("BACK: close"), keys.BACK)
