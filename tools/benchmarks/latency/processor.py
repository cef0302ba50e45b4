"""Models one Pico's clock, which the firmware's work, drivers and collections advance."""

from collections.abc import Callable
from operator import mul
from typing import Any

from sonardeck_sim.virtual.devices import Clock
from tools.benchmarks.latency.costs import BoardCosts, Costs
from tools.benchmarks.measuring.meter import Meter, Work

TASK_INTERVAL_US = 32_000  # as in main.py
METERED_IDLE_ITERATIONS = 5


class Processor:
    def __init__(
        self, clock: Clock, costs: Costs, board: BoardCosts, step: Callable[[], None]
    ) -> None:
        self.now_us = 0.0
        self.board = board
        self.garbage_bytes = 0.0
        self.is_running = False  # work is counted only within `run_iteration`
        self.run_periodic_tasks: Callable[[], None] = lambda: None
        self.has_work: Callable[[], bool] = lambda: True
        self._clock, self._costs, self._step = clock, costs, step
        self._rates_us = [costs.work_us.get(kind, 0) * board.work_factor for kind in Work._fields]
        self._meter = Meter()
        self._next_tasks_us = 0.0
        self._idle_iterations_us: list[float] = []

    def run_iteration(self) -> None:
        """Run main.py's loop once. Metering is slow, so only the first idle iterations are run."""
        self.is_running, start_us = True, self.now_us
        self._clock.true_us = round(start_us)
        is_idle = not self.has_work()
        if self.now_us >= self._next_tasks_us:
            self.advance_time(self.board.periodic_tasks_us)
            self.run_periodic_tasks()
            self._next_tasks_us = self.now_us + TASK_INTERVAL_US
        elif is_idle and len(self._idle_iterations_us) == METERED_IDLE_ITERATIONS:
            self.now_us += min(self._idle_iterations_us)
        else:
            self._meter.trace_call(self._step)
            self.advance_time(self._costs.calls_us["loop"])
            if is_idle and not self.has_work():
                self._idle_iterations_us.append(self.now_us - start_us)
        self.is_running = False

    def advance_time(self, processor_us: float, waiting_us: float = 0) -> None:
        """Add the cost of the work metered so far, and then `processor_us` and `waiting_us`.

        Outside `run_iteration` the clock stays as it is, and the board is merely busy for so long.
        """
        if self.is_running:
            processor_us += sum(map(mul, self._rates_us, self._meter.take_counts()))
            self.now_us += processor_us + waiting_us
            self._clock.true_us = round(self.now_us)
        elif processor_us or waiting_us:
            self.now_us = max(self.now_us, self._clock.true_us + processor_us + waiting_us)

    def add_pre_call_hook(self, device: Any, name: str, hook: Callable[[], None]) -> None:
        """Call `hook` before each call of the method `name` of `device`."""
        original = getattr(device, name)

        def call_with_hook(*arguments: Any) -> Any:
            hook()
            return original(*arguments)

        setattr(device, name, call_with_hook)

    def add_call_cost(self, device: Any, name: str, cost_us: float) -> None:
        self.add_pre_call_hook(device, name, lambda: self.advance_time(cost_us))

    def add_garbage(self, size: float | None = None) -> None:
        """A full heap is collected at once, however busy the board is."""
        self.garbage_bytes += self.board.garbage_bytes if size is None else size
        if self.garbage_bytes >= self.board.free_bytes:
            self.collect_garbage()

    def collect_garbage(self) -> None:
        self.garbage_bytes = 0
        self.advance_time(self.board.collection_us)
