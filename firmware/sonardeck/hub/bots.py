"""Runs bots at a team's empty stations, and limits them to a human pace."""

from ..crew.captain import WEAPONS, CaptainBot
from ..crew.engineer import EngineerBot
from ..crew.levels import LEVELS, Expert
from ..crew.mate import choose_gauge
from ..crew.tracker import Tracker
from ..loading import load
from ..rules.cells import OFF_CHART
from ..rules.legality import get_moment_refusal, get_refusal
from ..rules.orders import Order
from ..rules.scenario import ASHORE
from ..rules.sheets import DRONE, SYSTEMS
from ..rules.state import View
from ..rules.verbs import get_verb
from ..seeded_random import SeededRandom
from ..table.options import BOTS
from ..table.seats import (
    ALL_STATIONS,
    RADIO,
    get_active_stations,
    get_allowed_stations,
    get_human_stations,
    list_stations,
    should_trace,
)
from ..table.snapshot import NO_REQUEST
from .crews import Crew

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from ..rules.events import Event

    BotFactory = Callable[[Crew, View, Tracker, Tracker, SeededRandom], "BotCrew"]

EXPERT_PACKAGE = "crew.expert"  # the package of that level's Captain

# A task is named by a verb of its station. "move" is any choice of the Captain's, and "resume" is
# to use the Stop! that the bot has called. "prepare" is for a scenario, between moves.
_DELAYS_MS = {
    "start": 1000,
    "answer": 1500,
    "charge": 350,
    "mark": 450,
    "secure": 5000,
    "dive": 500,
    "resume": 1200,
    "prepare": 300,
}
_CHOICE_MS = 1000  # for whatever a scenario asks
_SHORT_WAIT_MS = 700  # before a shot, from a system to the move, and between orders in turns
_ASHORE_DELAY_PERCENT = 35  # added to every real-time delay, for each station ashore
_MATE_WAIT_MS = 6000  # for a human First Mate to call a drone or a sonar


