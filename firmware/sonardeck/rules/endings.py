"""Says why a game has ended."""

from ..i18n import Text, join_texts, msg
from .cells import format_cell
from .descriptions import describe_event, get_system_name, get_team_label
from .events import BLASTS, Event
from .names import TEAM_NAMES
from .orders import DRAW
from .setup import Setup
from .sheets import MINE, SYSTEMS
from .state import Boat, Public

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Result:
    """A finished game, as told to `own_team`, or to a spectator if that is None."""

    def __init__(
        self,
        setup: Setup,
        public: Public,
        boats: "Sequence[Boat]",
        events: "Sequence[Event]",
        own_team: int | None = None,
    ) -> None:
        """`boats` are by team, and only their routes are read. `events` are the latest ones."""
        assert public.winner is not None
        self.setup = setup
        self.public = public
        self.winner = public.winner
        self.boats = boats
        self.events = events
        self.own_team = own_team

    @property
    def has_sinking(self) -> bool:
        return self.setup.hull in self.public.damage

    def get_label(self, team: int) -> Text:
        return get_team_label(team, self.own_team)

    def find_event(self, *kinds: str) -> Event | None:
        """Return the latest event of one of `kinds`."""
        for event in reversed(self.events):
            if event.kind in kinds:
                return event
        return None

    def describe_reason(self) -> Text:
        """Return why the game ended. It fits three lines of the OLED."""
        conceded = self.find_event("concede")
        if conceded and self.own_team is None:
            return msg("{team} conceded.", team=TEAM_NAMES[conceded.team])
        if conceded:
            is_ours = conceded.team == self.own_team
            return msg("We conceded.") if is_ours else msg("The enemy conceded.")
        if self.find_event("timeout"):
            if self.winner == DRAW:
                return msg("Time is up, with equal damage.")
            return msg("Time is up. Less damage wins.")
        if self.has_sinking:
            cause, sinking = self._describe_fatal_event(), self._describe_sinking()
            return join_texts(".\n", (cause, sinking)) if cause else sinking
        for scenario in self.setup.scenarios:
            reason = scenario.describe_ending(self)
            if reason:
                return reason
        return ""

    def _describe_sinking(self) -> Text:
        if self.winner == DRAW:
            return msg("Both boats sank.")
        if self.own_team is None:
            return msg("{team} sank.", team=TEAM_NAMES[1 - self.winner])
        return msg("The enemy sank.") if self.winner == self.own_team else msg("We sank.")

    def _describe_fatal_event(self) -> Text:
        kinds = list(BLASTS) + ["breakdown", "hazard"]
        for scenario in self.setup.scenarios:
            kinds += scenario.fatal_events
        event = self.find_event(*kinds)
        if not event:
            return ""
        if event.kind == "chain":
            return msg("A blast set off mines")
        if event.kind not in BLASTS:
            return describe_event(event, self.setup, self.own_team)
        system = MINE if event.kind == "detonate" else SYSTEMS.index(event.kind)
        return msg(
            "{team}: {weapon} {cells}",
            team=self.get_label(event.team),
            weapon=get_system_name(self.setup, event.team, system),
            cells=format_cell(event.blast_cells[0]),
        )
