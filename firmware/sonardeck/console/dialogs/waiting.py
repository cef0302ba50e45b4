"""Pages for a game that stands still: it is paused, or a console is missing."""

from ... import keys
from ...i18n import join_texts, msg
from ...rules.names import SHORT_STATION_NAMES, TEAM_NAMES
from ...table import SOCKETS
from ...table.seats import list_stations
from ...table.snapshot import NOBODY, PAUSED
from ..lobby.players import end_sentence, get_awaited_players, get_player_name
from ..ui import palette
from ..ui.canvas import Canvas
from ..ui.content import Item, ScreenContent, describe_text_screen
from .standstill import StandstillPage

_PLUG = ".#...#. .#...#. ####### ####### ####### .#####. ..###.. ...#... ...#... ...#..."


class Paused(StandstillPage):
    screen_id = "paused"
    explanation = msg(
        "Someone has paused the game, and both boats stand still.\n"
        "OK plays on. MENU moves stations between players and bots."
    )

    def handle_key(self, key: int) -> bool:
        if key == keys.OK:
            self.state.commands.send("pause", 0)
        return key == keys.OK

    def describe_screen(self) -> ScreenContent:
        snapshot, announcement = self.state.snapshot, self.state.notifications.announcement
        cause, remark = msg("The saved game is back."), msg("Both boats stand still.")
        if snapshot.paused_by != NOBODY:
            player = get_player_name(self.state.browser, snapshot.paused_by)
            cause = msg("{player} paused the game.", player=player)
        if announcement and snapshot.announcement.action != PAUSED:
            remark = end_sentence(announcement)
        return describe_text_screen(
            self.screen_id,
            msg("PAUSED"),
            join_texts(" ", (cause, remark)),
            Item("resume", msg("OK: play on"), keys.OK),
            Item("menu", msg("MENU: stations"), keys.MENU),
        )


class Missing(StandstillPage):
    screen_id = "missing"
    explanation = msg(
        "A player is away or unplugged, and the game waits. Any console will do in their place.\n"
        "Or, in that crew, STATION takes its work over and SCENARIO gives it to a bot."
    )

    def handle_key(self, key: int) -> bool:
        if key == keys.STATION:
            self.state.commands.send("join")
        elif key == keys.SCENARIO:
            self.state.commands.send("relieve")
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        canvas.explain_colour(palette.ORANGE, msg("a plug, as a console is missing"))
        canvas.draw_sprite(4, 3, _PLUG, palette.ORANGE)

    def describe_screen(self) -> ScreenContent:
        state, snapshot = self.state, self.state.snapshot
        is_ours = snapshot.missing[snapshot.team] != 0
        team = snapshot.team if is_ours else 1 - snapshot.team
        names = [SHORT_STATION_NAMES[station] for station in list_stations(snapshot.missing[team])]
        crew = msg("{team} {stations}", team=TEAM_NAMES[team], stations=join_texts(", ", names))
        problem, remedy = msg("Unplugged: {crew}.", crew=crew), msg("Plug in to play on.")
        if state.browser:
            players = [
                player for player in get_awaited_players(snapshot) if player // SOCKETS == team
            ]
            away = join_texts(", ", [get_player_name(state.browser, player) for player in players])
            problem = msg("Away: {players} ({crew}).", players=away, crew=crew)
            remedy = msg("The game waits.")
        text = join_texts(" ", (problem, remedy if is_ours else msg("We wait for them.")))
        hints = [Item("take_over", msg("STATION: take over"), keys.STATION)] if is_ours else []
        if is_ours or not snapshot.crews[team]:
            hints.append(Item("use_bot", msg("SCENARIO: use a bot"), keys.SCENARIO))
        if state.notifications.has_admission_request:
            hints.append(Item("admit", msg("MENU: admit a console"), keys.MENU))
        return describe_text_screen(self.screen_id, msg("MISSING"), text, *hints)
