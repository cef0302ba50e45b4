"""Scripted players for a whole soak run: the lobby, lessons, games and the pages between them."""

from collections import Counter
from dataclasses import dataclass, field

from sonardeck.console.ui.content import Item
from sonardeck.hub.campaign import UNREADABLE
from sonardeck.keys import LEGENDS
from sonardeck.rules.charts import BASE_CHARTS, MISSIONS, NAMES
from sonardeck.rules.sheets import RED
from sonardeck.scenarios.armada.options import ARMADA
from sonardeck.scenarios.boats.options import CLASS, SHEET
from sonardeck.scenarios.experts.options import EXPERTS
from sonardeck.seeded_random import SeededRandom
from sonardeck.table import options
from sonardeck_sim.virtual.scripted_player import ScriptedPlayer
from sonardeck_sim.virtual.table import Board, Table

Command = tuple[str, *tuple[int, ...]]  # the arguments of Commands.send

_MISSING_PLAYER_TIMEOUT_US = 2_500_000
_LESSON_KEY_COUNT = 25

# Reckless Captains hold one heading until the engines overload. With a weapon's key, they also
# use that weapon close to their own boat.
RECKLESS_TACTICS = ("one heading", "TORPEDO", "TORPEDO", "TORPEDO", "MINE", "MINE")


@dataclass
class Plan:
    """The state that all the players of a run share."""

    setup_commands: list[Command] = field(default_factory=list)  # sent by whoever is in the lobby
    should_play: bool = True  # start another game
    should_rematch: bool = False  # with the same set-up
    reckless_tactic: str = ""  # one of RECKLESS_TACTICS
    should_abandon: bool = False  # end the current game from the menu
    is_winding_down: bool = False  # no more random keys or new faults
    coverage: Counter[str] = field(default_factory=Counter)


def draw_setup(rng: SeededRandom, campaign: bool) -> list[Command]:
    """Return random commands that set up the next game. They favour short games."""
    values = {
        options.CAMPAIGN: int(campaign),
        options.PACE: rng.randrange(2),
        options.GOAL: int(rng.randrange(8) > 0),
        options.RULES: int(rng.randrange(5) == 0),
        options.BOTS: rng.randrange(3),
        options.HELP: rng.randrange(len(options.list_option_values(options.HELP))),
    }
    small_charts = [name for name in BASE_CHARTS if name.endswith("-10")]
    charts = rng.choice((small_charts, small_charts, BASE_CHARTS, MISSIONS, MISSIONS))
    if not campaign:
        values[options.CHART] = NAMES.index(rng.choice(charts))
    for option in (CLASS, SHEET, ARMADA, EXPERTS, options.CALLS):
        if not rng.randrange(5):
            values[option] = rng.randrange(len(options.list_option_values(option)))
    return [("set", option, value) for option, value in values.items()]


