"""Sample saves, and a table booted from them."""

from pathlib import Path

from sonardeck_sim.virtual.devices import MemoryStore
from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.table import Table

SAMPLES = Path(__file__).parents[1] / "hub/format-1"
TAIL, RECORD = "game-0001.tail", "game-0001.game"


def boot_table(files):
    store = MemoryStore()
    store.files = dict(files)
    table = Table((2, 1), store=store)
    table.run(1000)
    return store.files, [Player(table, board) for board in table.boards]


def read_sample_save():
    return {path.name: path.read_bytes() for path in SAMPLES.iterdir()}
