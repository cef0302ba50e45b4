"""The text that a page's voice speaks for a public event."""

import re

from sonardeck.i18n import format_text, msg
from sonardeck.rules.descriptions import describe_event
from sonardeck.rules.events import Event
from sonardeck.rules.names import HEADING_NAMES, TEAM_NAMES
from sonardeck.rules.setup import Setup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sonardeck.i18n import Catalogue

_UNSPOKEN_KINDS = ("resume", "turn")  # The next order implies these; speech would lag.


def format_speech(event: Event, setup: Setup, catalogue: "Catalogue | None" = None) -> str:
    """Return the event as a Captain would call it out. `catalogue` needs both domains."""
    if event.kind in _UNSPOKEN_KINDS:
        return ""
    if event.kind == "heading":
        team, heading = TEAM_NAMES[event.team], format_text(HEADING_NAMES[event.args[0]], catalogue)
        call = msg("{team}, heading {heading}", team=team, heading=heading.lower())
        return format_text(call, catalogue)
    text = format_text(describe_event(event, setup), catalogue).replace(":", ",")
    for word in (format_text(msg("STOP"), catalogue).lower(), format_text(msg("Yes"), catalogue)):
        text = text.replace(word.upper(), word)  # Capitals would be spelled out.
    return re.sub(r"([A-O])(\d)", r"\1-\2", text)  # "A5" alone is read as "a five".
