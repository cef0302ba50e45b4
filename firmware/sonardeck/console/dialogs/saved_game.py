"""Pages for going on with a saved game."""

from ... import keys
from ...i18n import msg
from ...rules.charts import get_chart_label
from ...table.options import CHART, PACE, get_option_value
from ..ui.canvas import Canvas
from ..ui.content import Item, ScreenContent, describe_text_screen
from ..ui.drawing import draw_chart
from ..ui.question import confirm_ending_game
from .standstill import StandstillPage


class ResumeOffer(StandstillPage):
    screen_id = "resume_offer"
    explanation = msg(
        "The power went during a game, on the chart that the panel shows.\n"
        "OK goes on from where it stopped. BACK ends it, after asking, and keeps its record."
    )

    def handle_key(self, key: int) -> bool:
        if key == keys.OK:
            self.state.commands.send("restore", 1)
        elif key == keys.BACK:
            confirm_ending_game(self.state, "restore")
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        draw_chart(canvas, self.state.display_cache, self.state.setup)

    def describe_screen(self) -> ScreenContent:
        options = self.state.snapshot.options
        chart = get_chart_label(get_option_value(options, CHART))
        pace = msg("turns") if get_option_value(options, PACE) == "turns" else msg("real-time")
        return describe_text_screen(
            self.screen_id,
            msg("GO ON?"),
            msg("A game was cut short: {chart}, {pace}.", chart=chart, pace=pace),
            Item("resume", msg("OK: resume it"), keys.OK),
            Item("new_game", msg("BACK: new game"), keys.BACK),
        )


class Restoring(StandstillPage):
    screen_id = "restoring"
    explanation = msg(
        "The saved game is being played through again. It goes on by itself: just wait."
    )

    def describe_screen(self) -> ScreenContent:
        return describe_text_screen(
            self.screen_id, msg("RESUMING"), msg("Replaying the saved orders...")
        )
