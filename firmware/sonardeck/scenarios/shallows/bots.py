"""India: race round the ports."""

from ...crew.course import RACE_STEP_VALUE, GoalTactics
from ...crew.hooks import BaseClues
from ...rules.cells import around, make_cell_set
from . import PORT, SHALLOWS
from .rules import get_visited_ports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...crew.guess import Guess
    from ...crew.helm import Helm
    from ...crew.hooks import Thought
    from ...crew.tracker import Tracker
    from ...rules.events import Event


class Clues(BaseClues):
    has_calls = True
    kinds = ("port",)

    def __init__(self, tracker: "Tracker", scenario: "Any") -> None:
        super().__init__(tracker, scenario)
        tracker.silence_water &= ~self.chart.get_area(SHALLOWS)
        self._ports = self.chart.get_area(PORT)  # where the boat has yet to call
        self._reached = 0  # where its last move may have ended

    def learn(self, event: "Event", own: bool) -> None:
        if self.tracker.is_on_paper:
            if own and event.kind == "port":
                self.narrow(around(1 << event.args[0]))
            return
        if event.kind == "heading":
            self._reached = self.tracker.routes.cells
        elif own and event.kind == "port":
            (port,) = event.args
            self._reached &= around(1 << port)
            self._ports &= ~(1 << port)
        else:
            return
        self.assume_outside(self._reached, around(self._ports))


class Tactics(GoalTactics):
    def choose_action(self, helm: "Helm", enemy: "Guess", may_search: bool) -> "Thought":
        called = make_cell_set(get_visited_ports(self.view, self.view.team))
        return self.set_goals(helm, around(self.chart.get_area(PORT) & ~called), RACE_STEP_VALUE)
