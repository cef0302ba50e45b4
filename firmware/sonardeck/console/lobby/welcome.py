"""The first page of a console."""

from ... import keys
from ...i18n import msg
from ...table.seats import ALL_STATIONS, get_human_stations
from ...table.snapshot import LOBBY
from ..ui import palette
from ..ui.canvas import Canvas
from ..ui.content import Item, ScreenContent, describe_text_screen
from ..ui.drawing import draw_emblem
from ..ui.page import RADIO_AID_PAGE, TRAINING_PAGE, Page, open_large_page
from ..ui.question import confirm_command
from .crew import get_seat_badge
from .players import end_sentence


class Welcome(Page):
    """A console that nobody has sat down at. It shows no secrets and delays nobody."""

    screen_id = "welcome"
    explanation = msg(
        "Two submarines hunt each other by ear. The first to take 4 damage sinks.\n"
        "OK joins this console's crew. STATION only watches it. "
        "Bots fill the empty stations.\n"
        "New to the game? SONAR opens Training: a few minutes for each station.\n"
        "Playing with the cardboard sheets? DRONE opens an aid for the Radio Operator."
    )

    def handle_key(self, key: int) -> bool:
        if key == keys.OK and self._would_displace_ready_player():
            text = msg("This crew is ready. If you join, one of them hands you a station.")
            confirm_command(self.state, "confirm_join", msg("JOIN?"), text, "join")
        elif key == keys.OK:
            self.state.commands.send("join")
        elif key == keys.STATION:
            self.state.navigation.is_watching = True
        elif key == keys.TORPEDO and self.state.snapshot.phase == LOBBY:
            self.state.navigation.open_uboat()
        elif key == keys.SONAR:
            open_large_page(self.state, TRAINING_PAGE)
        elif key == keys.DRONE:
            open_large_page(self.state, RADIO_AID_PAGE)
        else:
            return False
        return True

    def _would_displace_ready_player(self) -> bool:
        seats = self.state.snapshot.seats
        return get_human_stations(seats) == ALL_STATIONS and any(
            seat.ready and seat.is_aboard for seat in seats
        )

    def draw(self, canvas: Canvas) -> None:
        draw_emblem(canvas, palette.TEAMS[self.state.snapshot.team])

    def describe_screen(self) -> ScreenContent:
        snapshot = self.state.snapshot
        text = msg("Bots fill the crew. Hold MENU for help.")
        if snapshot.phase != LOBBY:
            text = msg("A game is on. Join to take over from a bot, or to share a crewmate's work.")
        elif self.state.notifications.announcement:
            text = end_sentence(self.state.notifications.announcement)
        hints = [
            Item("join", msg("OK: join the crew"), keys.OK),
            Item("watch", msg("STATION: just watch"), keys.STATION),
        ]
        if snapshot.phase == LOBBY and not snapshot.notice:  # a notice needs the room
            hints += [
                Item("training", msg("SONAR: learn to play"), keys.SONAR),
                Item("radio_aid", msg("DRONE: paper game aid"), keys.DRONE),
                Item("uboat", msg("TORPEDO: U-Boat solo"), keys.TORPEDO),
            ]
        text, badge = snapshot.notice or text, get_seat_badge(self.state)
        return describe_text_screen(self.screen_id, "SONARDECK", text, *hints, badge=badge)
