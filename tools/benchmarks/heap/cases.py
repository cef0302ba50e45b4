"""The games whose heap is measured. Worker processes cannot import them from `__main__`."""

from pathlib import Path
from typing import NamedTuple

from tools.benchmarks.measuring import heap, playback_runs
from tools.benchmarks.measuring.lobby import (
    BASE_GAME,
    EVERY_MISSION,
    LARGE_MISSION,
    Choices,
    encode_options,
)
from tools.benchmarks.measuring.solo import SoloRecorder


class Case(NamedTuple):
    role: str
    games: list[Choices]  # played in a row
    target_kb: int


CASES = {
    "lone-missions": Case("lone", list(EVERY_MISSION.values()), 45),
    "lone-base": Case("lone", [BASE_GAME], 50),
    "hub-missions": Case("hub", list(EVERY_MISSION.values()), 50),
}


def measure_free_heap(uf2: Path | None, case: Case) -> str:
    """With an image, the emulator first measures how the two heaps compare."""
    if uf2:
        opening = SoloRecorder(
            case.role, encode_options(EVERY_MISSION[LARGE_MISSION])
        ).record_opening(order_count=4)
        ratio = heap.measure_heap_ratio(playback_runs.run_on_emulator(uf2, case.role, [opening]))
        heap.UNIX_HEAP_RATIOS[case.role] = ratio
    required_bytes = heap.find_min_heap_bytes(SoloRecorder(case.role).record_games(case.games))
    free_kb = (heap.PICO_HEAP_BYTES - required_bytes) / heap.KB
    verdict = "met" if free_kb >= case.target_kb else "MISSED"
    scale = f"at a ratio of {heap.UNIX_HEAP_RATIOS[case.role]:.2f}"
    return f"{free_kb:.0f} KB free, {scale}; target {case.target_kb} KB, {verdict}"
