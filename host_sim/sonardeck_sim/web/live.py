"""The one virtual table that the server keeps running in real time."""

import asyncio
import secrets
import time
from collections.abc import Callable
from pathlib import Path

from sonardeck.hub import Hub
from sonardeck.i18n import msg
from sonardeck.rules import Game, Order
from sonardeck.rules.events import Event
from sonardeck.rules.names import SHORT_STATION_NAMES
from sonardeck.seeded_random import SeededRandom
from sonardeck.table.options import PACE, get_option_value
from sonardeck_sim.key_scripts.recording import BOOT_MS, RecordingTable
from sonardeck_sim.locales import translate
from sonardeck_sim.terminal import make_printable
from sonardeck_sim.usb.port_scanner import PortScanner
from sonardeck_sim.virtual.row_tap import RowTap
from sonardeck_sim.virtual.table import TICK_US, Board

from .access.team_bindings import TeamBindings
from .announcements import Announcements
from .crash_log import CrashLog
from .guest_bot import GuestBot
from .hub_view import HubView
from .names import PlayerNames
from .notices import Notices
from .open_pages import FREED, MAX_SPECTATORS, OpenPages
from .order_log import OrderLog
from .presence import ABSENCE_TIMEOUT_S, PresenceTracker
from .seat_owners import SeatOwners
from .seats import SEATS, get_seat_location
from .storage.records_directory import RecordsDirectory
from .storage.saved_lobby import SavedLobby
from .usb_boards import UsbBoards

_TICK_MS = TICK_US // 1000
_MAX_CATCH_UP_MS = 100  # A computer that falls further behind slows the game down instead.
_BUSY_SLEEP_S, _IDLE_SLEEP_S = 0.008, 0.05
_WRITE_RETRY_INTERVAL_S = 1.0


class RealHubError(Exception):
    TEXT = msg("The hub on USB is the referee. Open a seat, and choose there.")

    def __str__(self) -> str:
        return str(self.TEXT)


