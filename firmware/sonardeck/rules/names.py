"""Display names, indexed by the codes that the rules use. Records have identifiers of their own."""

from ..i18n import Text, fill_template, msg, msg_in_context, msg_template
from .sheets import PANEL_SIZE

TEAM_NAMES = (msg("Blue"), msg("Yellow"))
STATION_NAMES = (msg("Captain"), msg("First Mate"), msg("Engineer"), msg("Radio Operator"))
SHORT_STATION_NAMES = (msg("Captain"), msg("Mate"), msg("Engineer"), msg("Radio"))
SYSTEM_NAMES = (
    msg("mine"), msg("torpedo"), msg("drone"), msg("sonar"), msg("silence"), msg("scenario"),
)  # fmt: skip
HEADING_NAMES = (msg("North"), msg("East"), msg("South"), msg("West"))
COMPASS_LETTERS = (
    msg_in_context("compass", "N"),
    msg_in_context("compass", "E"),
    msg_in_context("compass", "S"),
    msg_in_context("compass", "W"),
)
FACT_NAMES = (msg("row"), msg("column"), msg("sector"))
KIND_NAMES = (msg("red"), msg("green"), msg("yellow"), msg("radiation"))  # of symbols
CIRCUIT_NAMES = (msg("grey"), msg("dark blue"), msg("light blue"))
# Translators: a symbol of the Engineer's sheet, named by its compass letter and its number
_SYMBOL_NAMES = (
    msg_template("N{n}"), msg_template("E{n}"), msg_template("S{n}"), msg_template("W{n}"),
)  # fmt: skip


def get_symbol_name(symbol: int) -> Text:
    """The ids are short, so that a refusal which lists many symbols fits a frame."""
    return fill_template(_SYMBOL_NAMES[symbol // PANEL_SIZE], n=symbol % PANEL_SIZE + 1)
