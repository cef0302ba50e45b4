"""The state of a real hub's table, reconstructed from its snapshots."""

from sonardeck.hub.countdown import Countdown
from sonardeck.table.snapshot import DATA_MISMATCH, LOBBY, Snapshot


class HubMirror:
    """Its attributes have the names and meanings of those of the hub's own `Table`."""

    def __init__(self, snapshots: list[Snapshot]) -> None:
        blue = snapshots[0]
        is_over = blue.view is not None and blue.view.public.winner is not None
        self.crews = snapshots  # each has the team's `seats`
        self.phase = blue.phase
        self.paused, self.paused_by = blue.paused, blue.paused_by
        self.countdown = Countdown()
        self.countdown.left_s = blue.countdown_s
        self.clock_seconds = blue.turn_left_s, blue.game_left_s
        self.in_play = blue.phase not in (LOBBY, DATA_MISMATCH) and not is_over
