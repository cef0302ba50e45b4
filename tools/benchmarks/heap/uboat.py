"""U-Boat Solitaire on an emulated lone console: python -m tools.benchmarks.heap.uboat FILE.uf2"""

from pathlib import Path
from statistics import median

from sonardeck.board.store import DATA_DIRECTORY
from sonardeck.console.uboat import logbook
from sonardeck.console.uboat import storage as storage
from sonardeck.console.uboat.campaign import MAX_BEST_SCORES, Campaign, Score
from sonardeck.uboat.record import write_record
from sonardeck.uboat.tables import BIG_SHIPS, TYPE_VIIC, UNCONTROLLED_DIVE
from sonardeck_sim.errors import FAILED, CommandError
from sonardeck_sim.flashing import bundle
from sonardeck_sim.uboat.logbook import export_log_books
from sonardeck_sim.uboat.match import sail_patrol
from tools.benchmarks.heap.on_emulator import main, run_probe
from tools.benchmarks.heap.uboat_probe import RESERVED_BYTES

OPTIONS = TYPE_VIIC | BIG_SHIPS | UNCONTROLLED_DIVE
SEED = 880  # a short patrol with a big ship, a salvo and damage


def build_board_files() -> bundle.Bundle:
    campaign = Campaign()
    campaign.options, campaign.seed = OPTIONS, SEED
    campaign.score, *campaign.best = [
        Score(MAX_BEST_SCORES + 1 - index) for index in range(MAX_BEST_SCORES + 1)
    ]
    return {f"{DATA_DIRECTORY}/{storage.FILE}": campaign.pack()}


def run_benchmark(uf2: Path) -> None:
    results, files = run_probe(uf2, "uboat_probe.py", build_board_files())
    print(f"free in Captain Sonar's lobby, before it: {results['lobby'] / 1024:.1f} KB")
    print(f"least free heap: {results['free'] / 1024:.1f} KB, target {RESERVED_BYTES // 1024}")
    print(f"opening the game: {results['opening_ms']} ms")
    print(
        f"showing an event: median {median(results['beats_ms'])} ms, most "
        f"{max(results['beats_ms'])}"
    )
    pulled = export_log_books({logbook.FILE: files[f"{DATA_DIRECTORY}/{logbook.FILE}"]}).files
    if write_record(OPTIONS, SEED, sail_patrol(OPTIONS, SEED)[1]).encode() not in pulled.values():
        raise CommandError("the log book's record is not the one that CPython gives", FAILED)
    print("the log book's record is the one that CPython gives")


if __name__ == "__main__":
    main(run_benchmark, __doc__)
