"""Builds one team's snapshot from the hub's state, and passes it to that team's poller.

Nothing else reaches a team's wire, so this is the only module that could leak a secret.
"""

from ..link.packing import PackedEventCache, pack_snapshot
from ..link.poller import Poller
from ..rules.state import Boat
from ..table.seats import ALL_STATIONS, ENGINEER, MATE, RADIO, STOP_CALLERS
from ..table.snapshot import GAME, LOBBY, NO_CLOCK, Snapshot
from ..user_data import user_data
from .crews import Crew
from .match import Match
from .table import Table


class Publisher:
    def __init__(self, table: Table, crew: Crew, poller: Poller) -> None:
        self._table = table
        self._crew = crew
        self._poller = poller
        self._snapshot = Snapshot(crew.team, crew.seats)  # reused for each snapshot
        self._event_cache = PackedEventCache()

    def publish(self, now_ms: int) -> None:
        self._crew.changed = False
        snapshot = self.build_snapshot()
        awaited = _get_awaited_stations(snapshot)
        self._poller.is_between_games = snapshot.phase != GAME and not snapshot.countdown_s
        self._poller.publish(pack_snapshot(snapshot, self._event_cache), awaited)
        self._poller.transmit(now_ms)

    def build_snapshot(self) -> Snapshot:
        table, crew, snapshot = self._table, self._crew, self._snapshot
        seating = table.seating
        blue, yellow = table.crews
        snapshot.edition, snapshot.options = user_data.edition, crew.options
        snapshot.phase, snapshot.paused, snapshot.notice = table.phase, table.paused, table.notice
        snapshot.help, snapshot.detector = crew.help, crew.detector
        snapshot.crews = [blue.aboard_count, yellow.aboard_count]
        snapshot.ready = [blue.ready_count, yellow.ready_count]
        snapshot.missing = [blue.missing, yellow.missing]
        snapshot.awaited_players = seating.absent if table.in_play else seating.unready
        snapshot.paused_by, snapshot.countdown_s = table.paused_by, table.countdown.left_s
        snapshot.announcement = seating.announcement
        snapshot.campaign = table.campaign.standings[crew.team]
        if table.phase == LOBBY:
            snapshot.progress = bytes(table.campaign.progress)
        if table.match and table.phase == GAME:
            self._add_game(snapshot, table.match)
        else:
            snapshot.clear_game()
        return snapshot

    def _add_game(self, snapshot: Snapshot, match: Match) -> None:
        crew, team = self._crew, self._crew.team
        plotter, is_over = match.plotters[team], match.game.winner is not None
        snapshot.game_number = self._table.game_count & 0xFF
        snapshot.view = plotter.view
        snapshot.stop_left_s = match.referee.stop_left_s
        clocks = match.clocks
        snapshot.turn_left_s = clocks.turn_left_s if clocks else NO_CLOCK
        snapshot.game_left_s = clocks.game_left_s if clocks else NO_CLOCK
        snapshot.can_take_back, snapshot.is_practice = match.can_take_back(team), match.is_practice
        snapshot.requested_system, snapshot.pin = crew.requested_system, crew.pin
        snapshot.news, snapshot.events_heard = match.news[team], match.events_heard[team] & 0xFF
        snapshot.clue, snapshot.headings_heard = plotter.clue, plotter.headings_heard
        snapshot.suspects, snapshot.minefield = plotter.suspects, plotter.minefield
        snapshot.exposure_count = match.exposure_counts[team]
        snapshot.calls_page = match.calls_pages[team]
        snapshot.legs = [] if is_over else plotter.legs
        snapshot.enemy = _reveal_boat(match, 1 - team) if is_over else None


def _reveal_boat(match: Match, team: int) -> Boat:
    """Return a blank boat with only the route and mines of `team`, which the ending page draws.

    All other fields stay secret: unplayed cards, for example, carry over to the next mission.
    """
    boat, revealed = match.game.boats[team], Boat(match.game.setup)
    revealed.route, revealed.mines = boat.route, boat.mines
    return revealed


def _get_awaited_stations(snapshot: Snapshot) -> int:
    """Return the stations whose input the game is waiting for."""
    view = snapshot.view
    if not view or snapshot.paused or not view.public.under_way or view.boat.unsecured:
        return ALL_STATIONS
    pending = 1 << MATE if view.boat.pending_boxes else 0
    if view.boat.symbol_choices:
        pending |= 1 << ENGINEER
    return (pending or STOP_CALLERS) | 1 << RADIO  # who may slide the overlay at any time
