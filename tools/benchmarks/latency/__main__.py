"""Models whole games on Picos, and prints how long keys and orders take, the worst case first."""

import argparse
import json
import sys
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

from sonardeck.rules.names import STATION_NAMES
from sonardeck_sim.errors import CommandError
from sonardeck_sim.flashing.bootsel import Image
from tools.benchmarks.latency import fitting, model
from tools.benchmarks.latency.costs import Costs
from tools.benchmarks.latency.model import TABLES, Game
from tools.benchmarks.latency.processor import TASK_INTERVAL_US
from tools.benchmarks.latency.stopwatch import KEY, ORDER, STOP, Timing, compute_percentile
from tools.benchmarks.measuring.lobby import EVERY_MISSION

BASE_GAME = "base"
# Each kind's heading, and the target for its p95 in milliseconds.
FIGURES = {
    ORDER: ("An order to the new picture on every panel", 45),
    KEY: ("A key to a light or sound on that console", 15),
    STOP: ("Stop! to the last buzzer", 25),
}

TimingsByGame = dict[Game, list[Timing]]
Groups = dict[str, list[float]]  # milliseconds, by what they have in common


def refit_costs(uf2: Path) -> None:
    print("Emulating, which takes about 3 minutes of processor time.", file=sys.stderr)
    runs = fitting.run_emulator(Image.load(uf2).path)
    with redirect_stdout(sys.stderr):
        fitting.print_measurements(runs)
    fitting.fit_costs(runs).save()


def group_timings(timings_by_game: TimingsByGame, kind: str) -> list[Groups]:
    """All timings of that kind: by station, by table, by mission, and together."""
    groupings: list[Groups] = [{}, {}, {}, {}]
    for game, timings in timings_by_game.items():
        for timing in timings:
            if timing.kind == kind:
                names = str(STATION_NAMES[timing.station]), game.table, game.mission, "all"
                for groups, name in zip(groupings, names):
                    groups.setdefault(name, []).append(timing.ms)
    return groupings


def format_report(kind: str, timings_by_game: TimingsByGame) -> Iterable[str]:
    heading, target_ms = FIGURES[kind]
    yield f"\n{heading}: target p95 {target_ms} ms"
    yield f"{'modelled':<20}" + "".join(f"{name:>10}" for name in ("timed", "median", "p95", "p99"))
    for groups in group_timings(timings_by_game, kind):
        for name in sorted(groups, key=lambda name: -compute_percentile(groups[name], 95)):
            figures = [compute_percentile(groups[name], rank) for rank in (50, 95, 99)]
            row = f"{name:<20}{len(groups[name]):>10}" + "".join(f"{ms:10.1f}" for ms in figures)
            yield row + ("" if figures[1] <= target_ms else "  MISSED")
        yield ""


def summarize_worst_stations(timings_by_game: TimingsByGame) -> dict[str, object]:
    """For each kind, the station with the highest p95. A kind that was never timed has None."""
    summary: dict[str, object] = {}
    for kind in FIGURES:
        by_station = group_timings(timings_by_game, kind)[0]
        p95_ms = {name: compute_percentile(times, 95) for name, times in by_station.items()}
        station = max(p95_ms, key=p95_ms.__getitem__, default=None)
        summary[f"{kind}_p95_ms"] = station and round(p95_ms[station], 1)
        summary[f"{kind}_station"] = station
        summary[f"{kind}_count"] = len(by_station[station]) if station else 0
    return summary


def main() -> None:
    missions = [BASE_GAME, *EVERY_MISSION]
    parser = argparse.ArgumentParser(prog="python -m tools.benchmarks.latency", description=__doc__)
    add = parser.add_argument
    add("uf2", type=Path, nargs="?", help="MicroPython for the Pico: first fit the costs afresh")
    add("--mission", choices=missions, nargs="+", default=missions, help="only these")
    add("--table", choices=TABLES, nargs="+", default=TABLES, help="only these")
    add("--effort", type=float, default=1, help="time so many times as many keys")
    add("--seed", type=int, default=1)
    add("--json", action="store_true", help="print only the worst station's figures, as JSON")
    arguments = parser.parse_args()
    if arguments.effort <= 0:
        parser.error("--effort must be above 0")
    if arguments.uf2:
        refit_costs(arguments.uf2)

    costs = Costs.load()
    games = [
        Game(table, mission, 100 * arguments.seed + missions.index(mission))
        for table in arguments.table
        for mission in arguments.mission
    ]
    with ProcessPoolExecutor() as pool:
        timings_by_game = dict(
            zip(games, pool.map(partial(model.run_model, costs, arguments.effort), games))
        )
    if arguments.json:
        print(json.dumps(summarize_worst_stations(timings_by_game)))
        return
    for kind in FIGURES:
        print(*format_report(kind, timings_by_game), sep="\n")
    usb_us = costs.boards["hub"].usb_us
    print(f"The fitted costs are off by {costs.fit_error:.0%} for an average step.")
    print(
        f"A hub's look at an idle USB port takes {usb_us:.0f} us in {TASK_INTERVAL_US // 1000} ms."
    )


if __name__ == "__main__":
    try:
        main()
    except CommandError as error:
        print(error, file=sys.stderr)
        sys.exit(error.status)