class SoakPlayer(ScriptedPlayer):
    """It knows from its console's state only whether a menu is open, and sets options by command.

    Walking down the lobby's rows for each game would take most of the soak's time.
    """

    def __init__(self, table: Table, board: Board, rng: SeededRandom, plan: Plan) -> None:
        super().__init__(table, board, rng)
        self.is_mashing = False  # every key is random
        self._plan = plan
        self._mistypes = not rng.randrange(4)  # one key in twenty is random
        self._should_take_lesson = not rng.randrange(6)
        self._lesson_keys_left = 0
        self._waiting_since_us = 0
        self._heading = "N"

    @property
    def is_in_lesson(self) -> bool:
        console = self.board.console
        return (
            self._lesson_keys_left > 0
            and console is not None
            and console.state.navigation.menu is not None
        )

    def choose_key(self) -> str | None:
        assert self.board.console
        is_mistyped = (
            self._mistypes and not self._plan.is_winding_down and not self.rng.randrange(20)
        )
        if self.is_mashing or is_mistyped:
            return self.rng.choice(LEGENDS)
        screen_id = self.screen.id
        if screen_id != "missing":
            self._waiting_since_us = self.table.clock.true_us
        if self.board.console.state.navigation.menu or screen_id == "explanation":
            return self._choose_menu_key()
        if screen_id in ("no_hub", "welcome", "lobby", "countdown"):
            return self._choose_lobby_key()
        return self._choose_ending_key() if screen_id == "ending" else self._choose_game_key()

    def _choose_lobby_key(self) -> str | None:
        assert self.board.console
        plan, state, screen_id = self._plan, self.board.console.state, self.screen.id
        if self._should_take_lesson and "training" in self.items:
            self._should_take_lesson, self._lesson_keys_left = False, _LESSON_KEY_COUNT
            plan.coverage["lessons"] += 1
            return "SONAR"
        if screen_id == "countdown":
            return None if plan.should_play else "STOP"
        if screen_id != "lobby":
            return super().choose_key()
        if not plan.should_play:
            return None
        if plan.setup_commands and "not_ready" in self.items:
            return "BACK"
        if plan.setup_commands:
            state.commands.send(*plan.setup_commands.pop(0))
            return None
        if state.snapshot.campaign and not state.snapshot.campaign[options.PLAYABLE]:
            is_unreadable = state.snapshot.notice == UNREADABLE
            plan.setup_commands.append(
                ("set", options.CAMPAIGN, 1) if is_unreadable else ("forget",)
            )
            return None
        return super().choose_key()

    def _choose_ending_key(self) -> str | None:
        plan, items = self._plan, self.items
        if ("not_ready" in items and "start" not in items) or not plan.should_play:
            return None
        return "OK" if plan.should_rematch or "to_campaign" in items else "BACK"

    def _choose_game_key(self) -> str | None:
        assert self.board.console
        screen_id, items = self.screen.id, self.items
        if self._plan.reckless_tactic in LEGENDS:
            key = self._keep_weapons_working(items)
            if key:
                return key
        if screen_id == "resume_offer":
            return "BACK" if not self._plan.is_winding_down and not self.rng.randrange(8) else "OK"
        if "end_game" in items:
            return "BACK"
        may_resume = screen_id in ("mate", "engineer", "radio") and "resume" in items
        if may_resume and not self.rng.randrange(8):
            return "BACK"
        if screen_id != "changed_sides" and self._plan.should_abandon:
            return "MENU"
        if self.board.console.state.notifications.has_admission_request:
            return "MENU"
        if self.table.clock.true_us - self._waiting_since_us > _MISSING_PLAYER_TIMEOUT_US:
            return self.rng.choice(("STATION", "SCENARIO"))
        return super().choose_key()

    # Reckless play. Without it, scripted players take hundreds of orders to sink a boat.

    def _keep_weapons_working(self, items: dict[str, Item]) -> str | None:
        if "override" in items:
            return "OK"
        if self.screen.id == "confirm_broken":
            return "BACK"
        is_on_red_symbol = "symbol_kind" in items and items["symbol_kind"].value == RED
        return "S" if is_on_red_symbol and self.rng.randrange(8) else None

    def _choose_steering_key(self, items: dict[str, Item]) -> str:
        if self._plan.reckless_tactic == "MINE" and self.rng.randrange(2):
            return "MINE"  # to detonate one that has just been laid
        if not self._plan.reckless_tactic or "move" not in items:  # a lesson may offer no heading
            return super()._choose_steering_key(items)
        open_headings = [LEGENDS[key] for key in items["move"].keys]
        if self._heading not in open_headings:
            self._heading = self.rng.choice(open_headings)
        return self._heading

    def _choose_mate_key(self, items: dict[str, Item]) -> str | None:
        key, weapon = super()._choose_mate_key(items), self._plan.reckless_tactic
        return weapon if "charge" in items and weapon in LEGENDS and self.rng.randrange(4) else key

    def _choose_aiming_key(self, items: dict[str, Item]) -> str:
        """A weapon's cursor begins on the player's own boat."""
        if self._plan.reckless_tactic not in LEGENDS:
            return super()._choose_aiming_key(items)
        if "confirm" in items:
            return "OK"
        return self.rng.choice(("N", "E", "S", "W", "MINE", "MINE", "BACK"))

    def _choose_menu_key(self) -> str | None:
        assert self.board.console
        screen_id = self.screen.id
        if self._lesson_keys_left:
            self._lesson_keys_left -= 1
            if screen_id in ("lessons", "lesson"):
                return self.rng.choice(("OK", "OK", "OK", "S"))
            return super().choose_key() or self.rng.choice(("N", "E", "OK", "TORPEDO"))
        if screen_id in ("confirm_join", "confirm_admit"):
            return "OK"
        if screen_id in ("confirm_end_game", "confirm_lobby"):
            return "OK" if self.rng.randrange(2) else "BACK"
        row_ids = [row.id for row in self.screen.rows]
        target = (
            "admit" if "admit" in row_ids else "end_game" if self._plan.should_abandon else None
        )
        if screen_id == "menu" and target in row_ids:
            return "OK" if self.selected_row.id == target else "N"
        return self.rng.choice(("BACK", "BACK", "MENU"))
