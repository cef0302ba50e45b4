"""Finds a game that a power cut left unfinished, and restores it."""

from ..i18n import Text, mark_verbatim, msg
from ..rules.orders import BLUE, YELLOW
from ..rules.setup import Setup, unload_unused_scenarios
from ..table.options import CHART, build_setup, get_user_data_lines, list_option_values
from .campaign import CampaignSlot
from .crews import Crew
from .match import Match
from .roster import Roster
from .saves.files import Save, list_game_numbers
from .saves.tail import DamagedSaveError, NewerFormatError, Tail

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..devices import Store
    from .match import Observer

DAMAGED = msg("The saved game is damaged. It is kept aside")
TOO_NEW = msg("The saved game needs newer firmware. It is untouched")
UNREADABLE = msg("The saved game cannot be read just now. It is untouched")


class ResumeError(Exception):
    @property
    def notice(self) -> Text:
        """The reason, as display text."""
        notice: Text = self.args[0]
        return notice


class StoreReadError(ResumeError):
    """The store has failed. A retry may succeed."""


class SavedGame:
    """Any method may raise ResumeError."""

    def __init__(self, save: Save, tail: Tail, is_takeback: bool = False) -> None:
        self.is_takeback = is_takeback  # play goes on at once, as nobody has left the table
        self.save = save
        self.tail = tail
        self._steps: Iterator[None] = iter(())

    def restore_seats(self, crews: list[Crew], roster: Roster) -> None:
        for crew, saved in zip(crews, self.tail.crews):
            crew.options, crew.help, crew.seats = saved.options, saved.help, saved.seats
            roster.boards[crew.team] = saved.boards

    def begin_replay(
        self, crews: list[Crew], campaign: CampaignSlot, observer: "Observer"
    ) -> Match:
        """Return a match with no order played yet.
        `replay_next_order` then brings it up to date.
        """
        try:
            if campaign.is_selected:
                campaign.load()  # now, so that the result can be recorded even if the store fails
            setup = Setup(**self.save.read_setup_lines())
        except (ValueError, OSError) as error:
            raise _convert_error(self.save, error) from None
        # The consoles build their own set-up from the options, and it must be the same one.
        console_setup = build_setup(
            {team: self.tail.crews[team].options for team in (BLUE, YELLOW)}
        )
        if setup.chart.grid != console_setup.chart.grid:
            name = mark_verbatim(setup.chart.name)
            raise ResumeError(msg("The saved game is kept. Chart {name} has changed", name=name))
        if get_user_data_lines(setup) != get_user_data_lines(console_setup):
            raise ResumeError(msg("The saved game is kept. It needs other box values"))
        unload_unused_scenarios(setup)
        match = Match(setup, crews, observer)
        self._steps = self._iter_replay_steps(match, crews)
        return match

    def replay_next_order(self) -> bool:
        """Replay one order. Return True once there are none left."""
        try:
            for _ in self._steps:
                return False
        except (DamagedSaveError, OSError) as error:
            raise _convert_error(self.save, error) from None
        return True

    def skip_replay(self) -> None:
        """Prepare to close the record.
        A power cut in a roll-over leaves some orders in both files.
        """
        try:
            self.save.reconcile_tail(self.tail)
        except (DamagedSaveError, OSError) as error:
            raise _convert_error(self.save, error) from None

    def _iter_replay_steps(self, match: Match, crews: list[Crew]) -> "Iterator[None]":
        cancelled = self.save.find_cancelled_orders(self.tail)
        match.is_practice = cancelled != 0
        match.station_times.unpack(self.tail.station_times)
        for entry in self.save.iter_orders(self.tail):
            if entry is None:
                for crew, saved in zip(crews, self.tail.crews):
                    crew.pin, crew.requested_system = saved.pin, saved.requested_system
                    match.plotters[crew.team].legs = saved.legs
            else:
                tenths, order = entry
                match.referee.elapsed_ms = tenths * 100
                if order.verb == "takeback" and match.clocks:
                    match.clocks.restart_turn(tenths * 100)
                if not cancelled & 1 and match.play(order):
                    raise DamagedSaveError(f"illegal order in the save: {order}")
                cancelled >>= 1
            yield
        # A Stop!, a cooldown or a clock kept running after the last order.
        match.referee.advance_clock(max(0, self.tail.clock_tenths * 100 - match.referee.elapsed_ms))
        if match.clocks:
            match.clocks.update(match.referee.elapsed_ms)


def find_saved_game(store: "Store") -> SavedGame | None:
    """Return the newest save that can be resumed, even if other games were played after it.

    Raises ResumeError for the newest game only, so that an older save is not reported at
    every boot.
    """
    try:
        numbers, tail_numbers = list_game_numbers(store), list_game_numbers(store, ".tail")
    except OSError:
        raise StoreReadError(UNREADABLE) from None
    for number in reversed(tail_numbers):
        try:
            return _load_saved_game(Save(store, number))
        except ResumeError:
            if number == numbers[-1]:
                raise
    return None


def _load_saved_game(save: Save) -> SavedGame:
    try:
        tail = save.load()
        chart = save.read_setup_lines()["chart"]
    except NewerFormatError:
        raise ResumeError(TOO_NEW) from None
    except (DamagedSaveError, OSError) as error:
        raise _convert_error(save, error) from None
    # The code of an owner's chart changes when charts are added or removed, so its name decides.
    if chart not in list_option_values(CHART):
        name = mark_verbatim(chart)
        raise ResumeError(msg("The saved game is kept. It needs the chart {name}", name=name))
    for crew in tail.crews:
        crew.options[CHART] = list_option_values(CHART).index(chart)
    return SavedGame(save, tail)


def _convert_error(save: Save, error: Exception) -> ResumeError:
    """Return the ResumeError for `error`. Quarantine the save, unless the store itself failed."""
    if isinstance(error, OSError):
        return StoreReadError(UNREADABLE)
    try:
        save.quarantine_files()
    except OSError:
        pass  # it stays where it is, and is reported again at the next boot
    return ResumeError(DAMAGED)
