"""One soak run: a table, its players, a few games, and faults throughout.

The run is fully determined by its seed.
"""

import traceback
from collections import Counter
from dataclasses import dataclass, field

from sonardeck.seeded_random import SeededRandom
from sonardeck.table.snapshot import GAME, LOBBY
from sonardeck.ticks import PERIOD_MS
from sonardeck_sim.virtual.table import Board
from sonardeck_sim.virtual.wires import Noise

from .audit import Audit, Divergence
from .faults import Fault, FaultContext, FaultSteps, InjectedError
from .kinds import KINDS
from .players import RECKLESS_TACTICS, Plan, SoakPlayer, draw_setup
from .store import PowerCut, PowerCutStore, seed_campaign, seed_old_games
from .tables import CABLE, PAGE, USB

BUSY_TICK_US = 20_000  # while a key or a frame is being processed
IDLE_TICK_US = 70_000
STALL_TIMEOUT_US = 60_000_000  # with no fault active and no order played
RUN_TIMEOUT_US = 3_600_000_000
REQUIRED_ENDINGS = 2
ABANDON_AFTER_ORDERS = 100
_RECKLESS_AFTER_ORDERS = (0, 0, 20, 50)
_CONNECTIONS = [CABLE, USB, PAGE]
_NOISE_INTERVALS = (0, 10_000, 1000)  # mean bytes between errors; 0 for none
_MAX_FAULT_INTERVALS_MS = (2000, 10_000, 25_000)  # between the starts of two faults


