"""What a console tells its player beside the page: errors, announcements, news and sounds."""

from ..i18n import msg
from ..loading import import_temporarily, load
from ..rules.setup import Setup
from ..table import SOCKETS
from ..table.seats import Seat, can_admit
from ..table.snapshot import NO_CLOCK, NOBODY, Snapshot
from ..ticks import get_elapsed_ms
from .ui.news import News
from .ui.sound import Sound, get_event_tune

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..devices import Browser
    from ..i18n import Text

_ERROR_MS = 3000
_ANNOUNCEMENT_MS = 4000
_BLAST_MS = 2500
_DROPPED_KEY_MS = 700


class Notifications:
    def __init__(self, sound: Sound) -> None:
        self._sound = sound
        self.error: Text = ""  # why the last key did nothing
        self.has_admission_request = False  # from a console that was with the other team
        self.dropped_key_ms: int | None = None  # when a key was ignored, while that is shown
        self._notice: Text = ""  # the hub's, which is shown once
        self._announcement_number: int | None = None
        self._now_ms = self._error_shown_ms = self._announced_ms = self._blast_ms = 0
        self.reset_for_new_game()

    def reset_for_new_game(self) -> None:
        self.news = News()
        self._turn_left_s = NO_CLOCK
        self.announcement: Text = ""  # what another player has just done

    def show_error(self, error: "Text") -> None:
        self.error, self._error_shown_ms = error, self._now_ms

    def advance_time(self, now_ms: int) -> bool:
        """Clear what has been shown for long enough. Return whether anything has changed."""
        self._now_ms = now_ms
        if self.error and get_elapsed_ms(self._error_shown_ms, now_ms) >= _ERROR_MS:
            self.error = ""
        elif self.announcement and get_elapsed_ms(self._announced_ms, now_ms) >= _ANNOUNCEMENT_MS:
            self.announcement = ""
        elif (
            self.dropped_key_ms is not None
            and get_elapsed_ms(self.dropped_key_ms, now_ms) >= _DROPPED_KEY_MS
        ):
            self.dropped_key_ms = None
        elif self.news.blast and get_elapsed_ms(self._blast_ms, now_ms) >= _BLAST_MS:
            self.news.blast = 0
        else:
            return self.news.update_ages(now_ms)
        return True

    def handle_lost_hub(self) -> None:
        self._announcement_number = None

    def update_announcement(
        self, snapshot: Snapshot, socket: int, browser: "Browser | None"
    ) -> None:
        """One from before this console joined is not shown. A new hub's is by nobody."""
        latest, previous_number = snapshot.announcement, self._announcement_number
        if latest.number == previous_number:
            return
        self._announcement_number, self.announcement = latest.number, ""
        is_by_another = latest.player not in (NOBODY, snapshot.team * SOCKETS + socket)
        if previous_number is not None and is_by_another:
            players = import_temporarily("console.lobby.players")
            self.announcement = players.describe_announcement(latest, browser)
            self._announced_ms, self.error = self._now_ms, ""

    def update_news(self, snapshot: Snapshot, setup: Setup) -> None:
        for event in self.news.add_new_events(snapshot, setup, self._now_ms):
            if event.kind != "stop" or not self._sound.has_stop:  # the alarm may have come first
                self._sound.play(get_event_tune(event, snapshot.team))
            if event.kind != "heading":
                self.error = self.announcement = ""  # they would hide the news
            if event.blast_cells:
                self._blast_ms = self._now_ms
        if snapshot.turn_left_s != self._turn_left_s:
            self._warn_of_turn_clock(snapshot)

    def _warn_of_turn_clock(self, snapshot: Snapshot) -> None:
        self._turn_left_s, clocks = snapshot.turn_left_s, load("console.ui.clocks")
        if self._turn_left_s <= clocks.WARNING_S and clocks.is_team_awaited(snapshot):
            self._sound.play(clocks.TICK)
            if not self._turn_left_s:
                self.show_error(msg("Time is up: the bots finish this turn"))

    def update_notices(self, snapshot: Snapshot, seat: Seat) -> None:
        if snapshot.notice and snapshot.notice != self._notice:
            self.show_error(snapshot.notice)
        self._notice = snapshot.notice
        has_request = False
        for other_seat in snapshot.seats:
            if other_seat.needs_admission and other_seat.ready:
                has_request = can_admit(snapshot.seats, seat)
        if has_request and not self.has_admission_request:
            self.show_error(msg("A console asks to join us: see MENU"))
        self.has_admission_request = has_request
