"""Shows the turn clock and the game clock. A game with neither does not load this module."""

from ...i18n import Text, mark_verbatim, msg
from ...table.snapshot import NO_CLOCK, Snapshot

WARNING_S = 5  # from here on, the awaited crew hears each second of its turn
TICK = (1760, 25)
_MAX_SECONDS_SHOWN = 599  # a title has room for four characters


def format_minutes_and_seconds(seconds: int) -> Text:
    return mark_verbatim(f"{seconds // 60}:{seconds % 60:02}")


def is_team_awaited(snapshot: Snapshot) -> bool:
    """Return whether the turn clock is running for the snapshot's team."""
    assert snapshot.view
    public = snapshot.view.public
    awaited_team = public.to_play if public.answering_team is None else public.answering_team
    return public.under_way and awaited_team == snapshot.team


def format_title_clock(snapshot: Snapshot) -> Text:
    """Of two clocks, return the turn's while the team is awaited and it will run out first."""
    turn_s, game_s = snapshot.turn_left_s, snapshot.game_left_s
    if game_s == NO_CLOCK or (turn_s < game_s and is_team_awaited(snapshot)):
        return msg("{seconds}s", seconds=turn_s)
    if game_s > _MAX_SECONDS_SHOWN:
        return msg("{minutes}m", minutes=(game_s + 59) // 60)
    return format_minutes_and_seconds(game_s)
