"""The scripted game: a Stop!, a sonar, a surfacing, a power cut and a decisive torpedo.

Each step waits for text on an OLED, so the script does not depend on a board's speed.
"""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from sonardeck.rules import BLUE, YELLOW, Game
from sonardeck_sim.errors import FAILED, CommandError
from sonardeck_sim.records.record import read_record

POLL_MS = 5
BUSY_TIMEOUT_MS = 3000  # for the result of a key
BOOT_TIMEOUT_MS = 15_000
IDLE_TIMEOUT_MS = 30_000  # for a countdown or a bot
MIN_HOLD_MS = 60
MAX_HOLD_MS = 250  # a direction key repeats after 350 ms
SKIP_MS = 400  # a console's key guard needs this much, and a hub drops a console after 600 ms
RUN_BETWEEN_SKIPS_MS = 30
STANDSTILL_GUARD_MS = 1000  # the key guard of the pages that resume a game
SAVE_DELAY_MS = 2000  # the most play that a power cut may lose
MAX_OUTLINE_KEYS = 60
REQUIRED_VERBS = {"sonar", "answer", "surface", "secure", "dive", "torpedo"}


class Table(Protocol):
    """A hub with one console for each team, or a lone console, which is blue's."""

    has_hub: bool

    @property
    def now_ms(self) -> float: ...
    def run_for(self, duration_ms: float) -> None: ...
    def skip_time(self, duration_ms: float) -> None: ...
    def set_key(self, team: int, legend: str, closed: bool) -> None: ...
    def read_text(self, team: int) -> str: ...
    def cycle_power(self) -> None: ...
    def read_referee_files(self) -> dict[str, bytes]: ...


