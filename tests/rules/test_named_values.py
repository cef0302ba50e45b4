"""A record holds only the name of a built-in chart, class, sheet or card.

So what a name stands for must never change, or stored games would stop replaying. To retune one,
give the new values a new name.
"""

import json
from pathlib import Path
from zlib import crc32

from sonardeck.rules import grids, sheets
from sonardeck.scenarios.boats import rules as boats
from sonardeck.scenarios.experts import deck
from sonardeck.scenarios.registry import REGISTRY

PINNED = Path(__file__).with_name("named-values.json")
TABLES = {
    "chart": grids.GRIDS
    | {one.chart: one.load_declaration().grid for one in REGISTRY if one.chart},
    "class": sheets.GAUGES | boats.BOXES,
    "sheet": sheets.SHEETS | boats.PANELS,
    "card": {name: card[:2] for name, card in deck.DECK.items()},  # its text is no rule
}


def compute_checksums():
    return {
        f"{kind} {name}": crc32(json.dumps(value).encode())
        for kind, table in TABLES.items()
        for name, value in table.items()
    }


def test_each_name_stands_for_the_values_that_it_was_released_with():
    assert compute_checksums() == json.loads(PINNED.read_text())
