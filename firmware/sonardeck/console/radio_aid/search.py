"""Works out where the enemy may be from a log of calls, a slice at a time."""

from ...crew.call_forms import list_call_forms
from ...crew.heard import HeardTracker
from ...rules.events import Event
from .call_log import RESTART, THEM, CallLog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


class Search:
    """It follows the calls that are added to the log. After any other change, make a new one."""

    def __init__(self, log: CallLog) -> None:
        self._log = log
        self._offset = 0  # of the next call
        self._task: Iterator[None] | None = None
        self._has_dropped_mines = False
        forms, scenarios = list_call_forms(log.setup), log.setup.scenarios
        self._drop_kinds = ["mine"] + [form.kind for form in forms if form.drops_mine]
        jumps = [kind for scenario in scenarios for kind in scenario.jump_events]
        self._jump_kinds = ["silence", "surface"] + jumps
        self._begin(False)

    @property
    def busy(self) -> bool:
        return self._offset < len(self._log.packed)

    @property
    def known_headings(self) -> list[int]:
        """The latest headings, if they give the boat's route."""
        return [] if self._tracker.has_unheard_steps else self.leg_headings

    def run_slice(self) -> None:
        """Do one slice of what is left."""
        self._task = self._task or self._process_call(self._log.get_call(self._offset))
        for _ in self._task:
            return
        self._task, self._offset = None, self._log.get_next_offset(self._offset)

    def _begin(self, is_mid_game: bool) -> None:
        self._tracker = HeardTracker(self._log.setup, THEM, is_mid_game, self._has_dropped_mines)
        # These four stay as they last fitted.
        self.cells, self.mines, self.risen_islands = self._tracker.cells, self._tracker.mines, 0
        self.leg_headings: list[int] = []  # the headings since the last move that had none
        self.misfit_offset: int | None = None  # the offset of the first call that nothing fits

    def _process_call(self, call: Event) -> "Iterator[None]":
        tracker = self._tracker
        if call.kind in self._drop_kinds:
            self._has_dropped_mines = True
        if call.kind == RESTART:
            self._begin(True)
        elif self.misfit_offset is None:
            yield from tracker.process_call(call)
            if not tracker.cells:
                self.misfit_offset = self._offset
                return
            self.cells, self.mines = tracker.cells, tracker.mines
            has_evaded = tracker.risen_islands != self.risen_islands and call.args[THEM] != 0
            self.risen_islands = tracker.risen_islands
            if call.kind == "heading":
                self.leg_headings.append(call.args[0])
            elif has_evaded or call.kind in self._jump_kinds:
                self.leg_headings = []
