"""The kinds of table that are soaked. To add one, write its builder and list it in KINDS."""

from collections.abc import Callable
from dataclasses import dataclass

from sonardeck.seeded_random import SeededRandom
from sonardeck_sim.virtual.devices import MemoryStore

from .faults import CABLE_FAULTS, COMMON_FAULTS, Fault
from .tables import SoakedLoneTable, SoakedTable
from .usb_faults import GUEST_FAULTS, USB_HUB_FAULTS
from .usb_tables import ComputerTable, HubOnUsbTable

_CREW_SIZES = (1, 1, 1, 1, 2, 2, 3, 4)


@dataclass(frozen=True)
class TableKind:
    name: str
    weight: int  # relative probability
    # The number is the clock's start.
    build: Callable[[SeededRandom, MemoryStore, int], SoakedTable]
    faults: tuple[Fault, ...]
    has_cables: bool  # which can be noisy


def _build_hub_table(rng: SeededRandom, store: MemoryStore, start_ms: int) -> SoakedTable:
    crew_size, other_crew_size = rng.choice(_CREW_SIZES), rng.choice((0, 0, *_CREW_SIZES))
    consoles = (crew_size, other_crew_size) if rng.randrange(2) else (other_crew_size, crew_size)
    return SoakedTable(consoles, rng.randrange(30_000), store, start_ms)


def _build_single_socket_table(rng: SeededRandom, store: MemoryStore, start_ms: int) -> SoakedTable:
    consoles = rng.choice(((1, 1), (1, 1), (1, 0), (0, 1)))
    return SoakedTable(consoles, rng.randrange(30_000), store, start_ms, has_multiplexers=False)


_ALL_FAULTS = COMMON_FAULTS + CABLE_FAULTS + GUEST_FAULTS + USB_HUB_FAULTS

KINDS = (
    TableKind(
        "hub and consoles", 3, _build_hub_table, COMMON_FAULTS + CABLE_FAULTS, has_cables=True
    ),
    TableKind(
        "hub with no multiplexers",
        1,
        _build_single_socket_table,
        COMMON_FAULTS + CABLE_FAULTS,
        has_cables=True,
    ),
    TableKind("lone console", 2, SoakedLoneTable, COMMON_FAULTS, has_cables=False),
    TableKind("consoles on USB", 1, ComputerTable, COMMON_FAULTS + GUEST_FAULTS, has_cables=False),
    TableKind("hub on USB", 1, HubOnUsbTable, _ALL_FAULTS, has_cables=True),
)
