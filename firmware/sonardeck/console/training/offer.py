"""The end of the Captain's lesson: the offer of a first game."""

from ... import keys
from ...i18n import msg
from ...table.seats import CAPTAIN, list_stations
from ...table.snapshot import LOBBY
from ..ui import palette
from ..ui.canvas import Canvas
from ..ui.content import Item, ScreenContent, describe_text_screen
from ..ui.drawing import draw_emblem
from ..ui.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .lesson_list import LessonList


class GameOffer(Page):
    """It gives the lobby's commands for the player. With others there, it only joins them."""

    screen_id = "game_offer"
    explanation = msg(
        "OK starts a game as the lobby has it set up, with you as the Captain and bots at the "
        "other stations.\nIf other players are in the lobby, OK joins them there."
    )

    def __init__(self, lesson_list: "LessonList") -> None:
        super().__init__(lesson_list.state)
        self._lesson_list = lesson_list
        self._commands: Iterator[None] | None = None

    def handle_key(self, key: int) -> bool:
        if key == keys.OK and not self._commands:
            self._commands = self._enter_game()
        elif key in (keys.BACK, keys.MENU):
            self.state.navigation.menu = self._lesson_list
        return True

    def advance_animation(self) -> bool:
        state, snapshot = self.state, self.state.link.snapshot
        if not snapshot or snapshot.phase != LOBBY:
            state.navigation.menu = self._lesson_list
            return True
        if not self._commands or state.link.command:
            return False
        for _ in self._commands:
            return False
        state.navigation.menu = None
        return True

    def draw(self, canvas: Canvas) -> None:
        draw_emblem(canvas, palette.GREEN)

    def describe_screen(self) -> ScreenContent:
        text, action = (
            msg("Others are in the lobby. Join them for a game?"),
            msg("OK: to the lobby"),
        )
        if self.state.link.snapshot and self._is_alone():
            text = msg("Play a game now? You are the Captain, with a crew of bots, in turns.")
            if self.state.setup.real_time:
                text = msg(
                    "Play a game now? You are the Captain, with a crew of bots, in real time."
                )
            action = msg("OK: play")
        hints = (
            Item("confirm", action, keys.OK),
            Item("close", msg("BACK: other lessons"), keys.BACK),
        )
        return describe_text_screen(self.screen_id, msg("LESSON DONE"), text, *hints)

    def _is_alone(self) -> bool:
        return sum(self.state.snapshot.crews) == (1 if self.state.seat.stations else 0)

    def _enter_game(self) -> "Iterator[None]":
        """Yields after each command, and goes on when that has been answered."""
        state = self.state
        if not self._is_alone():
            state.commands.send("join")
            return
        state.commands.send("claim", CAPTAIN)
        yield
        for station in list_stations(state.seat.stations & ~(1 << CAPTAIN)):
            state.commands.send("release", station)
            yield
        state.commands.send("ready", 1)
        yield
        state.commands.send("start")
