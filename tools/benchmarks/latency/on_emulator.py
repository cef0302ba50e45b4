"""Times the same keys in the model and on emulated chips: a hub, and one console for each team."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

from sonardeck.console.ui.oled import PAGE_BYTES
from sonardeck.console.ui.sound import STOP as STOP_TUNE
from sonardeck.keys import LEGENDS
from sonardeck.link import messages
from sonardeck.link.frames import SHORT_FRAME
from sonardeck.seeded_random import SeededRandom
from sonardeck_sim.errors import FAILED, CommandError
from sonardeck_sim.flashing import bundle
from sonardeck_sim.virtual.scripted_player import ScriptedPlayer
from sonardeck_sim.virtual.table import Board, Table
from tools.benchmarks.latency.costs import Costs
from tools.benchmarks.latency.model import FRAME_US, Model
from tools.benchmarks.latency.stopwatch import KEY, ORDER, STOP, Timing, compute_percentile
from tools.emulator import flashing
from tools.emulator.chip import Chip, Emulator
from tools.emulator.game import MIN_HOLD_MS, ScriptedGame
from tools.emulator.rig import Rig
from tools.emulator.virtual import VirtualTable

KEY_INTERVALS_MS = range(130, 180, 5)  # the teams alternate, and each order ends before the next
LOCKOUT_MARGIN_MS = 60  # a key is pressed only if the page has accepted it for this long
SETTLE_MS = 500
FRAMING_BYTES = 5  # the CRC and COBS
PUBLISH_WINDOW_MS = 30  # from an order's first snapshot to the other team's


class PlannedKey(NamedTuple):
    time_ms: int  # from the start of the plan
    team: int
    legend: str
    title_word: str  # the first word on that console's OLED, which shows that the games agree


def start_virtual_game() -> VirtualTable:
    table = VirtualTable(has_hub=True)
    ScriptedGame(table, lambda _: None).start_game()
    table.run_for(SETTLE_MS)
    return table


def plan_keys(key_count: int, seed: int) -> list[PlannedKey]:
    """Play a virtual game, and return its first `key_count` keys."""
    virtual, rng = start_virtual_game(), Random(seed)
    table, start_ms = virtual.table, virtual.now_ms
    players = [ScriptedPlayer(table, b, SeededRandom(seed + b.number)) for b in table.boards]
    plan: list[PlannedKey] = []
    team = 0
    while len(plan) < key_count and table.hub and table.hub.table.in_play:
        team = 1 - team
        player = players[team]
        virtual.run_for(rng.choice(KEY_INTERVALS_MS) - LOCKOUT_MARGIN_MS)
        legend = player.choose_key()
        if "charge" in player.items:  # one gauge at a time, since a Stop! needs a full one
            legend = LEGENDS[player.items["charge"].keys[0]]
        is_accepted = legend and not player.would_ignore_key(LEGENDS.index(legend))
        virtual.run_for(LOCKOUT_MARGIN_MS)
        if legend and is_accepted:
            title_word = virtual.read_text(team).split()[0]
            plan.append(PlannedKey(round(virtual.now_ms - start_ms), team, legend, title_word))
            player.board.keys.press(LEGENDS.index(legend))
    return plan


class PlannedPlayers:
    """Implements model.Players."""

    def __init__(self, table: Table, plan: list[PlannedKey]) -> None:
        start_us = table.clock.true_us
        self._presses = [
            (table.boards[key.team], start_us + 1000 * key.time_ms, LEGENDS.index(key.legend))
            for key in plan
        ]

    @property
    def is_finished(self) -> bool:
        return not self._presses

    @property
    def pending_presses(self) -> list[tuple[int, int]]:
        return [(time_us, key) for _, time_us, key in self._presses[:1]]

    def press_due_keys(self, now_us: int) -> list[tuple[Board, int, int]]:
        if not self._presses or self._presses[0][1] > now_us:
            return []
        board, _, key = press = self._presses.pop(0)
        board.keys.press(key)
        return [press]


def time_in_model(plan: list[PlannedKey], seed: int) -> list[Timing]:
    table = start_virtual_game().table
    assert table.hub
    return Model(
        Costs.load(), table, table.hub, PlannedPlayers(table, plan), (1, 1), seed
    ).run_game()


def time_on_emulator(uf2: Path, plan: list[PlannedKey]) -> list[Timing]:
    filesystem = flashing.build_filesystem(uf2, bundle.build_bundle())
    with Emulator() as emulator:
        rig = Rig(emulator, uf2, filesystem, has_hub=True)
        ScriptedGame(rig, lambda _: None).start_game()
        rig.run_for(SETTLE_MS)
        start_ms = rig.now_ms
        for key in plan:
            rig.run_for(start_ms + key.time_ms - rig.now_ms)
            if not (text := rig.read_text(key.team)).startswith(key.title_word):
                raise CommandError(f"the emulated game diverged at {key}: {text!r}", FAILED)
            rig.set_key(key.team, key.legend, True)
            rig.run_for(MIN_HOLD_MS)
            rig.set_key(key.team, key.legend, False)
        rig.run_for(SETTLE_MS)
    press_times_ms = [start_ms + key.time_ms for key in plan]
    return [
        Timing(kind, 0, time_ms - press_ms)
        for key, press_ms, end_ms in zip(plan, press_times_ms, [*press_times_ms[1:], rig.now_ms])
        for kind, time_ms in _iter_responses(rig, key.team, press_ms, end_ms)
    ]


def _iter_responses(
    rig: Rig, team: int, press_ms: float, end_ms: float
) -> Iterator[tuple[str, float]]:
    """Yield the kind and time of each response to a key, as stopwatch.py defines them."""

    def list_times(chip: Chip, kind: str, values: range, after_ms: float = press_ms) -> list[float]:
        events = (e for e in chip.events if e.kind == kind and e.value in values)
        return [event.time_ms for event in events if event.time_ms > after_ms]

    console, frame_ms = rig.consoles[team], FRAME_US / 1000
    stop_hz = range(STOP_TUNE[0] - 2, STOP_TUNE[0] + 3)
    responses_ms = [
        *list_times(console, "frame", range(1, 2), press_ms + frame_ms),
        *list_times(console, "i2c", range(PAGE_BYTES, sys.maxsize)),
        *list_times(console, "tone", stop_hz),
    ]
    if (response_ms := min(responses_ms, default=end_ms)) < end_ms:
        yield KEY, response_ms
    command_lengths = range(messages.COMMAND_OFFSET + FRAMING_BYTES, sys.maxsize)
    command_ms = min(list_times(console, "uart0", command_lengths), default=end_ms)
    if command_ms >= end_ms:
        return
    alarm_length = messages.ALARM_LENGTH + FRAMING_BYTES
    alarms_ms = list_times(rig.referee, "uart0", range(alarm_length, alarm_length + 1))
    if alarms_ms and alarms_ms[0] < end_ms:
        yield STOP, max(list_times(chip, "tone", stop_hz, alarms_ms[0])[0] for chip in rig.consoles)
        return
    snapshots_ms = {
        chip: times_ms[0]
        for index, chip in enumerate(rig.consoles)
        if (
            times_ms := list_times(
                rig.referee, f"uart{index}", range(SHORT_FRAME, sys.maxsize), command_ms
            )
        )
    }
    yield (
        ORDER,
        max(
            list_times(chip, "frame", range(2), time_ms + frame_ms)[0]
            for chip, time_ms in snapshots_ms.items()
            if time_ms < snapshots_ms[console] + PUBLISH_WINDOW_MS
        ),
    )


def format_comparison(modelled: list[Timing], emulated: list[Timing]) -> Iterator[str]:
    yield f"{'in ms':<16}" + "".join(f"{name:>10}" for name in ("timed", "median", "mean", "p95"))
    for kind in (ORDER, KEY, STOP):
        rows = []
        for name, timings in (("modelled", modelled), ("emulated", emulated)):
            times_ms = [timing.ms for timing in timings if timing.kind == kind] or [float("nan")]
            rows.append(
                (compute_percentile(times_ms, 50), mean(times_ms), compute_percentile(times_ms, 95))
            )
            count = sum(timing.kind == kind for timing in timings)
            yield f"{kind + ', ' + name:<16}{count:>10}" + "".join(f"{ms:10.1f}" for ms in rows[-1])
        yield f"{'  model is off by':<26}" + "".join(f"{a / b - 1:+10.0%}" for a, b in zip(*rows))


def main() -> None:
    parser = argparse.ArgumentParser(prog=f"python -m {__spec__.name}", description=__doc__)
    parser.add_argument("uf2", type=Path, help="MicroPython for the Pico")
    parser.add_argument("--keys", type=int, default=120, help="how many to time")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    plan = plan_keys(arguments.keys, arguments.seed)
    modelled = time_in_model(plan, arguments.seed)
    print(*format_comparison(modelled, time_on_emulator(arguments.uf2, plan)), sep="\n")


if __name__ == "__main__":
    try:
        main()
    except CommandError as error:
        print(error, file=sys.stderr)
        sys.exit(error.status)
