"""The table's phases: from the lobby or a saved game, through a game, and back again."""

from ..i18n import Text, msg
from ..loading import call_with_frequent_gc, has_free_heap
from ..rules.events import Event
from ..rules.orders import Order
from ..rules.setup import unload_unused_scenarios
from ..seeded_random import SeededRandom
from ..table.options import PACE, list_option_values
from ..table.seats import Seat
from ..table.snapshot import (
    GAME,
    HUB_BUTTON,
    LOBBY,
    NOBODY,
    OFFER,
    PAUSED,
    PLAYED_ON,
    RESTORING,
    STOPPED_COUNTDOWN,
)
from ..ticks import get_elapsed_ms
from .bots import BotCrew
from .campaign import CampaignSlot
from .countdown import Countdown
from .lobby import Lobby
from .match import Match
from .resuming import ResumeError, SavedGame, StoreReadError, find_saved_game
from .saves.autosaver import Autosaver
from .saves.files import Save, read_last_pace
from .saves.tail import SavedCrew, Tail
from .seating import Seating
from .stop_arbiter import StopArbiter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..devices import Store
    from .bots import BotFactory
    from .match import Observer

NOT_SAVED = msg("Cannot write: games are not being saved")
OUT_OF_MEMORY = msg("Too little memory for this game. Choose a smaller one")
_MIN_FREE_BYTES = 20_000  # for routes and trackers to grow, and for a step's garbage


