"""The current game's public events: the only source for /watch and for speech."""

from collections import deque
from typing import Any

from sonardeck.console.ui.sound import get_event_tune
from sonardeck.rules import BLUE, YELLOW, Game, Setup
from sonardeck.rules.cells import members
from sonardeck.rules.events import Event
from sonardeck.rules.orders import TEAMS
from sonardeck.rules.state import Public
from sonardeck_sim.debrief.chart_objects import get_blast_area
from sonardeck_sim.debrief.highlights import format_event
from sonardeck_sim.debrief.timeline import list_blasts, list_searched_sectors
from sonardeck_sim.locales import get_language, load_web_catalogue
from sonardeck_sim.virtual.speech import format_speech

_MAX_ANNOUNCEMENTS = 40

Json = dict[str, Any]


class Announcements:
    """Holds a game's set-up and public state, and never the game itself."""

    def __init__(self) -> None:
        self.count = 0  # of all announcements, across games
        self.clear()

    def clear(self) -> None:
        """Forget the game, once the table has left it."""
        self.setup: Setup | None = None
        self.public: Public | None = None
        self._latest: deque[tuple[Event, bool]] = deque(maxlen=_MAX_ANNOUNCEMENTS)
        self.blasts: list[Json] = []

    def hear(self, game: Game, events: list[Event], replayed: bool = False) -> None:
        """Add the public `events`. If `replayed` (from a saved game), they have no sound."""
        if game.public is not self.public:
            self.clear()
            self.setup, self.public = game.setup, game.public
        for event in events:
            if event.heard_by(BLUE) and event.heard_by(YELLOW):
                self._latest.append((event, replayed))
                self.blasts += list_blasts(game.setup, event)
                self.count += 1

    def get_since(self, count: int) -> list[Json]:
        """Return the game's latest announcements after the first `count`, translated."""
        if not self.setup or count >= self.count:
            return []
        unsent = list(self._latest)[count - self.count :]
        return [_build_announcement(event, self.setup, replayed) for event, replayed in unsent]


def _build_announcement(event: Event, setup: Setup, silent: bool) -> Json:
    # Tunes depend on the listening team. A spectator gets the winner's, or the enemy's.
    listener = event.args[0] if event.kind == "over" else 1 - event.team
    return {
        "team": TEAMS[event.team],
        "kind": event.kind,
        "text": format_event(event, setup),
        "speech": "" if silent else format_speech(event, setup, load_web_catalogue(get_language())),
        "tune": () if silent else get_event_tune(event, listener),
        "reached": members(get_blast_area(setup, event)),
        "searched": [*event.args]
        if event.kind == "surface"
        else list_searched_sectors(setup, [event]),
    }