@dataclass
class Outcome:
    seed: int
    finished: bool = False
    divergence: str | None = None
    faults: Counter[str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    coverage: Counter[str] = field(default_factory=Counter)  # counts of other situations
    record: str = ""  # of the last game that was played to its end


@dataclass
class _ActiveFault:
    resource: object  # held exclusively
    steps: FaultSteps
    due_us: int = 0


def run_soak(seed: int, fault_name: str | None = None) -> Outcome:
    """Run one soak. With `fault_name`, inject only that fault, at a table that supports it."""
    outcome = Outcome(seed)
    try:
        SoakRun(outcome, fault_name).run_games()
    except Divergence as error:
        outcome.divergence = str(error)
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        outcome.divergence = f"{error!r} in {frame.name}, {frame.filename}:{frame.lineno}"
    return outcome


class SoakRun:
    def __init__(self, outcome: Outcome, fault_name: str | None) -> None:
        self._outcome = outcome
        rng = self._rng = SeededRandom(outcome.seed)
        kinds = [
            kind for kind in KINDS if fault_name in (None, *(fault.name for fault in kind.faults))
        ]
        kind = rng.choice([kind for kind in kinds for _ in range(kind.weight)])
        outcome.coverage[f"table: {kind.name}"] += 1
        self._faults = [fault for fault in kind.faults for _ in range(fault.weight)]
        if fault_name:
            self._faults = [fault for fault in self._faults if fault.name == fault_name]

        self._is_campaign = not rng.randrange(4)
        self._store = PowerCutStore()
        if self._is_campaign:
            self._count_fault(seed_campaign(self._store, rng))
        self._count_fault(seed_old_games(self._store, rng))
        start_ms = 0
        if rng.randrange(2):
            start_ms = PERIOD_MS - 1 - rng.randrange(30_000)
            self._count_fault("clock wrap")
        self._table = kind.build(rng, self._store, start_ms)
        self._table.on_crash = self._on_crash
        self._noises = self._add_noise() if kind.has_cables else []

        self._audit = Audit(self._table, self._store)
        self._plan = Plan(coverage=outcome.coverage)
        self._players: dict[Board, SoakPlayer] = {}
        self._active_faults: list[_ActiveFault] = []
        self._next_fault_us = 0
        self._stage = ""
        self._is_checking = False  # no key is pressed meanwhile, and no fault begins
        self._tracked_us = self._stall_start_us = 0
        self._reckless_after = 0
        self._ending_count = 0

    def run_games(self) -> None:
        while self._ending_count < REQUIRED_ENDINGS:
            if self._table.clock.true_us >= self._next_fault_us:
                self._start_scheduled_fault()
            self._run_tick()
        self._plan.is_winding_down = True
        # Its games may all have been abandoned, or lost in power cuts.
        while not self._outcome.record:
            self._finish_and_verify()
        for noise in self._noises:
            self._outcome.faults.update({f"{kind} bytes": n for kind, n in noise.faults.items()})
        self._outcome.finished = True

    def _finish_and_verify(self) -> None:
        """Run until the faults and any game have ended. Then check the files and the consoles."""
        self._plan.should_play = False
        while self._active_faults or not self._is_idle():
            self._run_tick()
        self._check_consoles()
        ledger = self._audit.ledger
        self._outcome.record = ledger.check_store() or ""
        self._table.check_copies(
            ledger.list_records(), ledger.get_suspended_records(), self._run_tick
        )
        if not self._outcome.record:
            self._plan.should_play, endings = True, self._ending_count
            while self._ending_count == endings:
                self._run_tick()

    def _check_consoles(self) -> None:
        self._is_checking = True
        self._audit.check_consoles(self._run_tick)
        self._is_checking = False

    def _is_idle(self) -> bool:
        hub = self._table.hub
        if not hub or hub.table.in_play or hub.table.countdown.left_s:
            return False
        return hub.table.autosaver.is_up_to_date and not any(board.busy for board in self._players)

    # Time.

    def _run_tick(self) -> None:
        table = self._table
        for board in table.player_boards:
            if board not in self._players:
                rng = SeededRandom(self._rng.randrange(30_000))
                self._players[board] = SoakPlayer(table, board, rng, self._plan)
        self._step_faults()
        self._audit.attach_to_new_boards()
        for board, player in self._players.items():
            if not self._is_checking and not table.is_with_another_hub(board):
                player.try_press_key()
        try:
            table.tick(BUSY_TICK_US if any(board.busy for board in self._players) else IDLE_TICK_US)
        except PowerCut:
            self._audit.on_hub_stopped()
            table.cut_power()
        self._audit.attach_to_new_boards()
        self._track_progress()

    def _on_crash(self, board: Board | None, error: Exception) -> None:
        if not isinstance(error, InjectedError):
            raise error
        if not board:
            self._audit.on_hub_stopped()

    def _track_progress(self) -> None:
        ledger, plan, now_us = self._audit.ledger, self._plan, self._table.clock.true_us
        stage = self._find_stage()
        if stage != self._stage:
            previous_stage, self._stage = self._stage, stage
            if stage == "the lobby" and previous_stage != "the countdown":
                plan.setup_commands = draw_setup(self._rng, self._is_campaign)
            elif stage == "the resume offer":
                plan.coverage["resume offers"] += 1
            elif stage == "a game" and previous_stage == "the countdown":
                plan.coverage["games begun"] += 1
                self._reckless_after = self._rng.choice(_RECKLESS_AFTER_ORDERS)
            elif stage == "the countdown" and previous_stage == "the end of a game":
                plan.coverage["rematches"] += 1
            if stage in ("the lobby", "the countdown") and not self._rng.randrange(3):
                # These stages are short, and would otherwise get few faults.
                self._start_random_fault()
        for ending in ledger.endings[self._ending_count :]:
            self._on_game_end(ending)
        if ledger.order_count <= self._reckless_after:
            plan.reckless_tactic = ""
        elif not plan.reckless_tactic:
            plan.reckless_tactic = self._rng.choice(RECKLESS_TACTICS)
        plan.should_abandon = ledger.order_count > ABANDON_AFTER_ORDERS

        if self._active_faults:
            self._stall_start_us += now_us - self._tracked_us  # that time does not count
        self._tracked_us = now_us
        self._stall_start_us = max(self._stall_start_us, ledger.last_order_us)
        if now_us - self._stall_start_us > STALL_TIMEOUT_US:
            screens = " | ".join(player.text for player in self._players.values())
            raise Divergence(f"play stopped for a minute: {screens}")
        if now_us > RUN_TIMEOUT_US:
            raise Divergence(f"the run exceeded {RUN_TIMEOUT_US // 1_000_000} s of table time")

    def _find_stage(self) -> str:
        table = self._table.hub.table if self._table.hub else None
        if not table:
            return "a restart"
        if table.countdown.left_s:
            return "the countdown"
        if table.phase == GAME:
            return "a game" if table.in_play else "the end of a game"
        return "the lobby" if table.phase == LOBBY else "the resume offer"

    def _on_game_end(self, ending: str) -> None:
        plan, rng, hub = self._plan, self._rng, self._table.hub
        self._ending_count += 1
        self._outcome.endings[ending] += 1
        if hub and hub.table.match and hub.table.campaign.is_selected:
            plan.coverage["campaign missions ended"] += 1
        if rng.randrange(2):
            self._start_random_fault()  # the files are being closed just now
        plan.coverage["endings during a fault"] += len(self._active_faults) > 0
        plan.should_rematch = not self._is_campaign and rng.randrange(2) == 1

    # Faults.

    def _start_scheduled_fault(self) -> None:
        rng = self._rng
        if not self._active_faults and self._table.hub and not rng.randrange(4):
            self._check_consoles()
        self._start_random_fault()
        interval_ms = rng.randrange(rng.choice(_MAX_FAULT_INTERVALS_MS))
        self._next_fault_us = self._table.clock.true_us + 1000 * interval_ms

    def _start_random_fault(self) -> None:
        """Start a random fault, unless an active fault holds its resource."""
        if not self._faults or self._plan.is_winding_down or self._is_checking:
            return
        fault: Fault = self._rng.choice(self._faults)
        connections = [fault.resource] if fault.resource in _CONNECTIONS else _CONNECTIONS
        boards = [
            board for board in self._players if self._table.get_connection(board) in connections
        ]
        if not boards:
            return
        player = self._players[self._rng.choice(boards)]
        resource: object = player if fault.resource == "player" else fault.resource
        if fault.resource in _CONNECTIONS:
            resource = player.board
        if any(other.resource == resource for other in self._active_faults):
            return
        self._count_fault(fault.name)
        self._outcome.coverage[f"faults in {self._stage or 'the lobby'}"] += 1
        self._outcome.coverage["faults in a lesson"] += player.is_in_lesson
        self._outcome.coverage["faults that overlapped"] += len(self._active_faults) > 0
        context = FaultContext(self._table, self._store, self._audit, self._rng, player)
        self._active_faults.append(_ActiveFault(resource, fault.inject(context)))

    def _step_faults(self) -> None:
        now_us = self._table.clock.true_us
        for fault in [active for active in self._active_faults if active.due_us <= now_us]:
            wait_ms = next(fault.steps, None)
            if wait_ms is None:
                self._active_faults.remove(fault)
            else:
                fault.due_us = now_us + 1000 * wait_ms

    def _count_fault(self, name: str | None) -> None:
        if name:
            self._outcome.faults[name] += 1

    def _add_noise(self) -> list[Noise]:
        """Add noise to every cable for the whole run, and return the noise sources."""
        one_in, noises = self._rng.choice(_NOISE_INTERVALS), []
        for port in self._table.ports if one_in else ():
            for line in [line for cable in port.cables for line in (cable.up, cable.down)]:
                line.noise = Noise(one_in, SeededRandom(self._rng.randrange(30_000)))
                noises.append(line.noise)
        return noises
