"""Executes the consoles' commands. A method returns its refusal, or None."""

from ..i18n import Text, msg
from ..link.messages import unpack_command
from ..rules.orders import Order, get_verb_name
from ..table.seats import (
    CAPTAIN,
    RADIO,
    Seat,
    format_station_refusal,
    get_active_stations,
    get_allowed_stations,
)
from ..table.snapshot import (
    CALLED_BOTS,
    CHANGED_SETUP,
    CHOSE_LOBBY,
    ENDED,
    GAME,
    GAVE_UP,
    JOINED,
    LEFT,
    LOBBY,
    OFFER,
    STOPPED_COUNTDOWN,
    TOOK,
    TOOK_BACK,
    TOOK_OVER,
)
from .crews import Crew
from .table import Table

_GAME_COMMANDS = ("order", "wish", "plot", "split", "undo", "wipe", "slide", "place", "pin")
_SEAT_COMMANDS = ("join", "leave", "claim", "release")
_LOBBY_COMMANDS = ("set", "forget", "ready", "start", "wait")
_NOT_NOW = msg("That cannot be done now")


class CommandHandler:
    """The pollers' listener."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def on_seat_changed(self, team: int, seat: Seat) -> None:
        self._table.on_seat_changed(team, seat)

    def handle_command(self, team: int, seat: Seat, command: bytes) -> None:
        crew = self._table.crews[team]
        seat.refusal = self._dispatch_command(crew, seat, command) or ""
        if seat not in self._table.stop_arbiter.callers:  # a Stop! is answered once it is decided
            crew.changed = True

    def _dispatch_command(self, crew: Crew, seat: Seat, command: bytes) -> Text | None:
        try:
            name, value, extra_bytes = unpack_command(command)
            order = (
                Order(crew.team, get_verb_name(value), *extra_bytes) if name == "order" else None
            )
        except ValueError:
            return msg("The hub does not know that command")
        if seat.needs_admission and not self._is_allowed_unadmitted(name):
            return msg("This team's Captain must admit you first")
        if name == "recall":
            return self._recall_calls(crew, bytes((value,)) + extra_bytes)
        if name in _GAME_COMMANDS:
            return self._handle_game_command(crew, seat, name, value, order)
        if name in _SEAT_COMMANDS:
            reason = self._handle_seat_command(crew, seat, name, value)
        elif name in _LOBBY_COMMANDS:
            reason = self._handle_lobby_command(crew, seat, name, value, extra_bytes)
        else:
            reason = self._handle_control_command(crew, seat, name, value)
        self._table.on_crews_changed()
        return reason

    def _is_allowed_unadmitted(self, name: str) -> bool:
        """If every console has changed teams, nobody can admit one, so any may end the game."""
        is_deserted = not any(crew.aboard_count for crew in self._table.crews)
        return name in ("ready", "wait", "restore") or (name == "quit" and is_deserted)

    def _recall_calls(self, crew: Crew, index_bytes: bytes) -> Text | None:
        """Unlike a game command, this works during a pause and after the end."""
        match = self._table.match
        if self._table.phase != GAME or not match or len(index_bytes) != 2:
            return _NOT_NOW
        end = int.from_bytes(index_bytes, "little")
        match.calls_pages[crew.team] = match.history.pack_page(end)
        return None

    def _handle_game_command(
        self, crew: Crew, seat: Seat, name: str, value: int, order: Order | None
    ) -> Text | None:
        """Handle an order, the Captain's request for a gauge, or a Radio Operator's command."""
        table, match = self._table, self._table.match
        if table.phase != GAME or not match or not table.in_play:
            return msg("No game is under way")
        if order and order.verb in ("timeout", "takeback"):  # only the hub gives these
            return _NOT_NOW
        if not (order and order.verb == "concede"):
            if table.is_halted:
                return msg("The game is paused")
            if order and crew.is_overtime:
                return msg("Time is up: the bots finish this turn")
        view = match.game.view(crew.team)
        if order:
            stations = get_allowed_stations(order.verb, view, crew.detector, *order.args)
        else:
            stations = 1 << (CAPTAIN if name == "wish" else RADIO)
        if not get_active_stations(seat.stations, view) & stations:
            return format_station_refusal(stations)

        if order and order.verb == "stop":
            return table.stop_arbiter.request_stop(match, crew.team, seat, table.now_ms)
        if order:
            return match.play(order)
        table.autosaver.mark_dirty(table.now_ms)
        if name == "wish":
            crew.requested_system = value
            return None
        return match.plotters[crew.team].handle_command(seat, name, value)

    def _handle_seat_command(self, crew: Crew, seat: Seat, name: str, station: int) -> Text | None:
        """Handle a command that reassigns stations."""
        table, old_stations = self._table, seat.stations
        if name == "claim":
            action, reason = TOOK, crew.claim_station(seat, station, table.phase == LOBBY)
            if reason:
                return reason
        elif name == "release":
            action = GAVE_UP
            seat.stations &= ~(1 << station)
        elif name == "join":
            action = TOOK_OVER if old_stations else JOINED
            crew.seat_player(seat, table.in_play)
        elif not table.in_play:
            action = LEFT
            crew.unseat_player(seat)
        else:
            return _NOT_NOW
        if seat.stations != old_stations:
            table.announce_change(action, table.seating.get_player_number(crew.team, seat), station)
        return None

    def _handle_lobby_command(
        self, crew: Crew, seat: Seat, name: str, value: int, extra_bytes: bytes
    ) -> Text | None:
        """Handle a command that precedes a game."""
        table, seating = self._table, self._table.seating
        if name == "ready" and (seat.needs_admission or not table.in_play):
            seat.ready = value == 1  # from the other team's console, this requests admission
            seating.recount()
            wants_rematch = table.phase == GAME and not table.in_play and not seat.needs_admission
            if wants_rematch and seating.everyone_is_ready and not table.campaign.is_selected:
                table.countdown.start(table.now_ms)
            return None
        if name == "wait" and table.countdown.left_s:
            seat.ready = False
            table.countdown.stop()
            seating.announce_action(STOPPED_COUNTDOWN, seating.get_player_number(crew.team, seat))
            return None
        if table.phase != LOBBY:
            return _NOT_NOW
        if name == "start":
            return self._start_countdown(seat)
        if name == "set" and len(extra_bytes) == 1:
            reason = table.lobby.set_option(crew, value, extra_bytes[0])
        elif name == "forget" and table.campaign.is_selected:
            reason = table.campaign.restart()
        else:
            return _NOT_NOW
        if not reason:
            table.announce_change(CHANGED_SETUP, seating.get_player_number(crew.team, seat))
        return reason

    def _start_countdown(self, seat: Seat) -> Text | None:
        table = self._table
        if not seat.ready or not table.seating.everyone_is_ready:
            return msg("Not everyone is ready")
        if table.campaign.is_selected and not table.campaign.is_playable():
            return msg("This campaign has no mission to play")
        table.countdown.start(table.now_ms)
        return None

    def _handle_control_command(self, crew: Crew, seat: Seat, name: str, value: int) -> Text | None:
        """Handle a command that pauses, resumes or ends a game."""
        table, seating = self._table, self._table.seating
        player, is_playing = (
            seating.get_player_number(crew.team, seat),
            table.phase == GAME and table.in_play,
        )
        if name == "admit":
            return seating.roster.admit_requests(crew.team, crew.seats, seat)
        if name == "relieve" and is_playing:
            return self._replace_with_bots(crew, player)
        if name == "take_back" and is_playing and seat.stations:
            reason = table.take_back_turn(crew.team)
            if not reason:
                seating.announce_action(TOOK_BACK, player)
            return reason
        if name == "pause" and is_playing:
            table.set_paused(value == 1, player)
        elif name == "restore" and table.phase == OFFER and value:
            table.resume_saved_game()
        elif name == "restore" and table.phase == OFFER:
            seating.announce_action(ENDED, player)
            table.decline_saved_game()
        elif name == "quit" and table.phase == GAME:
            seating.announce_action(ENDED if is_playing else CHOSE_LOBBY, player)
            table.return_to_lobby()
        else:
            return _NOT_NOW
        return None

    def _replace_with_bots(self, crew: Crew, player: int) -> Text | None:
        """Give missing stations to the bots: the crew's own, or those of an enemy with no
        console.
        """
        enemy = self._table.crews[1 - crew.team]
        if not crew.missing and enemy.aboard_count:
            return msg("That is for the other crew to decide")
        affected_crew = crew if crew.missing else enemy
        if affected_crew.missing:
            affected_crew.release_missing_stations()
            self._table.seating.announce_action(CALLED_BOTS, player)
        return None
