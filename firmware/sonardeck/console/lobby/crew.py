"""Who holds each station and who is ready, as several pages show it."""

from ...i18n import Text, join_texts, msg, to_upper_case
from ...rules.names import SHORT_STATION_NAMES, TEAM_NAMES
from ...rules.orders import BLUE, TEAMS, YELLOW
from ...rules.verbs import CREW
from ...table import SOCKETS
from ...table.seats import list_stations
from ...table.snapshot import LOBBY, Snapshot
from ..state import ConsoleState
from ..ui.content import Item, Row
from .players import get_awaited_players, get_given_name, get_player_name, get_seat_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line


def get_seat_badge(state: ConsoleState) -> Text:
    return to_upper_case(get_seat_name(state.snapshot.team * SOCKETS + state.link.socket))


def get_station_rows(state: ConsoleState) -> list[Row]:
    """List who holds each station. Changing a row takes the station, or gives it to a bot."""
    return [_make_station_row(state, station) for station in range(len(CREW))]


def _make_station_row(state: ConsoleState, station: int) -> Row:
    def toggle_station(_direction: int) -> None:
        state.navigation.is_watching = True  # giving up the last station does not close the lobby
        state.commands.send("release" if state.seat.has_station(station) else "claim", station)

    row = Row(CREW[station], SHORT_STATION_NAMES[station], toggle_station, msg("bot"))
    row.value_id = "bot"
    for socket, seat in enumerate(state.snapshot.seats):
        if seat is state.seat and seat.has_station(station):
            row.value, row.value_id = msg("YOU"), "you"
        elif seat.has_station(station):
            name = get_given_name(state.browser, state.snapshot.team * SOCKETS + socket)
            name = name or msg("seat {number}", number=socket + 1)
            row.value = msg("{player} ok", player=name) if seat.ready else name
            row.value_id = "crewmate"
            if not seat.is_present:
                row.value, row.value_id = msg("{player} away", player=name), "away"
            row.is_fixed = seat.is_aboard and (seat.ready or state.snapshot.phase != LOBBY)
    return row


def describe_absence(snapshot: Snapshot) -> Text:
    """Name the first station whose player is away. Return "" if there is none."""
    for team, stations in enumerate(snapshot.missing):
        if stations:
            return msg(
                "{team} {station} is away: a game will wait",
                team=TEAM_NAMES[team],
                station=SHORT_STATION_NAMES[list_stations(stations)[0]],
            )
    return ""


def describe_readiness(state: ConsoleState) -> "Line":
    """Say how many of each crew are ready or, to a player who is, who is not."""
    snapshot, awaited = state.snapshot, get_awaited_players(state.snapshot)
    if not state.seat.ready:
        return _describe_crew(snapshot, BLUE), _describe_crew(snapshot, YELLOW)
    if not awaited:
        return Item("all_ready", msg("Everyone is ready"))
    player, others = get_player_name(state.browser, awaited[0]), len(awaited) - 1
    if others:
        return Item("awaited", msg("Wait for {player} +{others}", player=player, others=others))
    return Item("awaited", msg("Wait for {player}", player=player))


def _describe_crew(snapshot: Snapshot, team: int) -> Item:
    size = snapshot.crews[team]
    readiness = f"{snapshot.ready[team]}/{size}" if size else msg("bots")
    return Item(TEAMS[team], join_texts(" ", (TEAM_NAMES[team], readiness)))