class ScriptedGame:
    def __init__(self, table: Table, log: Callable[[str], None]) -> None:
        self._table = table
        self._log = log
        self._teams = (BLUE, YELLOW) if table.has_hub else (BLUE,)

    def play_to_end(self) -> None:
        """Call after start_game."""
        self.call_sonar()
        self.surface()
        self.cut_power()
        self.dive()
        self.fire_torpedo()
        self.replay_record()

    def start_game(self) -> None:
        """Real time, since turns have no Stop!, and Sudden Death, so that one hit ends it."""
        for team in self._teams:
            self.wait_for_text(team, "OK: join", BOOT_TIMEOUT_MS)
        self._log("each console offers a seat")
        for team in self._teams:
            self.press_key(team, "OK", "LOBBY")
        for row in ("Mate", "Engineer", "Radio", "Chart", "Dragon", "Pace"):
            self.press_key(BLUE, "S", f">{row}")
        self.press_key(BLUE, "E", ">Pace Real-time")
        self.press_key(BLUE, "S", ">Goal")
        self.press_key(BLUE, "E", ">Goal Sudden-death")
        if self._table.has_hub:
            self.press_key(YELLOW, "OK", "READY")
        self.press_key(BLUE, "OK", "ALL READY")
        self.press_key(BLUE, "TORPEDO", "STARTING")
        self.skip_until_text(BLUE, "Start at H8")
        if self._table.has_hub:
            self.wait_for_text(YELLOW, "Start at H8")
            self.press_key(YELLOW, "E", "Start at I8")
            self.press_key(YELLOW, "E", "Start at J8")
            self.press_key(YELLOW, "OK", "CAPTAIN J8")
        self.press_key(BLUE, "OK", "CAPTAIN H8")
        self.skip_until_text(BLUE, "Your move")
        self._log("the game has started")

    def call_sonar(self) -> None:
        for cell in ("H7", "H6", "H5"):
            self._move("N", "SONAR", cell)
        self.press_key(BLUE, "STOP", "Our STOP!")
        if self._table.has_hub:
            self.wait_for_text(YELLOW, "Enemy STOP!")
        self._log("blue has called Stop!")
        self.press_key(BLUE, "SONAR", "OK: go")
        self.press_key(BLUE, "OK", "CAPTAIN H5")
        if self._table.has_hub:
            self.wait_for_text(YELLOW, "ANSWER")
            self.press_key(YELLOW, "OK", "CAPTAIN J8")
        self.skip_until_text(BLUE, "Your move")
        self._log("yellow has answered the sonar")

    def surface(self) -> None:
        for heading, cell in (("E", "I5"), ("E", "J5"), ("S", "J6")):
            self._move(heading, "TORPEDO", cell)
        self.press_key(BLUE, "SURFACE", "SURFACE?")
        self.press_key(BLUE, "OK", "Crew secures")
        self._log("blue has surfaced")

    def cut_power(self) -> None:
        self._wait_for_save()
        self._table.cycle_power()
        for team in self._teams:
            self.wait_for_text(team, "OK: resume it", BOOT_TIMEOUT_MS)
        for expected in ("OK: play on", "CAPTAIN J6"):
            self._skip_for(STANDSTILL_GUARD_MS)
            self.press_key(BLUE, "OK", expected)
        self._log("the game has resumed after a power cut")

    def dive(self) -> None:
        self.skip_until_text(BLUE, "Next: ")
        for _ in range(MAX_OUTLINE_KEYS):
            self._wait_until_key_accepted()
            _, is_tracing, rest = self._table.read_text(BLUE).partition("Next: ")
            if not (is_tracing and rest):
                break
            self._hold_key(BLUE, rest[0], lambda: False, 2 * MIN_HOLD_MS)
        self.skip_until_text(BLUE, "OK: Dive!")
        self.press_key(BLUE, "OK", "Your move")
        self._log("blue has secured the boat and dived")

    def fire_torpedo(self) -> None:
        """At yellow's J8. A bot's position is unknown, so a lone player hits their own boat."""
        self.press_key(BLUE, "TORPEDO", "Pick a lit target")
        self.press_key(BLUE, "S", "Fire at J7")
        if self._table.has_hub:
            self.press_key(BLUE, "S", "Fire at J8")
            self.press_key(BLUE, "OK", "VICTORY!")
            self.wait_for_text(YELLOW, "SUNK!")
        else:
            self.press_key(BLUE, "OK", "BACK: aim again")
            self.press_key(BLUE, "OK", "OK: rematch")
        self._log("blue's torpedo has ended the game")

    def replay_record(self) -> None:
        self._wait_for_save()
        files = self._table.read_referee_files()
        [content] = (data for name, data in files.items() if name.endswith(".game"))
        with tempfile.TemporaryDirectory() as directory:
            path = Path(directory, "emulated.game")
            path.write_bytes(content)
            record = read_record(path)
        game = Game(record.setup)
        for _, order in record.orders:
            game.play(order)
        missing_verbs = REQUIRED_VERBS - {order.verb for _, order in record.orders}
        if missing_verbs or game.winner is None:
            problem = f"winner={game.winner}, missing verbs={sorted(missing_verbs)}"
            raise CommandError(f"the record is incomplete: {problem}\n{content.decode()}", FAILED)
        self._log(f"the record in flash replays: {len(record.orders)} orders, to the game's end")

    def press_key(
        self, team: int, legend: str, expected: str, timeout_ms: int = BUSY_TIMEOUT_MS
    ) -> None:
        """Press a key, and wait until that console's OLED contains the expected text."""
        self._wait_until_key_accepted()
        self._hold_key(team, legend, lambda: expected in self._table.read_text(team), MAX_HOLD_MS)
        self.wait_for_text(team, expected, timeout_ms)

    def wait_for_text(self, team: int, expected: str, timeout_ms: int = BUSY_TIMEOUT_MS) -> None:
        self._poll_text(team, expected, timeout_ms, lambda: self._table.run_for(POLL_MS))

    def skip_until_text(self, team: int, expected: str) -> None:
        """Like wait_for_text, for a long wait in which the boards are mostly idle."""
        self._poll_text(team, expected, IDLE_TIMEOUT_MS, self._wait_until_key_accepted)

    def _poll_text(
        self, team: int, expected: str, timeout_ms: int, advance_time: Callable[[], None]
    ) -> None:
        deadline_ms = self._table.now_ms + timeout_ms
        while expected not in (text := self._table.read_text(team)):
            if self._table.now_ms > deadline_ms:
                message = f"timeout after {timeout_ms} ms: expected {expected!r} on team {team}'s"
                raise CommandError(f"{message} OLED, which shows {text!r}", FAILED)
            advance_time()

    def _move(self, heading: str, system: str, cell: str) -> None:
        self.press_key(BLUE, heading, "Charge a gauge!")
        self.press_key(BLUE, system, "cross one!")
        self.press_key(BLUE, "OK", f"CAPTAIN {cell}")

    def _hold_key(
        self, team: int, legend: str, has_effect: Callable[[], bool], max_hold_ms: int
    ) -> None:
        """Close the contacts with one bounce, until the key has_effect or max_hold_ms passes."""
        table = self._table
        deadline_ms = table.now_ms + max_hold_ms
        for closed, duration_ms in ((True, 1), (False, 1), (True, MIN_HOLD_MS)):
            table.set_key(team, legend, closed)
            table.run_for(duration_ms)
        while table.now_ms < deadline_ms and not has_effect():
            table.run_for(POLL_MS)
        table.set_key(team, legend, False)

    def _wait_until_key_accepted(self) -> None:
        """Outlast the key guard. A lone console's bot may call Stop! or a sonar meanwhile."""
        self._skip_interval()
        if not self._table.has_hub:
            deadline_ms = self._table.now_ms + IDLE_TIMEOUT_MS
            while self._table.now_ms < deadline_ms:
                text = self._table.read_text(BLUE)
                if text.startswith("ANSWER"):
                    self._skip_interval()
                    self._hold_key(BLUE, "OK", lambda: False, MAX_HOLD_MS)
                elif "Enemy STOP!" not in text:
                    return
                self._skip_interval()

    def _wait_for_save(self) -> None:
        self._skip_for(SAVE_DELAY_MS)
        self._table.run_for(SKIP_MS)  # for the write itself

    def _skip_for(self, duration_ms: int) -> None:
        for _ in range(duration_ms // SKIP_MS):
            self._skip_interval()

    def _skip_interval(self) -> None:
        self._table.run_for(RUN_BETWEEN_SKIPS_MS)
        self._table.skip_time(SKIP_MS)
        self._table.run_for(RUN_BETWEEN_SKIPS_MS)