class BotCrew:
    def __init__(
        self, crew: Crew, view: View, enemy: Tracker, own_tracker: Tracker, rng: SeededRandom
    ) -> None:
        """The trackers follow the enemy's boat and the team's own. Others keep them up to date."""
        level = LEVELS[crew.options[BOTS]]
        self.level_name = level.name  # for the record
        self._crew = crew
        self._view = view
        self._enemy = enemy
        self._own_tracker = own_tracker
        self._rng = rng
        self.captain = CaptainBot(view, level, enemy, own_tracker, rng)
        self.task: str | None = None
        self._search: Iterator[Order | None] | None = None
        self._suspects = 0  # as they were when the search began
        self._aimed_order: Order | None = None  # what its Stop! was called for
        self._called_stop = False  # the present Stop! is the bot's
        self._move_postponed = False  # a system replaced the move that was due
        self._requested_system = NO_REQUEST
        self._move_due_ms = 0
        self.move_ms = level.move_ms
        self.due_ms = 0
        self._needs_expert = isinstance(level, Expert)
        self._load_expert()

    @property
    def has_task(self) -> bool:
        """Whether it will give an order once `due_ms` has come."""
        return self.task is not None and not self._must_wait()

    def hear(self, event: "Event") -> None:
        """Call for each event that the team hears, those of a replayed save included."""
        self.captain.hear(event)

    def replan(self, elapsed_ms: int) -> None:
        """Call after any change to the team's view or its seats."""
        view = self._view
        self._load_expert()
        self._sync_requested_system()
        if view.public.stopping_team != view.team:
            self._aimed_order, self._called_stop = None, False
        if self._must_wait():
            return  # `due_ms` stays, so the enemy's Stop! calls cannot delay a bot for ever
        task = self._find_next_task()
        if task != self.task:
            self._move_postponed |= self.task == "move" and task == "prepare"
            self.task, self._search = task, None
            if task == "move":
                self._plan_move(elapsed_ms)
            elif task:
                self.due_ms = elapsed_ms + self._scale_delay(_DELAYS_MS.get(task, _CHOICE_MS))

    def step(self, elapsed_ms: int, can_call_stop: bool) -> Order | None:
        """Run one slice of work. Return an order that is legal now, or None."""
        if (
            elapsed_ms < self.due_ms
            or not self.has_task
            or self._enemy.is_busy
            or self._own_tracker.is_busy
        ):
            return None
        if self._search is None:
            self._suspects = self._get_suspected_cells()
            self._search = self._search_order(self.task or "")
        for order in self._search:
            return self._finalize_order(order, can_call_stop) if order else None
        self._search = None
        if self.task == "move":  # the search found no target
            self.due_ms = self._move_due_ms
        else:  # or the tracker has since made the preparation unnecessary
            self.replan(elapsed_ms)
        return None

    def _load_expert(self) -> None:
        """Its code takes heap, so it is loaded only once the Captain's station is a bot's."""
        if self._needs_expert and not self._crew.is_overtime and self._is_bot_verb("move"):
            self._needs_expert = False
            captain_class = load(EXPERT_PACKAGE + ".captain").ExpertCaptain
            self.captain = captain_class(self._view, self._enemy, self._own_tracker, self._rng)

    def _search_order(self, task: str) -> "Iterator[Order | None]":
        view, captain = self._view, self.captain
        if task == "move" and self.due_ms < self._move_due_ms:
            yield from captain.find_shot(self._suspects)
        elif task == "move":
            yield from captain.choose_action(self._suspects, self._is_bot_verb("drone"))
        elif task == "start":
            yield captain.choose_start()
        elif task == "answer":
            yield from captain.answer_sonar()
        elif task == "charge":
            yield Order(
                view.team, task, choose_gauge(view, self._suspects, self._crew.requested_system)
            )
        elif task == "mark":
            boat, engineer = view.boat, EngineerBot(view, captain.level, self._requested_system)
            # A bot Captain's priority is only a preference, which its level's costs weigh.
            is_asked = self._requested_system != NO_REQUEST and not self._is_bot_verb("move")
            spared_system = self._requested_system if is_asked else None
            symbol = engineer.choose_symbol(boat.breakdowns, boat.symbol_choices, spared_system)
            yield Order(view.team, task, symbol)
        elif task == view.required_verb:
            yield from captain.choose_order(task, self._suspects)
        elif task == "prepare":
            yield self._find_preparation()
        elif task == "resume" and self._called_stop:
            yield self._aimed_order
            yield from captain.find_shot(self._suspects)  # some systems strike more than once
            yield Order(view.team, task)
        else:
            yield Order(view.team, task)

    def _finalize_order(self, order: Order, can_call_stop: bool) -> Order | None:
        view, task, self._search = self._view, self.task, None
        # The game continued during the search. A heading is still valid, but a target may be stale.
        is_aimed = order.verb in WEAPONS or order.verb in view.setup.verb_owners
        is_stale = task == "move" and is_aimed and self._suspects != self._get_suspected_cells()
        if is_stale or get_refusal(view, order):
            return None
        self.task = self._aimed_order = None
        if task == "move":
            needs_stop = is_aimed or order.verb in SYSTEMS
            self._move_postponed = needs_stop and order.verb != "silence"
            needs_stop = needs_stop and get_verb(order.verb).is_aimed
            if needs_stop and can_call_stop and not get_moment_refusal(view, "stop"):
                self._aimed_order, self._called_stop = order, True
                return Order(view.team, "stop")
        return order

    def _must_wait(self) -> bool:
        public = self._view.public
        awaited_team = (
            public.stopping_team if public.answering_team is None else public.answering_team
        )
        return awaited_team == 1 - self._view.team

    def _sync_requested_system(self) -> None:
        """The Engineer protects the requested system until it is used, even after its gauge is
        full.
        """
        crew = self._crew
        if self._view.public.under_way and not crew.is_overtime and self._is_bot_verb("move"):
            crew.requested_system = self.captain.priority
        if (
            crew.requested_system != NO_REQUEST
            or self._requested_system == NO_REQUEST
            or not self._view.is_full(self._requested_system)
        ):
            self._requested_system = crew.requested_system

    def _get_suspected_cells(self) -> int:
        """Return the tracker's cells. With a human Radio Operator, use only that player's pin."""
        crew = self._crew
        if not get_active_stations(get_human_stations(crew.seats), self._view) >> RADIO & 1:
            return self._enemy.cells
        return self._view.setup.chart.sea if crew.pin == OFF_CHART else 1 << crew.pin

    def _find_next_task(self) -> str | None:
        view = self._view
        if self._get_human_stations() == ALL_STATIONS and not view.boat.unsecured:
            return None
        for verb in (view.required_verb or "start", "charge", "mark", "secure", "dive"):
            if not get_moment_refusal(view, verb) and self._is_bot_verb(verb):
                return verb
        if view.public.stopping_team is None and self._find_preparation():
            return "prepare"
        if not self._is_bot_verb("move"):
            return None
        if view.public.stopping_team == view.team and not view.required_verb:
            # A human First Mate's Stop! is theirs to end.
            return "resume" if self._called_stop or self._is_bot_verb("resume") else None
        if view.public.moved:
            return None if get_moment_refusal(view, "end") else "move"
        return (
            None
            if get_moment_refusal(view, "surface") and get_moment_refusal(view, "move")
            else "move"
        )

    def _find_preparation(self) -> Order | None:
        for tactics in self.captain.tactics:
            stations = ALL_STATIONS & ~get_active_stations(self._get_human_stations(), self._view)
            order = tactics.choose_preparation(stations, self._get_suspected_cells())
            if order:
                return order
        return None

    def _scale_delay(self, wait_ms: int) -> int:
        view = self._view
        ashore_count = (
            len(list_stations(view.get_rule_value(ASHORE, 0))) if view.setup.real_time else 0
        )
        return wait_ms + wait_ms * ashore_count * _ASHORE_DELAY_PERCENT // 100

    def _get_human_stations(self) -> int:
        return 0 if self._crew.is_overtime else get_human_stations(self._crew.seats)

    def _is_bot_verb(self, verb: str) -> bool:
        crew, view = self._crew, self._view
        if verb == "secure":
            return not any(
                should_trace(get_active_stations(seat.stations, view), view) for seat in crew.seats
            )
        return not get_active_stations(self._get_human_stations(), view) & get_allowed_stations(
            verb, view, crew.detector
        )

    def _plan_move(self, elapsed_ms: int) -> None:
        """The Captain looks for a shot as soon as the crew is ready, and moves at its pace."""
        view = self._view
        wait_ms = self._scale_delay(self.move_ms) if view.setup.real_time else _SHORT_WAIT_MS
        wait_ms += self._rng.randrange(wait_ms // 4) - wait_ms // 8  # jitter, like a human's
        if self._move_postponed:
            wait_ms = max(self._move_due_ms - elapsed_ms, _SHORT_WAIT_MS)
        mate_may_call = not self._is_bot_verb("drone") and not view.is_broken(DRONE)
        if mate_may_call and not (
            get_moment_refusal(view, "drone") and get_moment_refusal(view, "sonar")
        ):
            wait_ms = max(wait_ms, _MATE_WAIT_MS)
        self._move_due_ms = elapsed_ms + wait_ms
        self.due_ms = elapsed_ms + min(wait_ms, _SHORT_WAIT_MS)
