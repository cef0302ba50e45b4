"""Kilo: currents move a boat unannounced, unless its route, a mine or an escort is in the way.

So it matters where a route may lie as well as where it must, and the routes are kept as plain
tracks with both wakes. routes.py explains tracks and wakes.
"""

from ...crew.hooks import BaseClues, BaseTactics
from ...crew.routes import HEAD, HEAD_BIT, NEAR_MASKS, Routes, shift_cells
from ...rules.cells import STEPS
from . import CURRENTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ...crew.helm import Helm
    from ...crew.tracker import Tracker
    from ...rules.events import Event

    # The boat's cells, the wake that all of its routes share, and all of their wakes together.
    Track = tuple[int, int, int]

# Every heading merges these tracks, and not only a silence, so the budget is smaller than usual.
_MAX_TRACKS = 20
_NEAR_STEPS = 5
_TRACKS_PER_SLICE = 6
_DRIFT_GAIN = 12  # for a step on a current, which the enemy does not hear


class DriftingRoutes(Routes):
    def reset(self, cells: int) -> None:
        self.cells = cells
        self._tracks: list[Track] = [(cells, HEAD_BIT, HEAD_BIT)]

    def allow_crossing(self) -> None:
        self._tracks = [(cells, HEAD_BIT, union_wake) for cells, _, union_wake in self._tracks]

    @property
    def has_branches(self) -> bool:
        return False  # it keeps no branches

    def apply_step(self, step: int) -> bool:
        self._step = step
        return False

    def prune(self) -> "Iterator[None]":
        return self._replace_tracks(
            _step_track(track, self._step, self._sea) for track in self._list_live_tracks()
        )

    def exclude_route_cell(self, cell: int) -> "Iterator[None]":
        return self._replace_tracks(
            (cells & ~shift_cells(common_wake, cell - HEAD), common_wake, union_wake)
            for cells, common_wake, union_wake in self._list_live_tracks()
        )

    def apply_silence(self, sea: int, steps: int) -> "Iterator[None]":
        return self._replace_tracks(self._iter_silence_tracks(sea, steps))

    def apply_drift(self, currents: list[int], obstacles: int) -> "Iterator[None]":
        """Apply `currents`, indexed by heading. `obstacles` is the cells that may be closed."""
        return self._replace_tracks(self._iter_drifted_tracks(currents, obstacles))

    def _list_live_tracks(self) -> "list[Track]":
        return [
            (cells & self.cells, common_wake, union_wake)
            for cells, common_wake, union_wake in self._tracks
        ]

    def _iter_silence_tracks(self, sea: int, steps: int) -> "Iterator[Track]":
        for start in self._list_live_tracks():
            yield start
            for step in STEPS:
                track = start
                for _ in range(steps):
                    track = _step_track(track, step, sea)
                    cells, _common_wake, _union_wake = track
                    if not cells:
                        break
                    yield track

    def _iter_drifted_tracks(self, currents: list[int], obstacles: int) -> "Iterator[Track]":
        for cells, common_wake, union_wake in self._list_live_tracks():
            staying = cells
            for step, current in zip(STEPS, currents):
                if cells & current:
                    yield _step_track((cells & current, common_wake, union_wake), step, self._sea)
                    if not shift_cells(union_wake, step) & HEAD_BIT:
                        staying &= ~(current & shift_cells(self._sea & ~obstacles, -step))
            yield staying, common_wake, union_wake

    def _replace_tracks(self, tracks: "Iterator[Track]") -> "Iterator[None]":
        """Merge `tracks` that are equal near the boat, more coarsely while over the budget."""
        merged: dict[int, Track] = {}
        steps, cells = _NEAR_STEPS, 0
        for index, track in enumerate(tracks):
            if index % _TRACKS_PER_SLICE == 0:
                yield
            track_cells, _common_wake, _union_wake = track
            cells |= track_cells
            _merge_track(merged, NEAR_MASKS[steps], track)
            while len(merged) > _MAX_TRACKS:
                steps, finer, merged = steps - 1, merged, {}
                for finer_track in sorted(finer.values()):
                    _merge_track(merged, NEAR_MASKS[steps], finer_track)
                yield
        # MicroPython's dicts have no order, and the order decides what is merged.
        self.cells, self._tracks = cells, sorted(merged.values())


def _step_track(track: "Track", step: int, sea: int) -> "Track":
    cells, common_wake, union_wake = track
    common_wake = shift_cells(common_wake, step)
    cells = 0 if common_wake & HEAD_BIT else shift_cells(cells, step) & sea
    return cells, common_wake | HEAD_BIT, shift_cells(union_wake, step) | HEAD_BIT


def _merge_track(tracks: "dict[int, Track]", near_mask: int, track: "Track") -> None:
    cells, common_wake, union_wake = track
    if cells:
        other_cells, other_common, other_union = tracks.get(union_wake & near_mask, track)
        tracks[union_wake & near_mask] = (
            cells | other_cells,
            common_wake & other_common,
            union_wake | other_union,
        )


class Clues(BaseClues):
    kinds = ("sunk",)

    def __init__(self, tracker: "Tracker", scenario: "Any") -> None:
        super().__init__(tracker, scenario)
        self._routes = tracker.routes = DriftingRoutes(self.chart.sea)
        tracker.has_unheard_steps = True
        self._currents = [self.chart.get_area(symbol) for symbol in CURRENTS]
        self._escort_count = 2 if "steer" in tracker.setup.verb_owners else 0

    def learn(self, event: "Event", own: bool) -> "Iterator[None]":
        mines, before = self.tracker.mines, self._routes.cells
        if own and event.kind == "sunk":
            self._escort_count -= 1
        elif event.kind == "heading" and before & sum(self._currents):
            yield from mines.propagate_back(before)
            obstacles = self.chart.sea if self._escort_count or self.tracker.is_mid_game else 0
            for mine_cells in mines.cell_sets:
                obstacles |= mine_cells
            yield from self._routes.apply_drift(self._currents, obstacles)
            mines.record_silence(before, 1)


class Tactics(BaseTactics):
    def get_destination(self, helm: "Helm", cell: int) -> int:
        heading = CURRENTS.find(self.chart.grid[cell])
        is_carried = heading >= 0 and helm.is_open(cell + STEPS[heading])
        return cell + STEPS[heading] if is_carried else cell

    def get_step_cost(self, previous: int, cell: int) -> int:
        return 0 if cell - previous in STEPS or cell == previous else -_DRIFT_GAIN
