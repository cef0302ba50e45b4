"""The last seconds before a game."""

from ... import keys
from ...i18n import msg, msg_plural
from ...rules.names import TEAM_NAMES
from ...rules.orders import TEAMS
from ..state import ConsoleState
from ..ui import palette
from ..ui.canvas import Canvas
from ..ui.content import BLANK, Item, ScreenContent
from ..ui.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line

_DIGITS = {
    1: "..##.. .###.. ..##.. ..##.. ..##.. ..##.. ..##.. ..##.. .####.",
    2: ".####. ##..## ....## ....## ...##. ..##.. .##... ##.... ######",
    3: ".####. ##..## ....## ....## ..###. ....## ....## ##..## .####.",
}
_BEEP = (880, 80)


class CountdownPage(Page):
    screen_id = "countdown"
    explanation = msg(
        "Everyone is ready, and the game is about to start. STOP or BACK holds it up."
    )

    def __init__(self, state: ConsoleState) -> None:
        super().__init__(state)
        self._sounded_s = 0

    def handle_key(self, key: int) -> bool:
        if key in (keys.STOP, keys.BACK):
            self.state.commands.send("wait")
        return True

    def draw(self, canvas: Canvas) -> None:
        snapshot = self.state.snapshot
        canvas.explain_colour(palette.TEAMS, msg("the seconds until the game starts"))
        canvas.draw_sprite(
            5, 3, _DIGITS.get(snapshot.countdown_s, ""), palette.TEAMS[snapshot.team]
        )
        if snapshot.countdown_s != self._sounded_s:
            self._sounded_s = snapshot.countdown_s
            self.state.sound.play(_BEEP)

    def describe_screen(self) -> ScreenContent:
        snapshot = self.state.snapshot
        body: list[Line] = [BLANK]
        for team, size in enumerate(snapshot.crews):
            crew = (
                msg_plural("{count} player", "{count} players", size) if size else msg("only bots")
            )
            body.append((Item(TEAMS[team], TEAM_NAMES[team]), Item("crew_size", crew)))
        title = msg("STARTING IN {seconds}", seconds=snapshot.countdown_s)
        hint = Item("cancel", msg("STOP or BACK: wait!"), keys.STOP, keys.BACK)
        return ScreenContent(self.screen_id, title, body, [hint])
