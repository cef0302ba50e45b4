"""The routes that fit a boat's headings and silences, kept within a fixed budget.

Routes of one shape are one track, and a single shift moves them all. A silence multiplies the
shapes by up to 17, so it is expanded lazily: 17 branches share the tracks from before it. Only
the next silence expands them, and merges the tracks that are equal near the boat, since
that is where a route blocks a move. A merged track keeps the wake that its routes have in
common, so merging may add a false candidate but never removes a true one.

A wake is a route's shape: an integer with the bit HEAD + boat - cell for each of its cells. It
slides as the boat does, and `shift_cells(wake, cell - HEAD)` is every position of the boat that
puts the cell on its route.
"""

from ..rules.cells import STEPS, add_neighbours

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    # These are tuples because an object costs a Pico far more memory.
    # The boat's cells and its wake, as they stood when the last silence began.
    Track = tuple[int, int]
    # One possible outcome of that silence: its offset, the cells where it may have ended,
    # the wake that all of its routes share there, all that any of their wakes may hold, and the
    # tracks that they come from.
    Branch = tuple[int, int, int, int, list[Track]]

MAX_TRACKS = 34
_NEAR_STEPS = 8  # tracks that differ only further from the boat are merged in any case
_TRACKS_PER_SLICE = 8
HEAD = 240
HEAD_BIT = 1 << HEAD

# Indexed by steps: the mask of the part of a wake within that distance of the boat.
NEAR_MASKS = [HEAD_BIT]
while len(NEAR_MASKS) <= _NEAR_STEPS:
    NEAR_MASKS.append(add_neighbours(NEAR_MASKS[-1]))


def shift_cells(cells: int, offset: int) -> int:
    """Shift `cells` by `offset`. The hottest loops inline this, to save the call."""
    return cells << offset if offset > 0 else cells >> -offset


