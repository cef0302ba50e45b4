"""Finds the tracker's and the Captain's hardest cases on CPython, and has the emulator run them."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from sonardeck.crew.captain import CaptainBot
from sonardeck.crew.expert.captain import ExpertCaptain
from sonardeck.crew.tracker import Tracker
from sonardeck.rules import BLUE
from sonardeck.rules.events import Event
from sonardeck.seeded_random import SeededRandom
from sonardeck_sim.flashing import bundle
from sonardeck_sim.matches.duel import Duel
from tools.benchmarks.bots.probe import create_hard_captain
from tools.benchmarks.bots.tracking import ALPHA, generate_silent_voyages
from tools.emulator import flashing

VOYAGE_COUNT = 200
GAME_COUNT = 20


@dataclass(frozen=True)
class Measurements:
    announcements_us: list[list[int]]  # the slices of each
    tracker_bytes: int
    expert_bytes: int
    weighings_us: list[list[int]]  # the same for a tracker that an expert uses
    decisions_us: dict[str, list[int]]  # by level
    garbage_per_slice: float  # in whichever of those decisions allocates more


def measure_on_emulator(uf2: Path) -> Measurements:
    voyage = [(event.kind, *event.args) for event in _find_hardest_voyage()]
    positions = (
        _find_hardest_position("hard", create_hard_captain),
        _find_hardest_position("expert", ExpertCaptain),
    )
    files = bundle.build_bundle()
    files["/probe.mpy"] = bundle.compile_module(
        Path(__file__).with_name("probe.py").read_text(), "probe"
    )
    script = f"import probe; probe.measure({voyage}, *{positions})"
    files[bundle.MAIN_PATH] = bundle.INSTALL + script.encode()
    results = flashing.run_probe(uf2, files).value
    decisions = {level: results[level] for level in ("hard", "expert")}
    return Measurements(
        results["announcements"],
        results["bytes"],
        results["expert_bytes"],
        results["weighings"],
        {level: slices_us for level, (slices_us, _) in decisions.items()},
        max(mean(garbage) for _, garbage in decisions.values()),
    )


def _find_hardest_voyage() -> list[Event]:
    """Return a voyage's events, up to the announcement that takes the most slices."""
    hardest, max_slices = [], 0
    for events in generate_silent_voyages(VOYAGE_COUNT, moves=60, silences=10):
        tracker = Tracker(ALPHA, BLUE)
        for event_count, event in enumerate(events, 1):
            tracker.hear(event)
            slices = 0
            while tracker.is_busy:
                tracker.run_slice()
                slices += 1
            if slices > max_slices:
                hardest, max_slices = events[:event_count], slices
    return hardest


def _find_hardest_position(
    level: str, captain_factory: Callable[..., CaptainBot]
) -> tuple[list[str], int]:
    """The orders that lead to the decision of most slices, and the team that must make it."""
    hardest, max_slices = (list[str](), BLUE), 0
    for seed in range(GAME_COUNT):
        duel, orders = Duel(ALPHA, (level, "hard"), seed), []
        for order, _ in duel.iter_orders():
            orders.append(str(order))
            view = duel.game.view(order.team)
            if order.verb == "mark" and not view.boat.has_pending_marks and view.public.under_way:
                enemy, mirror = copy(duel.trackers[1 - order.team]), duel.trackers[order.team]
                enemy.clues = []  # so that an expert made here adds nothing to the game's tracker
                task = captain_factory(view, enemy, mirror, SeededRandom(0)).choose_action(
                    enemy.cells, True
                )
                slices = next(index for index, result in enumerate(task) if result)
                if slices > max_slices:
                    hardest, max_slices = (orders[:], order.team), slices
    return hardest