class Table:
    def __init__(self, store: "Store", rng: SeededRandom, now_ms: int) -> None:
        self.phase = LOBBY
        self.seating = Seating()
        self.crews = self.seating.crews
        self.campaign = CampaignSlot(store, self.crews, rng, self._report_deleted_record)
        self.lobby = Lobby(self.crews, self.campaign, rng)
        self.countdown = Countdown()
        self.stop_arbiter = StopArbiter(self.crews, rng)
        self.autosaver = Autosaver(self._update_tail, self.campaign.write)
        self.match: Match | None = None
        self.game_count = 0
        self.paused = False
        self.paused_by = NOBODY  # a player's number, or HUB_BUTTON
        self.observer: Observer | None = None  # called for each order, for a log or a check
        self.create_bots: BotFactory = BotCrew  # the simulator puts a user's bot here
        self.now_ms = now_ms
        self._store = store
        self._rng = rng
        self._error_message: Text = ""  # about a saved game
        self._deletion_notice: Text = ""  # shown until the next game begins
        self._saved_game: SavedGame | None = None
        self._offer_saved_game()

    @property
    def is_halted(self) -> bool:
        return self.paused or self.seating.absent != 0

    @property
    def in_play(self) -> bool:
        """A game has begun and is not over."""
        return self.phase != LOBBY and not (self.match and self.match.game.winner is not None)

    @property
    def notice(self) -> Text:
        """The error message about the hub's files, or ""."""
        if self.autosaver.is_failing:
            return NOT_SAVED
        return self.campaign.error_message or self._error_message or self._deletion_notice

    def step(self, now_ms: int) -> None:
        delta_ms, self.now_ms = get_elapsed_ms(self.now_ms, now_ms), now_ms
        match = self.match
        if self.countdown.left_s:
            self._step_countdown()
        elif not match:
            return
        elif self._saved_game:
            self._replay_next_order(self._saved_game, match)
        elif self.stop_arbiter.callers:
            self.stop_arbiter.step(match, now_ms)
        elif match.game.winner is None and not self.is_halted:
            match.step(delta_ms)
            if match.clocks or match.referee.has_running_timer():
                self.autosaver.mark_dirty(now_ms)  # so that a resume does not restart it

    def save(self) -> None:
        if self.phase == RESTORING:  # the replay is reading the files
            return
        was_failing = self.autosaver.is_failing
        self._record_result()
        self.autosaver.write(self.now_ms)
        if self.autosaver.is_failing != was_failing:
            self.seating.mark_changed()

    def set_paused(self, paused: bool, player: int) -> None:
        if paused != self.paused:
            self.paused, self.paused_by = paused, player
            self.seating.announce_action(PAUSED if paused else PLAYED_ON, player)

    def set_default_pace(self, pace: str | None = None) -> None:
        """Set the lobby to this pace, or else the last game's. A first game is in turns."""
        if self.phase == LOBBY:
            code = list_option_values(PACE).index(pace or read_last_pace(self._store) or "turns")
            self.lobby.set_option(self.crews[0], PACE, code)
            self.on_crews_changed()

    def toggle_pause(self) -> None:
        """Handle a press of the hub's button."""
        if self.phase == GAME and self.in_play:
            self.set_paused(not self.paused, HUB_BUTTON)
            self.on_crews_changed()

    def on_seat_changed(self, team: int, seat: Seat) -> None:
        """Handle a console's connection or disconnection. Its seat keeps its stations."""
        is_starting = self.countdown.left_s > 0 and seat.stations != 0
        seat.ready = is_starting and seat.is_present  # a returning player joins the countdown
        if not self.in_play:
            self.seating.unseat_moved_players()
        elif seat.is_present:
            self.seating.roster.check_board(team, seat)
        if is_starting and not seat.is_present:
            self.countdown.stop()
            player = self.seating.get_player_number(team, seat)
            self.seating.announce_action(STOPPED_COUNTDOWN, player)
        self.on_crews_changed()

    def announce_change(self, action: int, player: int, station: int = 0) -> None:
        """A player has changed the seats or the set-up, so everyone must say "ready" again."""
        if not self.in_play:
            self.seating.clear_readiness()
        self.seating.announce_action(action, player, station)

    def on_crews_changed(self) -> None:
        """Call after any change to seats, readiness, options or the phase."""
        self.seating.recount()
        if not self.seating.everyone_is_ready:
            self.countdown.stop()
        if self.match and self.phase == GAME and self.in_play:
            self.match.on_seats_changed()
            self.autosaver.mark_dirty(self.now_ms)

    def return_to_lobby(self) -> None:
        self._close_game()
        self.phase = LOBBY
        self.campaign.configure_mission()
        self.on_crews_changed()

    # A game.

    def _step_countdown(self) -> None:
        if self.countdown.step(self.now_ms):
            self.seating.mark_changed()
        if not self.countdown.left_s:
            self._deletion_notice = ""
            self._close_game()  # first, because the new game needs the last one's heap
            match = call_with_frequent_gc(self._create_match)
            if match:
                player_lines = match.station_times.format_header_lines(match.bot_levels)
                self._begin_autosave(
                    Save(self._store, None, match.game.setup, player_lines), Tail()
                )
                self._begin_play(match)
            else:
                unload_unused_scenarios(None)
                self._error_message = OUT_OF_MEMORY
                self.return_to_lobby()

    def _create_match(self) -> Match | None:
        """Return a new match, or None if it would leave too little free heap to be played."""
        try:
            match = Match(self.lobby.create_setup(), self.crews, self._on_order_played)
            match.add_bots(self.create_bots, self._rng)
        except MemoryError:
            return None
        return match if has_free_heap(_MIN_FREE_BYTES) else None

    def _begin_play(self, match: Match) -> None:
        self.phase, self.match, self._error_message = GAME, match, ""
        self.game_count += 1
        self.on_crews_changed()

    def _close_game(self) -> None:
        self._record_result()
        self._set_footer()
        self.autosaver.close(self.now_ms)
        self.match = self._saved_game = None
        self.paused = False
        self.stop_arbiter.callers.clear()
        self.seating.reset()
        self.seating.recount()

    def _on_order_played(self, order: Order, events: list[Event], elapsed_ms: int) -> None:
        if self.phase == GAME:
            self.autosaver.add_order(order, elapsed_ms)
            if not self.in_play:
                self._set_footer()
            self.autosaver.mark_dirty(self.now_ms, is_finished=not self.in_play)
        if self.observer:
            self.observer(order, events, elapsed_ms)

    def _set_footer(self) -> None:
        if self.match and self.phase == GAME:
            times = self.match.station_times
            times.update(self.match.referee.elapsed_ms)
            self.autosaver.set_footer(times.format_footer(self.match.bot_levels))

    def _begin_autosave(self, save: Save, tail: Tail) -> None:
        save.on_record_deleted = self._report_deleted_record
        self.autosaver.track_game(save, tail)

    def _report_deleted_record(self, number: int) -> None:
        notice = msg("The flash is full. Record {number} was deleted", number=number)
        self._deletion_notice = notice
        self.seating.mark_changed()

    def _update_tail(self, tail: Tail) -> None:
        assert self.match
        tail.clock_tenths = self.match.referee.elapsed_ms // 100
        self.match.station_times.update(self.match.referee.elapsed_ms)
        tail.station_times = self.match.station_times.pack()
        tail.crews = []
        for crew in self.crews:
            saved = SavedCrew(crew.options, crew.seats, self.seating.roster.boards[crew.team])
            saved.help, saved.pin, saved.requested_system = (
                crew.help,
                crew.pin,
                crew.requested_system,
            )
            saved.legs = self.match.plotters[crew.team].legs
            tail.crews.append(saved)

    def _record_result(self) -> None:
        if self.match and self.phase == GAME and not self.in_play and self.campaign.is_selected:
            self.campaign.record_result(self.match.game)

    # A saved game.

    def resume_saved_game(self) -> None:
        assert self._saved_game
        try:
            self.match = self._saved_game.begin_replay(
                self.crews, self.campaign, self._on_order_played
            )
            self.match.add_bots(self.create_bots, self._rng)
            self.phase = RESTORING
        except ResumeError as reason:
            self._handle_resume_error(reason)

    def take_back_turn(self, team: int) -> Text | None:
        """Append a takeback to the save, and replay that. Return the reason if it is refused."""
        if not (self.match and self.match.can_take_back(team)):
            return msg("There is no turn to take back")
        self.save()
        if not self.autosaver.is_up_to_date:
            return NOT_SAVED
        self._on_order_played(self.match.prepare_takeback(team), [], self.match.referee.elapsed_ms)
        self.save()
        save, tail = self.autosaver.release_game()
        self.match = None  # first, because the new match needs its heap
        self._saved_game = SavedGame(save, tail, is_takeback=True)
        call_with_frequent_gc(self.resume_saved_game)
        return None

    def decline_saved_game(self) -> None:
        assert self._saved_game
        self._error_message = ""
        try:
            self._saved_game.skip_replay()
            self._begin_autosave(self._saved_game.save, self._saved_game.tail)
        except ResumeError as reason:
            self._error_message = reason.notice
        self.return_to_lobby()

    def _offer_saved_game(self) -> None:
        try:
            self._saved_game = find_saved_game(self._store)
        except ResumeError as reason:
            self._error_message = reason.notice
        if self._saved_game:
            self.phase = OFFER
            self._saved_game.restore_seats(self.crews, self.seating.roster)
            self.seating.recount()

    def _replay_next_order(self, saved_game: SavedGame, match: Match) -> None:
        try:
            is_complete = saved_game.replay_next_order()
        except ResumeError as reason:
            self._handle_resume_error(reason)
            return
        if not is_complete:
            for crew in self.crews:
                # The consoles are shown the game only once the replay is complete.
                crew.changed = False
            return
        self._begin_autosave(saved_game.save, saved_game.tail)
        self._saved_game = None
        self._begin_play(match)
        self.paused, self.paused_by = self.in_play and not saved_game.is_takeback, NOBODY
        if not self.in_play:
            self._set_footer()
        self.autosaver.mark_dirty(self.now_ms, is_finished=not self.in_play)

    def _handle_resume_error(self, error: ResumeError) -> None:
        self._error_message = error.notice
        if isinstance(error, StoreReadError):  # the store may recover, so the offer stands
            self.phase, self.match = OFFER, None
            self.seating.mark_changed()
        else:
            self.return_to_lobby()
