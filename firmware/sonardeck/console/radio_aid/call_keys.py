"""Which key begins which call."""

from ... import keys
from ...i18n import msg
from ...rules.events import Event
from ..ui.page import Page
from .aid import Aid
from .call_log import THEM
from .interviews import ask_drone, ask_mine, ask_sonar, ask_surfacing, ask_torpedo
from .questions import Interview
from .scenario_calls import ask_scenario_call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_INTERVIEWS = {
    keys.MINE: (msg("MINE"), ask_mine),
    keys.TORPEDO: (msg("TORPEDO"), ask_torpedo),
    keys.DRONE: (msg("DRONE"), ask_drone),
    keys.SONAR: (msg("SONAR"), ask_sonar),
    keys.SCENARIO: (msg("SCENARIO"), ask_scenario_call),
    keys.SURFACE: (msg("SURFACE"), ask_surfacing),
}


def begin_call(key: int, aid: Aid, home: Page, on_call: "Callable[[Event], None]") -> None:
    """If `key` enters a call, ask any questions, return to `home` and pass it to `on_call`."""
    if key <= keys.WEST:  # a held key is one call
        on_call(Event(THEM, "heading", key))
    elif key == keys.SILENCE:
        on_call(Event(THEM, "silence"))
    elif key in _INTERVIEWS:
        title, make_script = _INTERVIEWS[key]
        Interview(aid, title, make_script(aid), home, on_call).ask_next(None)
