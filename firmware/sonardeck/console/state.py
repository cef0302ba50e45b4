"""What a console's pages share: the snapshot, and the parts of the console that they act on."""

from ..rules.setup import Setup
from ..rules.state import View
from ..seeded_random import SeededRandom
from ..table.seats import Seat, get_active_stations, get_human_stations
from ..table.snapshot import GAME, Snapshot
from .commands import Commands
from .file_saver import FileSaver
from .navigation import Navigation
from .notifications import Notifications
from .ui.display_cache import DisplayCache
from .ui.layout import Layout
from .ui.sound import Sound
from .ui.taps import TapGuard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from ..devices import Browser
    from ..link.frames import Framer
    from .settings import Settings

    class Link(Protocol):
        """What pages need of the link to the hub. A Responder is one, and so is a lesson's game."""

        socket: int
        seat: Seat
        command: bytes  # sent, and not yet answered
        is_answered: bool  # the latest snapshot holds the answer to a command

        @property
        def snapshot(self) -> Snapshot | None: ...

        def send(self, command: bytes) -> None: ...


class ConsoleState:
    def __init__(
        self, link: "Link", sound: Sound, chance: SeededRandom, settings: "Settings", layout: Layout
    ) -> None:
        self.link = link
        self.sound = sound
        self.chance = chance
        self.settings = settings
        self.layout = layout
        self.navigation = Navigation()
        self.notifications = Notifications(sound)
        self.commands = Commands(link, self.navigation, self.notifications)
        self.file_saver = FileSaver(self.notifications)
        self.display_cache = DisplayCache()
        self.tap_guard = TapGuard()
        self.framer: Framer | None = None  # counts the wire's frames. A lesson has none
        self.browser: Browser | None = None  # the web table sets it
        self.lacks_heap_for_hub = False  # there is no hub, and no room for a referee on this board
        self.now_ms = 0
        self.snapshot_count = 0  # lets a page tell whether what it has cached is stale
        self.game_key = (-1, -1)  # the team and the game's number

    # The router shows a page only when what it reads exists, so these do not check for None.

    @property
    def snapshot(self) -> Snapshot:
        return self.link.snapshot  # type: ignore[return-value]

    @property
    def seat(self) -> Seat:
        return self.link.seat

    @property
    def setup(self) -> Setup:
        return self.link.snapshot.setup  # type: ignore[union-attr,return-value]

    @property
    def view(self) -> View:
        return self.link.snapshot.view  # type: ignore[union-attr,return-value]

    @property
    def stations(self) -> int:
        """The stations that are active here now. A mission may leave some of the crew ashore."""
        return get_active_stations(self.link.seat.stations, self.view)

    @property
    def is_playing(self) -> bool:
        """Whether this console holds a station in a game."""
        snapshot = self.link.snapshot
        return snapshot is not None and snapshot.phase == GAME and self.seat.stations != 0

    def holds_station(self, station: int) -> bool:
        return self.stations >> station & 1 == 1

    def may_see_sheet(self, station: int, min_help_level: int) -> bool:
        """Below `min_help_level` a crewmate's sheet is hidden, and its player must be asked."""
        if self.snapshot.help >= min_help_level:
            return True
        crewmates = (
            get_active_stations(get_human_stations(self.snapshot.seats), self.view) & ~self.stations
        )
        return crewmates >> station & 1 == 0

    def advance_time(self, now_ms: int) -> bool:
        """Return whether that has changed the screen."""
        self.now_ms = now_ms
        has_changed = self.notifications.advance_time(now_ms)
        if self.file_saver.pending_writes:
            return self.file_saver.retry_writes(now_ms) or has_changed
        return has_changed

    def handle_snapshot(self) -> None:
        """The link has a new snapshot, or has lost the hub."""
        self.snapshot_count += 1
        link, navigation, notifications = self.link, self.navigation, self.notifications
        snapshot, seat = link.snapshot, link.seat
        navigation.close_outdated_menu(snapshot, seat)
        if not snapshot:
            notifications.handle_lost_hub()
            return
        if snapshot.setup is not self.display_cache.setup:
            self.display_cache.clear()
        game_key = (snapshot.team, snapshot.game_number if snapshot.phase == GAME else -1)
        if game_key != self.game_key:
            self.game_key = game_key
            navigation.reset_for_new_game()
            notifications.reset_for_new_game()
            self.commands.cancel_follow_up()
        notifications.update_announcement(snapshot, link.socket, self.browser)
        if snapshot.view and not seat.needs_admission:
            notifications.update_news(snapshot, snapshot.view.setup)
            navigation.update_station(snapshot.view, self.stations, link.socket)
        if link.is_answered:
            self.commands.handle_answer()
        notifications.update_notices(snapshot, seat)
