"""Names the players, and describes what they have done. It is loaded on demand."""

from ...i18n import Text, fill_template, mark_verbatim, msg, msg_template
from ...rules.names import SHORT_STATION_NAMES, TEAM_NAMES
from ...table import SOCKETS, snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...devices import Browser

_ACT_TEMPLATES = {
    snapshot.JOINED: msg_template("{player} joined"),
    snapshot.LEFT: msg_template("{player} left"),
    snapshot.TOOK: msg_template("{player} took {station}"),
    snapshot.GAVE_UP: msg_template("{player} gave {station} to a bot"),
    snapshot.TOOK_OVER: msg_template("{player} took over the missing work"),
    snapshot.CALLED_BOTS: msg_template("{player} gave the missing work to bots"),
    snapshot.CHANGED_SETUP: msg_template("{player} changed the set-up"),
    snapshot.STOPPED_COUNTDOWN: msg_template("{player} stopped the countdown"),
    snapshot.PAUSED: msg_template("{player} paused the game"),
    snapshot.PLAYED_ON: msg_template("{player} ended the pause"),
    snapshot.ENDED: msg_template("{player} ended the game"),
    snapshot.CHOSE_LOBBY: msg_template("{player} took us all to the lobby"),
    snapshot.TOOK_BACK: msg_template("{player} took back the turn"),
}


def get_given_name(browser: "Browser | None", player: int) -> Text:
    """Return the name that `player` gave in a browser, or "" if there is none."""
    name = browser.get_player_name(*divmod(player, SOCKETS)) if browser else ""
    return mark_verbatim(name) if name else ""


def get_seat_name(player: int) -> Text:
    team, socket = divmod(player, SOCKETS)
    return msg("{team} {number}", team=TEAM_NAMES[team], number=socket + 1)


def get_player_name(browser: "Browser | None", player: int) -> Text:
    if player == snapshot.HUB_BUTTON:
        return msg("The hub's button")
    return get_given_name(browser, player) or get_seat_name(player)


def get_awaited_players(latest: "snapshot.Snapshot") -> list[int]:
    return [
        player
        for player in range(len(TEAM_NAMES) * SOCKETS)
        if latest.awaited_players >> player & 1
    ]


def describe_announcement(announcement: "snapshot.Announcement", browser: "Browser | None") -> Text:
    return fill_template(
        _ACT_TEMPLATES[announcement.action],
        player=get_player_name(browser, announcement.player),
        station=SHORT_STATION_NAMES[announcement.station],
    )


def end_sentence(announcement: Text) -> Text:
    return msg("{sentence}.", sentence=announcement)
