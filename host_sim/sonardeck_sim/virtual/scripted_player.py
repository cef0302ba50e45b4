"""A player that plays whatever its console shows, by keys, from the screen and the LEDs alone."""

from sonardeck.console.ui import palette
from sonardeck.console.ui.content import Item, ScreenContent
from sonardeck.keys import LEGENDS, MINE
from sonardeck.rules.cells import get_neighbour
from sonardeck.seeded_random import SeededRandom

from .player import Player
from .table import TICK_US, Board, Table

COMPASS_KEYS = LEGENDS[:MINE]
SYSTEM_KEYS = LEGENDS[MINE : MINE + 6]
_BLOCKING_COLOURS = (palette.OFF, palette.ISLAND, palette.MINE) + tuple(palette.ROUTE_SHADES)
_ALWAYS_ACCEPTED = ("join", "ready", "ask_to_join", "dive")  # items that offer OK
_RECHECK_INTERVAL_MS = 500  # for a screen that has not changed
_IDLE_TICK_US = 40_000
_MAX_AIMING_KEYS = 6

# The keys to pick from at random, by the screen's id.
_SCREEN_KEYS = {
    "answer": ("OK", "OK", "S", "E"),
    "boat": ("STATION",),
    "confirm_broken": ("OK", "BACK"),
    "confirm_end_game": ("BACK",),
    "confirm_join": ("OK",),
    "confirm_surface": ("OK",),
    "confirm_wipe": ("OK", "BACK"),
    "dragon": ("BACK",),
    "escorts": ("N", "E", "S", "W", "SCENARIO", "BACK"),
    "menu": ("BACK",),
    "mine_choice": ("OK", "OK", "S"),
    "paused": ("OK",),
    "resume_offer": ("OK",),
    "spare_part": ("OK", "E", "S"),
    "which_side": ("OK", "E", "S"),
}


class ScriptedPlayer(Player):
    """It has no tactics. It uses whatever is charged and takes some risks, so games are short."""

    def __init__(self, table: Table, board: Board, rng: SeededRandom) -> None:
        super().__init__(table, board)
        self.rng = rng
        self._last_screen: ScreenContent | None = None
        self._last_check_us = 0
        self._aiming_key_count = 0

    def try_press_key(self) -> bool:
        """Press a key if the console expects one. Return whether it did."""
        now_us = self.table.clock.true_us
        if self.board.busy or not self.board.console:
            return False
        if (
            self.screen is self._last_screen
            and now_us - self._last_check_us < _RECHECK_INTERVAL_MS * 1000
        ):
            return False
        self._last_screen, self._last_check_us = self.screen, now_us
        legend = self.choose_key()
        if not legend or self.would_ignore_key(LEGENDS.index(legend)):
            return False
        self.board.keys.press(LEGENDS.index(legend))
        self._last_screen = None
        return True

    def choose_key(self) -> str | None:
        screen_id, items = self.screen.id, self.items
        if screen_id.startswith("confirm_") and "confirm" not in items:
            return "BACK"
        if "aim_again" in items:
            return self.rng.choice(("OK", "BACK"))
        if screen_id in ("aim", "choice") and "cancel" in items:
            self._aiming_key_count += 1
            return self._choose_aiming_key(items)
        self._aiming_key_count = 0
        if screen_id in _SCREEN_KEYS:
            return self.rng.choice(_SCREEN_KEYS[screen_id])
        if screen_id == "start":
            keeps_moving = "illegal" in items or self.rng.randrange(8)
            return self.rng.choice(COMPASS_KEYS) if keeps_moving else "OK"
        if any(item_id in items for item_id in _ALWAYS_ACCEPTED):
            return "OK"
        if screen_id == "captain":
            return self._choose_captain_key(items)
        if screen_id == "mate":
            return self._choose_mate_key(items)
        if screen_id == "engineer" and "mark" in items:
            return self.rng.choice(("OK", "OK", "S"))
        if screen_id == "radio" and not self.rng.randrange(3):
            return self.rng.choice(COMPASS_KEYS + ("OK",))
        if screen_id in ("engineer", "radio"):
            return self._maybe_switch_station()
        if "next_step" in items:
            return LEGENDS[items["next_step"].keys[0]]
        if screen_id == "lobby" and "start" in items:
            return "TORPEDO"
        return self._choose_scenario_key(items)

    def _choose_scenario_key(self, items: dict[str, Item]) -> str | None:
        screen_id = self.screen.id
        if screen_id == "choice":
            return "SCENARIO" if "no_target" in items else self.rng.choice(("OK", "E", "S"))
        if screen_id == "briefing":
            return "BACK" if "skip" in items else "OK"
        if screen_id == "orders" and "OK" not in self.offered_keys:
            return self.rng.choice(("S", "BACK", "BACK"))
        if screen_id in ("orders", "cards", "deck"):
            return self.rng.choice(("OK", "OK", "S", "BACK"))
        return None

    def _choose_captain_key(self, items: dict[str, Item]) -> str | None:
        if "must_surface" in items:
            return "SURFACE"
        if "our_move" in items or "may_use_system" in items or "our_stop" in items:
            if "more_orders" in items and not self.rng.randrange(4):
                return "SCENARIO"
            if "ready_systems" in items and self.rng.randrange(3):
                ready_systems: list[int] = items["ready_systems"].value
                return SYSTEM_KEYS[self.rng.choice(ready_systems)]
            shows_gauges = any(
                name in items for name in ("ready_systems", "charging", "broken_system")
            )
            if not shows_gauges and not self.rng.randrange(4):
                return self.rng.choice(SYSTEM_KEYS)
        if "our_stop" in items:
            return "BACK" if "resume" in items and not self.rng.randrange(4) else None
        if "our_move" in items:
            return self._choose_steering_key(items)
        if "await_marks" in items:
            return self._maybe_switch_station()
        return "OK" if "end_turn" in items else None

    def _choose_steering_key(self, items: dict[str, Item]) -> str:
        pixels, boats = self.board.panel.pixels, self.get_lit_pixels(palette.WHITE)
        if not self.rng.randrange(30):
            return "SURFACE"
        headings = [
            heading
            for heading in range(4)
            if boats and pixels[get_neighbour(boats[0], heading)] not in _BLOCKING_COLOURS
        ]
        return COMPASS_KEYS[self.rng.choice(headings or [0, 1, 2, 3])]

    def _choose_aiming_key(self, items: dict[str, Item]) -> str:
        if self._aiming_key_count > _MAX_AIMING_KEYS:
            return "BACK"
        if "next_target" in items and ("no_target" in items or "hits_us" in items):
            return LEGENDS[items["next_target"].keys[0]]
        if self._aiming_key_count < 3 and "next_target" not in items:
            return self.rng.choice(COMPASS_KEYS)
        return "OK"

    def _choose_mate_key(self, items: dict[str, Item]) -> str | None:
        if "charge" in items:
            return LEGENDS[self.rng.choice(items["charge"].keys)]
        if "call" in items and self.rng.randrange(2):
            return LEGENDS[items["call"].keys[0]]
        return self._maybe_switch_station()

    def _maybe_switch_station(self) -> str | None:
        """Another station of this console may have something to do."""
        return None if self.rng.randrange(4) else "STATION"


def step_players(table: Table, players: list[ScriptedPlayer], busy_tick_us: int = TICK_US) -> None:
    """Let each player act, then run one tick: a long one if every board is idle."""
    for player in players:
        player.try_press_key()
    is_busy = any(board.busy for board in table.boards)
    table.tick(busy_tick_us if is_busy else _IDLE_TICK_US)
