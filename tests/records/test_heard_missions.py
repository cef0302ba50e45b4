"""Bots' games on every chart, as heard records: the true cell and mines are never ruled out."""

from random import Random

import pytest

from sonardeck.crew.heard import HeardTracker, get_call_refusal
from sonardeck.rules import Setup
from sonardeck.rules.cells import has_bit, make_cell_set
from sonardeck.rules.charts import NAMES
from sonardeck_sim.matches.duel import Duel
from sonardeck_sim.records.heard import read_heard_record
from tests.support.heard_games import transcribe_duel
from tools.benchmarks.bots.voyages import choose_mixed_modules


def assert_never_ruled_out(chart, seed, path):
    """Odd seeds add modules. Each boat is also followed from the middle, as by a fresh search."""
    random = Random(f"{chart} {seed}")
    lines = choose_mixed_modules(random.randrange(10**6)) if seed % 2 else {}
    setup = Setup(chart, **lines)
    calls = transcribe_duel(Duel(setup, ("normal", "easy"), seed), random)
    header = [line for line in str(setup).splitlines() if "-cards" not in line]
    record = read_heard_record(path, header + [call.text for call in calls])
    assert len(record.calls) == len(calls) > 5
    for target in range(2):
        for start in (0, random.randrange(1, len(calls))):
            while start and calls[start - 1].text.split()[1] == "card":
                start -= 1  # a card alone always fits, so no fresh search begins just after one
            tracker = HeardTracker(record.setup, target, start > 0, start > 0)
            for call, parsed in zip(calls[start:], record.calls[start:], strict=True):
                (event,) = parsed.events
                assert get_call_refusal(record.setup, event) is None, call.text
                list(tracker.process_call(event))
                assert has_bit(tracker.cells, call.cells[target]), (target, start, parsed)
                assert not make_cell_set(call.mines[target]) & ~tracker.mines, (
                    target,
                    start,
                    parsed,
                )


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("chart", NAMES)
def test_the_true_cell_and_mines_are_never_ruled_out(chart, seed, tmp_path):
    assert_never_ruled_out(chart, seed, tmp_path / "a.game")
