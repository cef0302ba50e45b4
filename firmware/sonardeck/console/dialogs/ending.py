"""The end of a game: both routes revealed, and the offer of a rematch."""

from ... import keys
from ...i18n import Text, join_texts, msg
from ...loading import import_temporarily, load
from ...rules.cells import format_cell, make_cell_set
from ...rules.orders import DRAW
from ...scenarios.registry import EXPANSION
from ...table.options import CAMPAIGN
from ..lobby.crew import describe_readiness
from ..ui import palette
from ..ui.canvas import Canvas
from ..ui.content import BLANK, Item, ScreenContent
from ..ui.drawing import draw_boat, draw_current_chart, draw_status
from ..ui.page import GamePage
from ..ui.question import confirm_command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line

_ENEMY_LEGEND = (
    (palette.BLINKING | palette.PIN, msg("the enemy's boat")),
    (palette.BLINKING | palette.LEG, msg("its route, which fades with age")),
    (palette.BLINKING | palette.MINE, msg("its mine")),
)
_DEBRIEF_IN_A_BROWSER = msg("The Debrief button on this page replays the game with nothing hidden.")
_DEBRIEF_AT_A_TABLE = msg(
    "A debrief replays the game with nothing hidden. Plug the hub, or a lone console, into a "
    "computer.\nRun 'sonardeck pull' to fetch the game, and then 'sonardeck debrief' on its file."
)


class Ending(GamePage):
    screen_id = "ending"
    input_lockout_ms = 2000
    shows_result = True

    @property
    def explanation(self) -> Text:
        next_step = msg(
            "OK asks for a rematch, which counts down when all have. BACK goes to the lobby."
        )
        if self.state.snapshot.options[CAMPAIGN]:
            next_step = msg(
                "OK takes both crews back to the campaign, with its score and our cards."
            )
        debrief = _DEBRIEF_IN_A_BROWSER if self.state.browser else _DEBRIEF_AT_A_TABLE
        picture = msg("The game is over. Our route is steady, and the enemy's blinks.")
        return join_texts("\n", (debrief, picture, next_step))

    def handle_key(self, key: int) -> bool:
        state = self.state
        if key == keys.OK and state.snapshot.options[CAMPAIGN]:
            state.commands.send("quit")
        elif key == keys.OK:
            state.commands.send("ready", 1)
        elif key == keys.BACK and state.seat.ready:
            state.commands.send("ready", 0)
        elif key == keys.BACK and sum(state.snapshot.crews) > 1:
            text = msg("Both crews leave this screen.")
            confirm_command(state, "confirm_lobby", msg("TO THE LOBBY?"), text, "quit")
        elif key == keys.BACK:
            state.commands.send("quit")
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        view, enemy = self.state.view, self.state.snapshot.enemy
        draw_current_chart(canvas, self.state)
        draw_boat(canvas, view.boat)
        if enemy and enemy.route:  # a crew may concede before it has started
            canvas.add_legend(_ENEMY_LEGEND)
            canvas.draw_trail(enemy.route, palette.LEG_SHADES, blinks=True)
            canvas.fill_pixels(make_cell_set(enemy.mines), palette.MINE, blinking=True)
            canvas.draw_blinking_dot(enemy.at, palette.PIN)
        draw_status(canvas, self.state)

    def get_title(self) -> Text:
        view = self.state.view
        if view.public.winner == DRAW:
            return msg("A DRAW")
        if view.public.winner == view.team:
            return msg("VICTORY!")
        return msg("SUNK!") if view.public.damage[view.team] == view.setup.hull else msg("DEFEAT")

    def describe_screen(self) -> ScreenContent:
        snapshot, view = self.state.snapshot, self.state.view
        boats = [snapshot.enemy or view.boat] * 2
        boats[view.team] = view.boat
        result = import_temporarily("rules.endings").Result(
            view.setup, view.public, boats, snapshot.news, view.team
        )
        reason = Item("reason", result.describe_reason())
        content = self.describe_without_news([reason], self.get_prompt())
        content.note = self.state.notifications.announcement
        return content

    def get_prompt(self) -> "list[Line]":
        state, enemy = self.state, self.state.snapshot.enemy
        if state.seat.ready:
            cancel = Item("not_ready", msg("BACK: not yet"), keys.BACK)
            if state.snapshot.awaited_players:
                return [describe_readiness(state), cancel]
            # A countdown was stopped by someone with no station.
            return [describe_readiness(state), Item("start", msg("OK: start"), keys.OK), cancel]
        position = BLANK
        if enemy and enemy.route:
            position = Item("enemy_cell", msg("Enemy was at {cell}", cell=format_cell(enemy.at)))
        text = msg("Replay: press Debrief") if state.browser else msg("Debrief: hold MENU")
        debrief = Item("debrief", text)
        if state.snapshot.options[CAMPAIGN]:
            hint = Item("to_campaign", msg("OK: to the campaign"), keys.OK)
            return [position, Item("reward", self._describe_reward()), debrief, hint]
        rematch = Item("rematch", msg("OK: rematch"), keys.OK)
        return [position, debrief, rematch, Item("to_lobby", msg("BACK: lobby"), keys.BACK)]

    def _describe_reward(self) -> Text:
        view = self.state.view
        if view.public.winner == DRAW:
            return msg("It is played again.")
        reward: Text = load(EXPANSION).describe_reward(
            view.setup.mission, view.public.winner == view.team
        )
        return reward