class Routes:
    def __init__(self, sea: int) -> None:
        self._sea = sea
        self.reset(sea)

    def reset(self, cells: int) -> None:
        """Restart with the boat in `cells` and an empty route."""
        self.cells = cells  # callers may remove cells from this set at any time
        self._begin_leg([(0, cells, HEAD_BIT, HEAD_BIT, [(cells, HEAD_BIT)])], 0)

    def _begin_leg(self, branches: "list[Branch]", old_wakes: int) -> None:
        self._branches = branches
        # Until the next silence, cells and wakes are kept as they were at the end of this one.
        self._offset = 0
        self._leg = HEAD_BIT  # the wake since, which all routes share
        self._old_wakes = old_wakes  # all older wakes together: most steps meet none of them

    def apply_step(self, step: int) -> bool:
        """Move by `step`. Return False if that may have crossed a route: call `prune` then."""
        cells = self.cells = (self.cells << step if step > 0 else self.cells >> -step) & self._sea
        if not cells:
            return False
        offset = self._offset = self._offset + step
        cell_bit = 1 << HEAD - offset
        if self._leg & cell_bit:
            self.cells = 0
            return False
        self._leg |= cell_bit
        return not self._old_wakes & cell_bit

    def prune(self) -> "Iterator[None]":
        """Drop the routes that the last step crossed."""
        cell_bit = 1 << HEAD - self._offset
        branches, cells, old_wakes = [], 0, 0
        alive = shift_cells(self.cells, -self._offset)
        for branch in self._branches:
            offset, ends, shared, wakes, tracks = branch
            if not ends & alive:
                continue
            if wakes & cell_bit:
                if shared & cell_bit:
                    continue
                ends, tracks = _filter_tracks(shift_cells(cell_bit, -offset), offset, ends, tracks)
                branch = offset, ends, shared, wakes, tracks
                yield
                if not ends:
                    continue
            branches.append(branch)
            cells |= ends
            old_wakes |= wakes
        self._branches, self._old_wakes = branches, old_wakes
        self.cells &= shift_cells(cells, self._offset)

    def allow_crossing(self) -> None:
        """Allow the next step to cross the route."""
        self.reset(self.cells)

    @property
    def has_branches(self) -> bool:
        """Whether the last silence still has several possible outcomes."""
        return len(self._branches) > 1

    def filter_by_offsets(self, offsets: "Sequence[int]") -> None:
        """Keep the outcomes of the last silence whose offset is in `offsets`."""
        if self.has_branches:
            self._branches = [branch for branch in self._branches if branch[0] in offsets]
            cells = 0
            for _, ends, _, _, _ in self._branches:
                cells |= ends
            self.cells &= shift_cells(cells, self._offset)

    def exclude_route_cell(self, cell: int) -> "Iterator[None]":
        """Exclude the positions of the boat that put `cell` on its route."""
        allowed = 0
        for offset, ends, shared, _, tracks in self._branches:
            starts = 0
            for cells, wake in tracks:
                starts |= cells & ~shift_cells(wake, cell - HEAD)
            allowed |= (
                ends & shift_cells(starts, offset) & ~shift_cells(shared | self._leg, cell - HEAD)
            )
            yield
        self.cells &= shift_cells(allowed, self._offset)

    def apply_silence(self, sea: int, steps: int) -> "Iterator[None]":
        merged: dict[int, Track] = {}
        yield from self._expand_branches(merged)
        all_tracks, common, old_wakes, leg_offset = [], -1, 0, self._offset
        for ends, wake in merged.values():
            ends, wake = shift_cells(ends, leg_offset), shift_cells(wake, leg_offset)
            all_tracks.append((ends, wake))
            common &= wake
            old_wakes |= wake
        merged.clear()
        distances, cells = range(steps), self.cells
        stationary = (0, cells, common, old_wakes, all_tracks)
        branches = [stationary]
        for step in STEPS:
            yield
            offset, ends, shared, wakes, tracks = stationary
            for _ in distances:
                if step > 0:
                    ends, shared, wakes = ends << step & sea, shared << step, wakes << step
                else:
                    ends, shared, wakes = ends >> -step & sea, shared >> -step, wakes >> -step
                offset += step
                if ends and wakes & HEAD_BIT:
                    if shared & HEAD_BIT:
                        break
                    ends, tracks = _filter_tracks(1 << HEAD - offset, offset, ends, tracks)
                if not ends:
                    break
                shared |= HEAD_BIT
                wakes |= HEAD_BIT
                branches.append((offset, ends, shared, wakes, tracks))
                cells |= ends
                old_wakes |= wakes
        self.cells = cells
        self._begin_leg(branches, old_wakes)

    def _expand_branches(self, merged: "dict[int, Track]") -> "Iterator[None]":
        """Combine each track with each branch, and merge more coarsely while over the budget."""
        steps, track_count, back = _NEAR_STEPS, 0, -self._offset
        alive, near_mask = shift_cells(self.cells, back), shift_cells(NEAR_MASKS[steps], back)
        for offset, ends, shared, _, tracks in self._branches:
            ends &= alive
            if not ends:
                continue
            starts, shared = shift_cells(ends, -offset), shared | self._leg
            for cells, wake in tracks:
                cells &= starts
                if not cells:
                    continue
                if offset > 0:
                    _merge_track(merged, near_mask, cells << offset, wake << offset | shared)
                else:
                    _merge_track(merged, near_mask, cells >> -offset, wake >> -offset | shared)
                track_count += 1
                if track_count % _TRACKS_PER_SLICE == 0:
                    yield
                while len(merged) > MAX_TRACKS:
                    steps -= 1
                    near_mask, finer = shift_cells(NEAR_MASKS[steps], back), list(merged.values())
                    merged.clear()
                    while finer:
                        _merge_track(merged, near_mask, *finer.pop())
                        if len(finer) % _TRACKS_PER_SLICE == 0:
                            yield


def _filter_tracks(
    bit: int, offset: int, ends: int, tracks: "list[Track]"
) -> "tuple[int, list[Track]]":
    """Return a branch's `ends` and `tracks`, without the tracks whose wake has `bit`."""
    kept, starts = [], 0
    for track in tracks:
        cells, wake = track
        if not wake & bit:
            kept.append(track)
            starts |= cells
    return ends & (starts << offset if offset > 0 else starts >> -offset), kept


def _merge_track(tracks: "dict[int, Track]", near_mask: int, cells: int, wake: int) -> None:
    key = wake & near_mask
    existing = tracks.get(key)
    tracks[key] = (cells | existing[0], wake & existing[1]) if existing else (cells, wake)
