"""The reference for the tracker: every route is kept, and each rule is applied to each route."""

from itertools import product
from typing import NamedTuple

from sonardeck.rules import Setup
from sonardeck.rules.cells import (
    apart,
    find_reachable,
    get_neighbour,
    has_bit,
    make_cell_set,
    members,
)
from sonardeck.rules.chart import SECTOR
from sonardeck.rules.events import BLASTS, Event
from sonardeck.scenarios.ice import ICE_HOLE


class Voyage(NamedTuple):
    at: int
    route: int
    mines: tuple[int, ...]  # for each one dropped, the cells where it may lie


class ExactTracker:
    def __init__(self, setup: Setup, target: int) -> None:
        self._setup = setup
        self._chart = setup.chart
        self._target = target
        self._broke_ice = False
        self.voyages = {Voyage(cell, 1 << cell, ()) for cell in members(setup.chart.sea)}

    @property
    def cells(self) -> int:
        return make_cell_set(list({voyage.at for voyage in self.voyages}))

    def hear(self, event: Event) -> None:
        is_target = event.team == self._target
        fitting = {
            cell for cell in members(self.cells) if self._is_consistent(cell, event, is_target)
        }
        self.voyages = {voyage for voyage in self.voyages if voyage.at in fitting}
        if is_target or event.kind == "torpedo":
            self.voyages = {
                successor
                for voyage in self.voyages
                for successor in self._list_successors(voyage, event)
            }
        self._broke_ice = is_target and event.kind == "hazard"

    def _is_consistent(self, position: int, event: Event, is_target: bool) -> bool:
        chart, kind, args = self._chart, event.kind, event.args
        if kind in BLASTS:
            if (
                is_target
                and kind == "torpedo"
                and not has_bit(
                    find_reachable(1 << position, 4, chart.sea) ^ 1 << position, args[2]
                )
            ):
                return False
            owners = (False, True) if kind == "chain" else (is_target and kind == "detonate",)
            damage_options = [
                {self._setup.compute_blast_damage(apart(cell, position), mine) for mine in owners}
                for cell in event.blast_cells
            ]
            return args[self._target] in map(sum, product(*damage_options))
        if kind == "drone" and not is_target:
            return (chart.get_fact(SECTOR, position) == args[0]) == args[1]
        if kind == "answer" and is_target:
            return (chart.get_fact(args[0], position) == args[1]) != (
                chart.get_fact(args[2], position) == args[3]
            )
        if kind == "surface" and is_target:
            under_ice = ICE_HOLE in chart.grid and chart.grid[position] != ICE_HOLE
            return chart.get_fact(SECTOR, position) == args[0] and under_ice == self._broke_ice
        return True

    def _list_successors(self, voyage: Voyage, event: Event) -> list[Voyage]:
        cell, route, mines = voyage
        if event.kind == "heading":
            return self._list_straight_run(voyage, event.args[0], 1)
        if event.kind == "silence":
            return [voyage] + [
                successor
                for heading in range(4)
                for successor in self._list_straight_run(voyage, heading, 4)
            ]
        if event.kind == "surface":
            return [Voyage(cell, 1 << cell, mines)]
        if event.kind == "mine":
            beside = [cell + offset & 255 for offset in (-17, -16, -15, -1, 1, 15, 16, 17)]
            return [Voyage(cell, route, (*mines, make_cell_set(beside) & self._chart.sea & ~route))]
        if event.kind == "detonate":
            return [
                Voyage(cell, route, mines[:index] + mines[index + 1 :])
                for index, spots in enumerate(mines)
                if has_bit(spots, event.args[2])
            ]
        if event.kind == "torpedo" and mines:
            cleared = make_cell_set(
                [cell for cell in range(256) if apart(cell, event.args[2]) <= 1]
            )
            return [Voyage(cell, route, tuple(spots & ~cleared for spots in mines))]
        return [voyage]

    def _list_straight_run(self, voyage: Voyage, heading: int, max_steps: int) -> list[Voyage]:
        """Return the voyage after each step along `heading`, until it is blocked or `max_steps`."""
        cell, route, mines = voyage
        run = []
        for _ in range(max_steps):
            cell = get_neighbour(cell, heading)
            if not has_bit(self._chart.sea & ~route, cell):
                break
            route |= 1 << cell
            mines = tuple(spots & ~(1 << cell) for spots in mines)
            run.append(Voyage(cell, route, mines))
        return run
