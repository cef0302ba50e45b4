"""The meter counts the firmware's work with Python's one tracing hook."""

import sys

from sonardeck.seeded_random import SeededRandom
from tools.benchmarks.measuring.meter import Meter


def test_the_meter_counts_work_and_restores_the_trace_hook():
    def trace_nothing(*_):
        return None

    meter, rng, before = Meter(), SeededRandom(1), sys.gettrace()
    sys.settrace(trace_nothing)
    try:
        meter.trace_call(lambda: rng.randrange(6))
        after = sys.gettrace()
    finally:
        sys.settrace(before)
    assert meter.take_counts().nodes > 0
    assert after is trace_nothing
