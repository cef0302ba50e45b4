"""Measures the tracker's precision and speed on CPython."""

from collections.abc import Iterable
from time import process_time

from sonardeck.crew.tracker import Tracker
from sonardeck.rules import BLUE, Setup
from sonardeck.rules.cells import count_cells
from sonardeck.rules.events import Event
from tools.benchmarks.bots.baseline_tracker import BaselineTracker
from tools.benchmarks.bots.exact_tracker import ExactTracker
from tools.benchmarks.bots.voyages import create_skulking_duel, generate_silent_voyage

ALPHA = Setup()
_REPEATS = 7


def generate_silent_voyages(voyage_count: int, moves: int, silences: int) -> list[list[Event]]:
    return [
        generate_silent_voyage(ALPHA.chart, seed, moves, silences) for seed in range(voyage_count)
    ]


def play_skulking_games(game_count: int) -> list[list[Event]]:
    duels = map(create_skulking_duel, range(game_count))
    return [[event for _, events in duel.iter_orders() for event in events] for duel in duels]


def compute_excess_ratio(event_lists: Iterable[list[Event]]) -> float:
    """Cells lit, over the exact tracker's, summed after each of blue's headings and silences."""
    tracked_count = exact_count = 0
    for events in event_lists:
        tracker, exact = Tracker(ALPHA, BLUE), ExactTracker(ALPHA, BLUE)
        for event in events:
            tracker.hear(event)
            tracker.run_all()
            exact.hear(event)
            if event.team == BLUE and event.kind in ("heading", "silence"):
                tracked_count += count_cells(tracker.cells)
                exact_count += count_cells(exact.cells)
    return tracked_count / exact_count


def time_announcements(voyages: list[list[Event]]) -> tuple[float, float]:
    """Return the mean time of the tracker and the baseline. Runs alternate, and the best counts."""
    runs = [
        (_time_tracker_us(Tracker, voyages), _time_tracker_us(BaselineTracker, voyages))
        for _ in range(_REPEATS)
    ]
    return min(tracker_us for tracker_us, _ in runs), min(baseline_us for _, baseline_us in runs)


def _time_tracker_us(
    tracker_class: type[Tracker | BaselineTracker], voyages: list[list[Event]]
) -> float:
    trackers = [tracker_class(ALPHA, BLUE) for _ in voyages]
    start = process_time()
    for tracker, events in zip(trackers, voyages, strict=True):
        for event in events:
            tracker.hear(event)
            if tracker.is_busy:
                tracker.run_all()
    return (process_time() - start) * 1e6 / sum(map(len, voyages))
