"""Measures the tracker and the bots, and prints each figure by its target."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import median

from sonardeck.rules import Setup
from sonardeck.rules.charts import MISSIONS
from sonardeck.rules.setup import PACES
from sonardeck.scenarios.boats import CLASSES
from sonardeck_sim.errors import DONE, FAILED, CommandError
from sonardeck_sim.flashing.bootsel import Image
from sonardeck_sim.matches import series
from sonardeck_sim.matches.duel import Duel
from tools.benchmarks.bots import balance, strength, styles, tracking
from tools.benchmarks.bots.voyages import (
    create_mixed_duel,
    create_mixed_mission,
    find_tracker_fault,
)

SEED = 77  # of the ladder and of Operation Dragon's balance. No tuning has used it
GAME_COUNT = 400
LONG_SERIES_GAMES = 1_000
SHORT_SERIES_GAMES = 100
ON_ALPHA = tuple(("alpha", pace) for pace in PACES)
FIRST_GAME = ("alpha-10", "turns")
VOYAGE_COUNT = 200
SOUNDNESS_GAMES = 10_000
MISSION_GAMES = 100
MIXED_MISSIONS = 3_000
LADDER = (
    ("normal", "random", 98),
    ("easy", "cadet", 60),
    ("normal", "easy", 70),
    ("hard", "normal", 65),
)

Row = tuple[str, str, str, bool]  # the figure, its value, its target and whether that is met


def measure_soundness() -> Iterator[Row]:
    yield _count_faults(
        f"{SOUNDNESS_GAMES:,} games", map(create_mixed_duel, range(SOUNDNESS_GAMES))
    )


def _count_faults(name: str, duels: Iterable[Duel]) -> Row:
    """Count games that drop a cell or mine, reset a tracker or never end. A refusal raises."""
    faults = Counter(
        fault.partition(" after")[0] for fault in map(find_tracker_fault, duels) if fault
    )
    value = ", ".join(f"{games} {fault}" for fault, games in faults.items())
    return f"faulty games: {name}", value or "0", "0", not faults


def _format_win_rate(wins: int, games: int = GAME_COUNT) -> str:
    low, high = series.compute_wilson_interval(wins, games)
    return f"{wins / games:.1%} ({low:.1%} to {high:.1%})"


def _build_win_rate_row(figure: str, wins: int, games: int, target: int) -> Row:
    return figure, _format_win_rate(wins, games), f"{target}%", 100 * wins >= target * games


def measure_tracker() -> Iterator[Row]:
    for silences, limit in ((2, 1.05), (6, 1.05), (10, 1.03)):
        excess = tracking.compute_excess_ratio(
            tracking.generate_silent_voyages(VOYAGE_COUNT, 60, silences)
        )
        yield (
            f"cells lit over exact, {silences} silences",
            f"{excess:.4f}",
            str(limit),
            excess <= limit,
        )
    excess = tracking.compute_excess_ratio(tracking.play_skulking_games(VOYAGE_COUNT))
    yield "the same in games of skulking bots", f"{excess:.4f}", "1.05", excess <= 1.05
    for silences in (2, 6, 10):
        tracker_us, baseline_us = tracking.time_announcements(
            tracking.generate_silent_voyages(100, 60, silences)
        )
        value = f"{baseline_us / tracker_us:.2f} ({tracker_us:.2f} us, {baseline_us:.2f} us)"
        figure = f"speed over one mask a cell, {silences} silences"
        if silences == 6:
            yield figure, value, "2", baseline_us >= 2 * tracker_us
        else:
            yield figure, value, "none", True


def measure_ladder() -> Iterator[Row]:
    losses = breakdowns = unfinished = 0
    for better, worse, target in LADDER:
        wins = 0
        for team, result in strength.iter_games(
            better, worse, "alpha", "real-time", GAME_COUNT, SEED
        ):
            wins += result.winner == team
            unfinished += result.winner is None
            losers: dict[int | None, str] = {team: worse, 1 - team: better}  # by the winner
            if losers.get(result.winner) == "normal":
                losses += 1
                breakdowns += result.loser_broke_down
        yield _build_win_rate_row(f"{better} beats {worse}", wins, GAME_COUNT, target)
    yield "of those, games that never ended", str(unfinished), "0", unfinished == 0
    value = f"{breakdowns} of {losses}"
    yield "normal's losses with a breakdown", value, "10%", 10 * breakdowns < losses


def measure_expert() -> Iterator[Row]:
    for chart, pace in (*ON_ALPHA, FIRST_GAME):
        yield _play_long_series("expert", "hard", [(chart, pace)], 70)


def measure_opponents() -> Iterator[Row]:
    examples = map(strength.load_example, ("hunter", "trapper", "ghost", "beginner"))
    for opponent in (styles.ERRATIC, styles.SKULKER, *examples):
        yield _play_long_series("expert", opponent, ON_ALPHA, 80)


def measure_yardsticks() -> Iterator[Row]:
    """Measure the strength of those opponents against `hard`."""
    examples = map(strength.load_example, ("hunter", "trapper", "ghost"))
    for player in (styles.ERRATIC, styles.SKULKER, *examples):
        wins = sum(
            strength.count_wins(player, "hard", *table, SHORT_SERIES_GAMES // 2)
            for table in ON_ALPHA
        )
        yield f"{player.name} beats hard", _format_win_rate(wins, SHORT_SERIES_GAMES), "none", True


def measure_cadet() -> Iterator[Row]:
    """Each pace has the chart that the lobby offers first."""
    for table in (FIRST_GAME, ("alpha", "real-time")):
        yield _play_long_series(strength.load_example("beginner"), "cadet", [table], 70)


def _play_long_series(
    player: series.Player, opponent: series.Player, tables: Sequence[tuple[str, str]], target: int
) -> Row:
    """Divide the games equally among `tables`, which are (chart, pace) pairs."""
    games = LONG_SERIES_GAMES // len(tables)
    wins = [strength.count_wins(player, opponent, chart, pace, games) for chart, pace in tables]
    parts = ", ".join(
        f"{chart} {pace} {won / games:.1%}" for (chart, pace), won in zip(tables, wins, strict=True)
    )
    figure = f"{series.get_player_name(player)} beats {series.get_player_name(opponent)}"
    _, value, minimum, is_met = _build_win_rate_row(figure, sum(wins), LONG_SERIES_GAMES, target)
    return figure, f"{value}; {parts}", minimum, is_met


def measure_missions() -> Iterator[Row]:
    for mission in MISSIONS:
        games = [(pace, seed) for pace in PACES for seed in range(MISSION_GAMES)]
        duels = (Duel(Setup(mission, pace), ("normal", "normal"), seed) for pace, seed in games)
        yield _count_faults(f"{len(games)} of {mission}", duels)
    yield _count_faults(
        f"{MIXED_MISSIONS:,} with any modules", map(create_mixed_mission, range(MIXED_MISSIONS))
    )


def measure_dragon() -> Iterator[Row]:
    """The targets are for `normal` in real time. The other figures are only reported."""
    for level, pace in (("normal", "real-time"), ("normal", "turns"), ("hard", "real-time")):
        has_target = (level, pace) == ("normal", "real-time")
        for boat_class in CLASSES[1:]:
            wins = balance.count_class_wins(boat_class, level, pace, SEED, GAME_COUNT)
            is_met = 40 * GAME_COUNT <= 100 * wins <= 60 * GAME_COUNT or not has_target
            yield (
                f"{boat_class}, {level}, {pace}",
                _format_win_rate(wins),
                "40-60%" if has_target else "none",
                is_met,
            )
        for side, wins in balance.count_lab_wins(level, pace, SEED, GAME_COUNT).items():
            is_met = 100 * wins >= 30 * GAME_COUNT or not has_target
            yield (
                f"{side}, {level}, {pace}",
                _format_win_rate(wins),
                "30%" if has_target else "none",
                is_met,
            )


def measure_on_pico(uf2: Path) -> Iterator[Row]:
    from tools.benchmarks.bots import pico  # only this part needs the emulator installed
    from tools.benchmarks.latency import model

    measurements = pico.measure_on_emulator(Image.load(uf2).path)
    kilobytes = measurements.tracker_bytes / 1024
    yield "tracker's heap, emulated", f"{kilobytes:.1f} KB", "16 KB", kilobytes <= 16
    yield (
        "expert's code and state, emulated",
        f"{measurements.expert_bytes / 1024:.1f} KB",
        "none",
        True,
    )
    weighing_us = max(measurements.weighings_us, key=sum)
    for figure, slices_us, target_ms in (
        ("worst announcement", max(measurements.announcements_us, key=sum), 150),
        ("hard's worst decision", measurements.decisions_us["hard"], 1000),
        (
            "expert's worst weighing and decision",
            weighing_us + measurements.decisions_us["expert"],
            1500,
        ),
    ):
        total_ms = sum(slices_us) / 1000
        slices = f"median {median(slices_us) / 1000:.1f}, longest {max(slices_us) / 1000:.1f}"
        value = f"{total_ms:.0f} ms ({len(slices_us)} slices, {slices})"
        yield f"{figure}, emulated", value, f"{target_ms} ms", total_ms <= target_ms
    garbage, budget = measurements.garbage_per_slice, model.GARBAGE_PER_SLICE
    yield "garbage of a slice, emulated", f"{garbage:.0f} B", f"{budget} B", garbage <= budget


def main() -> int:
    on_host = (
        measure_tracker,
        measure_ladder,
        measure_expert,
        measure_opponents,
        measure_cadet,
        measure_yardsticks,
        measure_soundness,
        measure_missions,
        measure_dragon,
    )
    parts = {part.__name__.removeprefix("measure_"): part for part in on_host}
    parser = argparse.ArgumentParser(prog="python -m tools.benchmarks.bots", description=__doc__)
    parser.add_argument("uf2", type=Path, nargs="?", help="MicroPython for the emulated Pico")
    parser.add_argument("--only", choices=[*parts, "pico"], help="measure one part")
    arguments = parser.parse_args()
    if arguments.uf2:
        parts["pico"] = lambda: measure_on_pico(arguments.uf2)
    elif arguments.only == "pico":
        parser.error("the emulator needs a MicroPython image")
    all_met = True
    for name in [arguments.only] if arguments.only else parts:
        for figure, value, target, met in parts[name]():
            verdict = "met" if met else "MISSED"
            print(f"{figure:<46} {value:<48} target {target:<8}{verdict}", flush=True)
            all_met &= met
    return DONE if all_met else FAILED


if __name__ == "__main__":
    try:
        sys.exit(main())
    except CommandError as error:
        print(error, file=sys.stderr)
        sys.exit(error.status)
