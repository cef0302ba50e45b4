"""Free heap at the worst moment of whole games with bots, on a hub and on a lone console.

The emulator would take hours over them. So MicroPython's unix port plays them, in smaller and
smaller heaps until it fails. That counts a step's temporary objects, and the fragments that
are too small to use. The unix port's objects are larger than a Pico's, by UNIX_HEAP_RATIOS.
"""

from sonardeck_sim.fit.heap_sizes import KB as KB
from sonardeck_sim.fit.heap_sizes import PICO_HEAP_BYTES as PICO_HEAP_BYTES
from sonardeck_sim.fit.heap_sizes import UNIX_HEAP_RATIOS as UNIX_HEAP_RATIOS
from sonardeck_sim.fit.heap_sizes import USABLE_FRACTION
from sonardeck_sim.fit.heap_sizes import compute_unix_heap_bytes as compute_unix_heap_bytes
from tools.benchmarks.measuring import playback_runs
from tools.benchmarks.measuring.input_recording import InputRecording
from tools.benchmarks.measuring.playback_runs import Run

_MAX_HEAP_BYTES = 448 * KB
_TOLERANCE_BYTES = 3 * KB


def find_min_heap_bytes(recording: InputRecording) -> int:
    """Return the smallest heap in which a Pico would play `recording`."""
    failing_size = max(
        result.used_after for result in playback_runs.run_on_unix_port(recording, _MAX_HEAP_BYTES)
    )
    passing_size, stride = _MAX_HEAP_BYTES, 24 * KB
    while passing_size - failing_size > _TOLERANCE_BYTES:
        size = min(failing_size + stride, (failing_size + passing_size) // 2)
        try:
            playback_runs.run_on_unix_port(recording, size)
            passing_size = size
        except MemoryError, RuntimeError:  # a game that is refused as too big diverges
            failing_size = size
    return round(passing_size * USABLE_FRACTION / UNIX_HEAP_RATIOS[recording.role])


def measure_heap_ratio(run: Run, plain: bool = False) -> float:
    """Return the unix port's heap use over the emulated Pico's, for the same recording.

    Only the Pico has the drivers and their buffers, so this allows for them too.
    """
    unix_bytes = max(
        result.used_after
        for result in playback_runs.run_on_unix_port(
            run.recordings[0], 2 * _MAX_HEAP_BYTES if plain else _MAX_HEAP_BYTES, plain
        )
    )
    return unix_bytes / max(result.used_after for result in run.results[0])
