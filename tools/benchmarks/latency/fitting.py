"""Plays short recordings on the emulator, and fits a Pico's time to the metered work."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import mean, median

import numpy

from tools.benchmarks.latency.costs import OLED_LINE_US, BoardCosts, Costs
from tools.benchmarks.measuring import heap, input_recording, lobby, playback_runs
from tools.benchmarks.measuring.meter import Work
from tools.benchmarks.measuring.playback_runs import Run
from tools.benchmarks.measuring.solo import ROLES, SoloRecorder

TICK_COUNT = 150  # of the hub's and the consoles' recordings
LONE_ORDERS = 4
LONG_STEP_US = 5000  # such steps make up most of an order's time
LOOP_US = 45  # main.py's own share of each step

Runs = dict[str, Run]  # by role


def run_emulator(uf2: Path) -> Runs:
    hub, captain, _, engineer, _ = input_recording.record_table(TICK_COUNT)
    options = lobby.encode_options(lobby.EVERY_MISSION[lobby.LARGE_MISSION])
    lone = SoloRecorder("lone", options, metered=True).record_opening(LONE_ORDERS)
    recordings = {"hub": [hub], "console": [captain, engineer], "lone": [lone]}
    return {
        role: playback_runs.run_on_emulator(uf2, role, role_recordings)
        for role, role_recordings in recordings.items()
    }


def fit_costs(runs: Runs) -> Costs:
    """Fit by least squares over the hub's and consoles' steps, except those that wrote to flash."""
    steps = [
        sample
        for role in ("hub", "console")
        for sample in runs[role].iter_game_steps()
        if not sample[0].saved
    ]
    work = numpy.array([step.work for step, _ in steps], float)
    durations_us = numpy.array([result.step_us for _, result in steps], float)
    weights = durations_us**-0.5  # or the few long steps would dominate the fit
    rates, kinds = numpy.zeros(work.shape[1]), list(range(work.shape[1]))
    while True:
        rates[kinds] = numpy.linalg.lstsq(
            work[:, kinds] * weights[:, None], durations_us * weights
        )[0]
        if rates.min() >= 0:
            break
        kinds.remove(int(rates.argmin()))  # no work saves time, so the others must explain it
        rates[:] = 0
    error = float(abs(work @ rates - durations_us).sum() / durations_us.sum())

    work_us = {kind: round(float(rate), 3) for kind, rate in zip(Work._fields, rates)}
    del work_us["device_calls"]  # those were the playback's fakes, and not the real drivers
    save_samples = [sample for sample in runs["hub"].iter_game_steps() if sample[0].saved]
    saves = [result.step_us - float(rates @ step.work) for step, result in save_samples]
    measurements = runs["hub"].measurements | runs["console"].measurements
    calls_us: dict[str, float] = {
        name: measurements[name] for name in ("keys", "read", "write", "select")
    }
    calls_us |= {
        "show": measurements["show"],
        "show_page": max(0, measurements["show_page"] - OLED_LINE_US),
    }
    calls_us |= {"loop": LOOP_US, "save": round(median(saves))}
    boards = {role: _compute_board_costs(run, list(rates)) for role, run in runs.items()}
    # A lone console measures and collects its heap in periodic tasks. The model adds those itself.
    calls_us["weigh"] = runs["lone"].measurements["weigh"]
    hub, console = boards["hub"], boards["console"]
    garbage_bytes = hub.garbage_bytes + console.garbage_bytes
    boards["lone"] = replace(
        boards["lone"], periodic_tasks_us=console.periodic_tasks_us, garbage_bytes=garbage_bytes
    )
    return Costs(round(error, 3), work_us, calls_us, boards)


def _compute_board_costs(run: Run, rates: list[float]) -> BoardCosts:
    long_steps = [
        sample
        for sample in run.iter_game_steps()
        if sample[1].step_us > LONG_STEP_US and not sample[0].saved
    ]
    fitted_us = sum(float(numpy.dot(rates, step.work)) for step, _ in long_steps)
    garbage = changes = 0
    checkpoints = []
    for recording, results in zip(run.recordings, run.results):
        measured = [result for result in results[recording.under_way_index - 1 :] if result.free]
        garbage += sum(
            later.used_before - earlier.used_after for earlier, later in pairwise(measured)
        )
        changes += sum(step.changes for step in recording.steps[recording.under_way_index :])
        checkpoints += measured
    return BoardCosts(
        work_factor=round(sum(result.step_us for _, result in long_steps) / fitted_us, 2),
        periodic_tasks_us=run.measurements["periodic_tasks"],
        usb_us=run.measurements["usb"],
        collection_us=round(mean(result.pause_us for result in checkpoints)),
        garbage_bytes=round(garbage / changes),
        free_bytes=min(result.free for result in checkpoints),
    )


def print_measurements(runs: Runs) -> None:
    """What the emulator has shown besides the costs."""
    for role, run in runs.items():
        measurements = run.measurements
        print(
            f"{role}: a heap of {measurements['heap']} bytes, {measurements['stack']} bytes "
            "of stack used, "
            f"{measurements['idle garbage']} bytes allocated while idle, loaded in "
            f"{measurements['load ms']} ms"
        )
    for role in ROLES:
        print(
            f"{role}: the unix port uses {heap.measure_heap_ratio(runs[role]):.2f} times the heap"
        )
