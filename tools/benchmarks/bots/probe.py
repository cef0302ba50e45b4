"""Runs on the emulated Pico: times the tracker and the Captain, slice by slice."""

import gc
import json
import time

from sonardeck.crew.captain import CaptainBot
from sonardeck.crew.levels import Level
from sonardeck.crew.tracker import Tracker
from sonardeck.loading import load
from sonardeck.rules import Game, Setup
from sonardeck.rules.events import Event
from sonardeck.seeded_random import SeededRandom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sonardeck.rules import View


def create_hard_captain(
    view: "View", enemy: Tracker, mirror: Tracker, rng: SeededRandom
) -> CaptainBot:
    return CaptainBot(view, Level(), enemy, mirror, rng)


def time_call(slices_us: list[int], function: "Any", argument: object) -> "Any":
    start = time.ticks_us()
    result = function(argument)
    slices_us.append(time.ticks_diff(time.ticks_us(), start))
    return result


def time_announcements(tracker: Tracker, events: list[Event]) -> list[list[int]]:
    times = []
    for event in events:
        slices_us: list[int] = []
        time_call(slices_us, tracker.hear, event)
        while tracker.is_busy:
            time_call(slices_us, Tracker.run_slice, tracker)
        times.append(slices_us)
    return times


def measure_peak_bytes(setup: Setup, events: list[Event]) -> int:
    """Sample the heap throughout the last announcement, a silence, when its use peaks."""
    gc.collect()
    before, peak = gc.mem_alloc(), 0
    tracker = Tracker(setup, 0)
    for event in events:
        tracker.hear(event)
        while tracker.is_busy:
            tracker.run_slice()
            if event is events[-1]:
                gc.collect()
                peak = max(peak, gc.mem_alloc() - before)
    return peak


def measure_expert(setup: Setup) -> tuple[int, list[list[int]]]:
    """The heap that an expert adds, and its slices for the announcements that move most cells."""
    view, trackers = Game(setup).view(1), [Tracker(setup, target) for target in range(2)]
    gc.collect()
    before = gc.mem_alloc()
    captain = load("crew.expert.captain").ExpertCaptain(view, *trackers, SeededRandom(0))
    gc.collect()
    added = gc.mem_alloc() - before
    events = [Event(0, "heading", 1), Event(0, "silence"), Event(0, "answer", 0, 7, 2, 0)]
    return added, time_announcements(captain.tracker, events)


def time_decision(
    captain_factory: "Any", setup: Setup, orders: list[str], team: int
) -> tuple[list[int], list[int]]:
    """Return the time of each slice, and the garbage of each that had no collection."""
    game, trackers = Game(setup), [Tracker(setup, target) for target in range(2)]
    for order in orders:
        for event in game.play(order):
            for tracker in trackers:
                tracker.hear(event)
                tracker.run_all()
    enemy = trackers[1 - team]
    captain = captain_factory(game.view(team), enemy, trackers[team], SeededRandom(0))
    task = captain.choose_action(enemy.cells, True)
    slices_us: list[int] = []
    garbage, decided = [], False
    gc.collect()
    while not decided:
        before = gc.mem_alloc()
        decided = time_call(slices_us, next, task) is not None
        garbage.append(gc.mem_alloc() - before)
    return slices_us, [size for size in garbage if size >= 0]


def measure(voyage: "list[Any]", hard_position: "Any", expert_position: "Any") -> None:
    """Each position is a list of orders, and the team that must decide."""
    setup, events = Setup(), [Event(0, *fields) for fields in voyage]
    results: dict[str, object] = {"announcements": time_announcements(Tracker(setup, 0), events)}
    results["bytes"] = measure_peak_bytes(setup, events)
    results["expert_bytes"], results["weighings"] = measure_expert(setup)
    results["hard"] = time_decision(create_hard_captain, setup, *hard_position)
    results["expert"] = time_decision(
        load("crew.expert.captain").ExpertCaptain, setup, *expert_position
    )
    print(json.dumps(results), "done")
