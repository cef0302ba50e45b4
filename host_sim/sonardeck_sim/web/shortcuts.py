"""The home page's shortcuts. Those that start a game clear the table, and press a player's keys."""

from sonardeck.rules.verbs import CREW
from sonardeck.scenarios.registry import get_mission_titles
from sonardeck_sim.virtual.player import Player

from .live import LiveTable
from .seat_owners import HOST_BROWSER
from .seats import SEATS

GAMES = ("base", "campaign", *get_mission_titles())


class NoFreeSeatError(Exception):
    def __str__(self) -> str:
        return "Every console is in use or switched off. Free a seat first."


def play_now(
    live: LiveTable, pace: str, bots: str, stations: str, game: str = "base", ask_side: bool = False
) -> None:
    """Start a game. If the mission's sides differ, `ask_side` leaves that choice to the player."""
    player = clear_table(live)[0]
    if live.owners[SEATS[0]] != HOST_BROWSER:
        live.owners.set_owner(SEATS[0], HOST_BROWSER)
        live.rename_player(SEATS[0], "")
    player.press("OK")
    if stations == "captain":
        for station in CREW[1:]:
            player.set_row_value(station, "bot")
    player.set_row_value("pace", pace)
    player.set_row_value("bots", bots)
    if game == "campaign":  # The crew may yet choose its boat, or a side mission.
        player.press("SCENARIO")
        player.set_row_value("campaign", "slot 1")
        return
    if game != "base":
        player.press("SCENARIO")
        player.set_row_value("mission", game)
        player.press("BACK")
    if player.screen.id == "which_side":
        if ask_side:
            return
        player.press("OK")
    player.start_game()


def open_training(live: LiveTable) -> str:
    return _open_solo_page(live, "training")


def open_uboat(live: LiveTable) -> str:
    return _open_solo_page(live, "uboat")


def open_radio_aid(live: LiveTable) -> str:
    return _open_solo_page(live, "radio-aid")


def return_to_game(live: LiveTable, seat: str) -> None:
    """Close any lesson, aid or patrol that covers the saved game on the seat's console."""
    if live.hub.is_resuming:
        live.table.open_page(live.get_board(seat), "none")


def _open_solo_page(live: LiveTable, page_name: str) -> str:
    """Open something that one plays alone, and return its seat.

    The first seat is preferred, as each console has its own saves. If the host plays there and
    nobody else is at the table, that game is saved, to be resumed later. Raises NoFreeSeatError.
    """
    first_seat = SEATS[0]
    is_hosts = live.owners[first_seat] in ("", HOST_BROWSER)
    is_alone = is_hosts and not any(
        live.seat_pages[seat] or live.has_real_console(seat) for seat in SEATS[1:]
    )
    is_playing = live.hub.is_showing_game and live.hub.get_stations(first_seat)
    if is_alone and is_playing and not live.has_real_hub:
        live.restart(keeps_lobby=True)
    for seat in SEATS:
        console = live.get_board(seat).console
        is_own = seat == first_seat and is_hosts and not live.hub.is_showing_game
        if console and not live.has_real_console(seat) and (is_own or not live.is_taken(seat)):
            live.presence.leaving_seats.discard(seat)
            live.table.open_page(live.get_board(seat), page_name)
            return seat
    raise NoFreeSeatError


def watch_bots(live: LiveTable) -> None:
    players = clear_table(live)
    for player in players:
        player.press("STATION")
    players[0].set_row_value("pace", "real-time")
    players[0].set_row_value("bots", "hard")
    players[0].start_game()


def clear_table(live: LiveTable) -> list[Player]:
    """Restart the table, and decline to resume any saved game."""
    live.restart()
    if live.hub.is_resuming:
        Player(live.table, live.table.boards[0]).press("BACK OK")
        live.restart()  # This time the hub restores no seats.
    return [Player(live.table, board) for board in live.table.boards]
