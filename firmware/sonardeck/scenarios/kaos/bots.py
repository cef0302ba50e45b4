"""KAOS mines are laid where their lines cross most sea, and fired when the enemy is on one."""

from ...crew.hooks import BaseClues, BaseTactics, percent
from ...rules.cells import around, count_cells, has_bit, make_cell_set, members
from ...rules.sheets import SCENARIO
from .rules import get_blast_lines, get_laid_mines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...crew.guess import Guess
    from ...crew.helm import Helm
    from ...crew.hooks import Thought
    from ...rules.events import Event

_MIN_HIT_PERCENT = 50
_MAX_MINES = 3


class Clues(BaseClues):
    has_calls = True
    kinds = ("kaos",)

    def learn(self, event: "Event", own: bool) -> "Iterator[None]":
        tracker, setup = self.tracker, self.tracker.setup
        if own and event.kind == "kaos":
            tracker.mines.record_drop(tracker.routes.cells)
        elif event.kind == "scenario" and setup.outfits[event.team].system is self.scenario:
            (cell,) = event.blast_cells
            # One that another blast has set off is already off the map.
            if own and any(has_bit(mine_cells, cell) for mine_cells in tracker.mines.cell_sets):
                yield from tracker.apply_detonation(cell)
            tracker.mines.clear_cells(get_blast_lines(setup, cell))


class Tactics(BaseTactics):
    def strike(self, enemy: "Guess") -> "Thought":
        view = self.view
        if not self.captain.can_use("trigger", SCENARIO):
            return
        for cell in get_laid_mines(view):
            yield None
            reached = self._get_blast_cells(cell)
            if percent(enemy, reached) >= _MIN_HIT_PERCENT and not has_bit(reached, view.boat.at):
                yield self.order("trigger", cell)

    def wish(self, priority: int, enemy: "Guess", own: "Guess") -> int:
        should_charge = len(get_laid_mines(self.view)) < _MAX_MINES and self.can_spare_box(
            priority, enemy
        )
        return SCENARIO if should_charge else priority

    def choose_action(self, helm: "Helm", enemy: "Guess", may_search: bool) -> "Thought":
        view = self.view
        if len(get_laid_mines(view)) < _MAX_MINES and self.is_ready:
            best, best_score = None, 0
            for cell in members(self.scenario.targets(view, "kaos")):
                yield None
                reached = self._get_blast_cells(cell)
                score = count_cells(reached) + percent(enemy, reached)
                if score > best_score and not has_bit(reached, view.boat.at):
                    best, best_score = self.order("kaos", cell), score
            yield best

    def _get_blast_cells(self, cell: int) -> int:
        """Return the cells that a mine at `cell` would hit, including our chained mines' blasts."""
        view, lines, triggered = self.view, 1 << cell, 0
        mines = make_cell_set(get_laid_mines(view)) | lines
        while lines & mines != triggered:
            for mine in members(lines & mines & ~triggered):
                triggered |= 1 << mine
                lines |= get_blast_lines(view.setup, mine)
        return lines | around(lines & make_cell_set(view.boat.mines))
