"""The socket of /watch, which carries what both teams have heard and nothing else."""

from collections.abc import Callable

from starlette.websockets import WebSocket

from sonardeck.i18n import Text, mark_verbatim, msg
from sonardeck.rules import Setup
from sonardeck.rules.names import SHORT_STATION_NAMES, STATION_NAMES, TEAM_NAMES
from sonardeck.rules.orders import TEAMS
from sonardeck.rules.state import Public
from sonardeck_sim.debrief.chart_objects import describe_thing, iter_public_things
from sonardeck_sim.debrief.timeline import describe_chart, describe_winner
from sonardeck_sim.locales import translate

from ..announcements import Announcements
from ..hub_view import HubView
from ..live import LiveTable
from ..names import PlayerNames
from ..seats import SEATS, get_seat_team, get_seat_title
from .serving import BadMessage, ChangeFilter, Message, serve_socket


async def serve_watch_socket(socket: WebSocket) -> None:
    live: LiveTable = socket.app.state.live
    session = WatchSession(live.announcements, lambda: live.hub, live.names)
    await serve_socket(socket, live.watch_pages, lambda _page: session)


class WatchSession:
    """Has no reference to a game or a console, so it cannot leak a secret."""

    def __init__(
        self,
        announcements: Announcements,
        get_hub: Callable[[], HubView],
        names: PlayerNames | None = None,
    ) -> None:
        self._names = names
        self._announcements = announcements
        self._get_hub = get_hub
        self._change_filter = ChangeFilter()
        self._shown_public: Public | None = None  # its identity distinguishes games
        self._announcement_count = 0

    def collect_changes(self) -> Message:
        announcements, hub = self._announcements, self._get_hub()
        setup, public = announcements.setup, announcements.public
        # A game is announced from its first order, which comes a moment after it has begun.
        is_stale = public and public.winner is not None and hub.in_play
        is_showing_game = hub.is_showing_game and not hub.countdown_s
        if is_stale or not is_showing_game:
            setup = public = None
        changed: Message = {}
        if public is not self._shown_public:
            self._shown_public, self._announcement_count = public, announcements.count
            changed["chart"] = describe_chart(setup) if setup else None
            changed["earlier"] = announcements.get_since(0) if setup else []
        if setup and announcements.count != self._announcement_count:
            changed["announced"] = announcements.get_since(self._announcement_count)
            self._announcement_count = announcements.count
        state = {
            "headline": translate(_describe_headline(hub, self._names, setup, public)),
            "players": [] if is_showing_game else _list_players(hub, self._names),
            "is_over": is_showing_game and not hub.in_play,
            "position": _build_position(hub, setup, public) if setup and public else None,
            "clocks": hub.clock_seconds if public and public.under_way else (None, None),
            "blasts": list(announcements.blasts) if setup else [],
        }
        return changed | self._change_filter.filter_changed(state)

    def handle_message(self, message: Message) -> None:
        raise BadMessage("this page has no keys")


def _list_players(hub: HubView, names: PlayerNames | None) -> list[Message]:
    return [
        {
            "team": TEAMS[get_seat_team(seat)],
            "name": translate(_get_player_name(names, seat)),
            "stations": [
                translate(SHORT_STATION_NAMES[station]) for station in hub.get_stations(seat)
            ],
            "state": "away" if hub.is_missing(seat) else "ready" if hub.is_ready(seat) else "",
        }
        for seat in SEATS
        if hub.get_stations(seat)
    ]


def _build_position(hub: HubView, setup: Setup, public: Public) -> Message:
    """Return the public position. STOP covers the headline, so it is omitted while suspended."""
    is_suspended = hub.paused or any(map(hub.is_missing, SEATS))
    is_playing = public.winner is None and not is_suspended
    return {
        "hull": setup.hull,
        "damage": list(public.damage),
        "surfaced": list(public.surfaced),
        "to_play": TEAMS[public.to_play] if is_playing and public.to_play is not None else "",
        "stop": TEAMS[public.stopping_team]
        if is_playing and public.stopping_team is not None
        else "",
        "things": [
            describe_thing(chart_object) for chart_object in iter_public_things(setup, public)
        ],
    }


def _get_player_name(names: PlayerNames | None, seat: str) -> Text:
    return mark_verbatim(names[seat]) if names and names[seat] else get_seat_title(seat)


def _describe_headline(
    hub: HubView, names: PlayerNames | None, setup: Setup | None, public: Public | None
) -> Text:
    if not hub.is_running:
        return msg("The hub is off")
    if hub.is_resuming:
        return msg("A saved game is waiting to go on")
    if hub.countdown_s:
        return msg("The game starts in {seconds}", seconds=hub.countdown_s)
    if not hub.is_showing_game:
        return msg("The crews are gathering")
    if public and public.winner is not None:
        return describe_winner(public.winner)
    for seat in filter(hub.is_missing, SEATS):
        team, station = TEAM_NAMES[get_seat_team(seat)], STATION_NAMES[hub.get_stations(seat)[0]]
        if names and names[seat]:
            player = mark_verbatim(names[seat])
            return msg(
                "Waiting for {player}, {team}'s {station}",
                player=player,
                team=team,
                station=station,
            )
        return msg("Waiting for {team}'s {station}", team=team, station=station)
    if hub.paused and hub.paused_by:
        return msg("Paused by {player}", player=_get_player_name(names, hub.paused_by))
    if hub.paused:
        return msg("Paused")
    if not (setup and public and public.under_way):
        return msg("The Captains are choosing where to start")
    if public.answering_team is not None:
        return msg("{team} must answer", team=TEAM_NAMES[public.answering_team])
    if public.to_play is None:
        return msg("The hunt is on")
    return msg("{team} to play", team=TEAM_NAMES[public.to_play])
