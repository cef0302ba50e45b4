"""Feeds events to a tracker."""

from sonardeck.crew.tracker import Tracker
from sonardeck.rules import BLUE, YELLOW, Setup
from sonardeck.rules.cells import members
from sonardeck.rules.events import Event
from tests.support.scenes import OPEN_SEA, format_cells, parse_cell


class TrackerHarness:
    """Tracks blue from calls such as "N N silence E"."""

    def __init__(self, chart=OPEN_SEA, **setup):
        self.tracker = Tracker(Setup(chart, **setup), BLUE)

    def hear(self, kind, *args, team=BLUE):
        self.tracker.hear(Event(team, kind, *args))
        self.tracker.run_all()
        return self

    def hear_calls(self, calls):
        for word in calls.split():
            self.hear(*(("heading", "NESW".index(word)) if len(word) == 1 else (word,)))
        return self

    def hear_direct_hit(self, name):
        return self.hear("torpedo", 2, 0, parse_cell(name), team=YELLOW)

    @property
    def cells(self):
        return set(format_cells(members(self.tracker.cells)))

    @property
    def mines(self):
        list(self.tracker.mines.propagate_back(self.tracker.cells))
        return [
            set(format_cells(members(mine_cells))) for mine_cells in self.tracker.mines.cell_sets
        ]
