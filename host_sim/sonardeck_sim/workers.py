"""Runs independent tasks on all cores."""

import os
import signal
from collections.abc import Callable, Generator, Sequence
from multiprocessing.pool import Pool


def map_in_workers[Task, Result](
    function: Callable[[Task], Result], tasks: Sequence[Task]
) -> Generator[Result]:
    """Yield each task's result as it finishes. `function` and `tasks` must be picklable."""
    worker_count = min(len(tasks), os.process_cpu_count() or 1)
    if worker_count <= 1:
        yield from map(function, tasks)
    else:
        with _start_pool(worker_count) as pool:
            yield from pool.imap_unordered(function, tasks)


def _start_pool(worker_count: int) -> Pool:
    """Ctrl-C reaches the whole process group. The workers ignore it, and this process ends them."""
    ignore = (signal.SIGINT, signal.SIG_IGN)
    handler = signal.signal(*ignore)  # POSIX workers inherit this, which covers their imports
    try:
        return Pool(worker_count, signal.signal, ignore)
    finally:
        signal.signal(signal.SIGINT, handler)