class LiveTable:
    presence: PresenceTracker  # replaced at each power-up

    def __init__(
        self,
        records_directory: Path,
        seed: int | None = None,
        absence_timeout_s: float = ABSENCE_TIMEOUT_S,
        finder: PortScanner | None = None,
        guest: GuestBot | None = None,
        pace: str | None = None,
    ) -> None:
        """`finder` supplies the boards on USB.
        Raises OSError if `records_directory` is unusable.
        """
        self.notices = Notices()
        self.directory = RecordsDirectory(records_directory, self.notices)
        self.crash_log = CrashLog(records_directory / "crashes.log", self.notices)
        self.team_bindings = TeamBindings(self.directory.phones)
        self.names = PlayerNames(self.directory.phones)
        self.directory.hub.get_seat_name = self.names.__getitem__
        self.owners = SeatOwners(self.directory.phones)
        self.uncovered_seats: set[str] = set()  # those with no page opened since the last clearing
        self._saved_lobby = SavedLobby(self.directory.phones)
        self._restored_hub: Hub | None = None
        self.row_taps: dict[str, RowTap] = {}  # by seat, those in progress
        self.source_record: tuple[Path, int | None] | None = None  # --from and --at
        self.on_power_up: Callable[[], None] = lambda: None
        self.order_log = OrderLog()
        self.announcements = Announcements()
        self.seat_pages = {seat: OpenPages() for seat in SEATS}
        self.table_pages = OpenPages()
        self.watch_pages = OpenPages(MAX_SPECTATORS)
        self._rng = SeededRandom(secrets.randbits(40) if seed is None else seed)
        self._absence_timeout_s = absence_timeout_s
        self._guest = guest
        self._pace = pace
        self.usb = (
            UsbBoards(finder, self.directory, self._has_player, self._publish_order)
            if finder
            else None
        )
        self._power_up()

    # Queries.

    @property
    def hub(self) -> HubView:
        if self.usb and self.has_real_hub:
            return HubView(self.usb.table.mirror)
        return HubView(self.table.hub.table if self.table.hub else None)

    @property
    def has_real_hub(self) -> bool:
        return self.usb is not None and self.usb.table.has_real_hub

    @property
    def has_unfinished_game(self) -> bool:
        """Whether there is a game to continue, even if the hub is currently off."""
        if self.hub.is_running:
            return self.hub.in_play
        return self.has_real_hub or self.directory.hub.has_unfinished_game

    def get_board(self, seat: str) -> Board:
        return self.table.boards[SEATS.index(seat)]

    def has_real_console(self, seat: str) -> bool:
        return self.usb is not None and self.usb.table.is_taken(get_seat_location(seat))

    def is_taken(self, seat: str) -> bool:
        return bool(self.seat_pages[seat] or self.hub.get_stations(seat))

    def is_code_covered(self, seat: str) -> bool:
        """Return whether /join hides the seat's QR code, so that the other crew cannot scan it."""
        is_open = bool(self.seat_pages[seat]) and seat not in self.uncovered_seats
        return is_open or self.has_unfinished_game or bool(self.hub.get_stations(seat))

    def get_finished_game_name(self) -> str:
        """Return the last game's name, from its end until the next one begins. Otherwise empty."""
        game, store = self.order_log.game, self.directory.hub
        if not game or game.winner is None or self.has_unfinished_game:
            return ""
        if self.usb and self.usb.followed_game is game:
            return self.usb.followed_record_name
        return "" if store.has_unfinished_game else store.latest_record

    def build_summary(self) -> dict[str, object]:
        """Return the public state: who sits where, and whether a game is in progress."""
        hub = self.hub
        return {
            "playing": self.has_unfinished_game,
            "resuming": hub.is_resuming,
            "seats": {
                seat: [
                    translate(SHORT_STATION_NAMES[station]) for station in hub.get_stations(seat)
                ]
                for seat in SEATS
            },
            "names": {seat: self.names[seat] for seat in SEATS if self.is_taken(seat)},
            "pages": {seat: len(pages) for seat, pages in self.seat_pages.items()},
            "away": [seat for seat in sorted(self.presence.absent_seats) if self._is_awaited(seat)],
            "covered": [seat for seat in SEATS if self.is_code_covered(seat)],
            "real": [seat for seat in SEATS if self.has_real_console(seat)],
            "real_hub": self.has_real_hub,
            "bot": make_printable(self._guest.file.name) if self._guest else "",
            "usb": self.usb and [status.to_json() for status in self.usb.list_statuses()],
            "debrief": bool(self.get_finished_game_name()),
            "finished_game": self.get_finished_game_name(),
            "notices": self.notices.list_for_host(),
        }

    # Commands.

    def rename_player(self, seat: str, name: str) -> None:
        self.names.set_name(seat, name)
        self.table.record_names()

    def free_seat(self, seat: str, close_code: int = FREED) -> None:
        """Close the seat's pages, and hand its stations to its crew. In a game the crew decides."""
        self.seat_pages[seat].close_all(close_code)
        self.owners.set_owner(seat, "")
        self.presence.leaving_seats.add(seat)
        if self.hub.in_play:
            self.presence.mark_absent(seat)

    def restart(self, keeps_lobby: bool = False) -> None:
        """Save, and replace all the boards and cables with fresh ones. Raises RealHubError."""
        if self.has_real_hub:
            raise RealHubError
        self.save()
        self.order_log.game = None
        self.announcements.clear()
        if not keeps_lobby:
            self._saved_lobby.clear()
            self.uncovered_seats = set(SEATS)
        with self.directory.hub.hide_older_saves():  # so that clearing the table does not end them
            self._power_up()

    def save(self) -> None:
        self.table.save()
        self._track_lobby()
        self.directory.retry_writes()

    # Time.

    async def run(self) -> None:
        """Advance the table's clock in real time.
        It is paused while no page or board is connected.
        """
        simulated_until = retried_at = time.monotonic()
        while True:
            is_watched = any((self.table_pages, self.watch_pages, *self.seat_pages.values()))
            is_watched = is_watched or bool(self.usb and self.usb.are_present)
            await asyncio.sleep(_BUSY_SLEEP_S if is_watched else _IDLE_SLEEP_S)
            now = time.monotonic()
            lag_ms = int((now - simulated_until) * 1000) // _TICK_MS * _TICK_MS
            simulated_until += lag_ms / 1000
            try:
                if is_watched:
                    self.advance_time(min(lag_ms, _MAX_CATCH_UP_MS))
                    self._needs_save = True
                elif self._needs_save:
                    self._needs_save = False
                    self.save()  # The hub's own timer for this has stopped with the clock.
                if now - retried_at >= _WRITE_RETRY_INTERVAL_S:
                    retried_at = now
                    self.directory.retry_writes()
                    if self.usb:
                        self.usb.print_status_changes()
            except Exception as error:
                self.crash_log.record_crash(msg("The table"), error)

    def advance_time(self, duration_ms: int) -> None:
        self._install_guest_bot()  # the hub may have restarted
        self.presence.advance_time(duration_ms, self.hub, self.seat_pages, bool(self.table_pages))
        self._track_lobby()
        self.table.run(duration_ms)
        self.row_taps = {seat: tap for seat, tap in self.row_taps.items() if not tap.step()}
        if not (self.hub.is_showing_game or self.hub.is_resuming) and self.hub.is_running:
            self.announcements.clear()
        if not self.has_unfinished_game:
            self.team_bindings.clear()

    def _power_up(self) -> None:
        self.table = RecordingTable(self._rng.randrange(30_000), self.directory.hub)
        self.table.set_up_for_web(self._pace, self.directory.consoles, self.names)
        self.row_taps.clear()
        self.table.on_crash = self._on_board_crash
        self.table.set_observer(self._on_order_played)
        self._install_guest_bot()
        usb_table = self.usb.attach_table(self.table) if self.usb else None
        self.presence = PresenceTracker(self.table, self._absence_timeout_s, usb_table)
        self._needs_save = False
        self.on_power_up()
        self.table.run(BOOT_MS)
        self._track_lobby()
        if not self.has_unfinished_game:
            self.team_bindings.clear()

    def _track_lobby(self) -> None:
        """Restore the lobby to a virtual hub that has just booted, and then save its changes."""
        hub = self.table.hub
        if not hub or self.has_real_hub:
            return
        if hub is not self._restored_hub and not hub.table.in_play:
            default_lobby = self.table.pack_lobby()
            self._saved_lobby.restore(hub.table)
            is_first_boot = self._restored_hub is None
            pace = get_option_value(hub.table.crews[0].options, PACE)
            if is_first_boot and self._pace not in (None, pace):  # the command line overrides it
                hub.table.set_default_pace(self._pace)
            if (lobby := self.table.pack_lobby()) != default_lobby:
                self.table.set_lobby(lobby)  # so that the key script has it
        self._restored_hub = hub
        self._saved_lobby.update(hub.table)

    def _install_guest_bot(self) -> None:
        if self._guest and self.table.hub:
            self.table.hub.table.create_bots = self._guest.make_bots

    def _on_board_crash(self, board: Board | None, error: Exception) -> None:
        self.crash_log.record_board_crash(self.table, board, error)

    def _on_order_played(self, order: Order, events: list[Event], elapsed_ms: int) -> None:
        match = self.table.hub.table.match if self.table.hub else None
        assert match
        self._publish_order(match.game, order, events, elapsed_ms, self.hub.is_resuming)

    def _publish_order(
        self, game: Game, order: Order, events: list[Event], elapsed_ms: int, replayed: bool
    ) -> None:
        self.order_log.add_order(game, order, events, elapsed_ms)
        self.announcements.hear(game, events, replayed)

    def _has_player(self, seat: str) -> bool:
        """Return whether someone uses the seat's virtual console, on its own page or on /table."""
        is_playing = self.get_board(seat).location and self.hub.get_stations(seat)
        return bool(self.seat_pages[seat] or is_playing)

    def _is_awaited(self, seat: str) -> bool:
        return bool(self.hub.get_stations(seat)) and not self.has_real_console(seat)
