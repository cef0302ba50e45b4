"""Prints an emulated Pico 2's heap, and how the unix port's use compares for ordinary files."""

from pathlib import Path

from tools.benchmarks.heap import on_emulator
from tools.benchmarks.measuring import heap, playback_runs
from tools.benchmarks.measuring.lobby import BASE_GAME, encode_options
from tools.benchmarks.measuring.solo import SoloRecorder


def print_heap_ratio(uf2: Path) -> None:
    opening = SoloRecorder("lone", encode_options(BASE_GAME)).record_opening(order_count=4)
    run = playback_runs.run_on_emulator(uf2, "lone", [opening], plain=True)
    used_bytes = max(result.used_after for result in run.results[0])
    print(f"a lone console uses {used_bytes} of {run.measurements['heap']} bytes")
    print(f"the unix port uses {heap.measure_heap_ratio(run, plain=True):.2f} times the heap")


if __name__ == "__main__":
    on_emulator.main(print_heap_ratio, __doc__)
