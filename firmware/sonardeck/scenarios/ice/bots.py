"""A boat that surfaces without damage is on an ice hole, and one that takes damage is not."""

from ...crew.hooks import BaseClues
from ...rules.events import Event
from . import ICE_HOLE


class Clues(BaseClues):
    watches_moves = False
    _was_damaged = False

    def learn(self, event: Event, own: bool) -> None:
        if event.kind == "hazard":
            self._was_damaged = True
        elif event.kind == "surface":
            self.narrow(self.chart.get_area(ICE_HOLE), inside=not self._was_damaged)
            self._was_damaged = False
