"""Parts lists, counted from the circuits and the models."""

import csv
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from enclosure.boards.packages import COMPANIONS
from enclosure.dimensions import Dimensions
from enclosure.flatpack import laser
from enclosure.flatpack.plates import Kit
from enclosure.model import console, hub
from enclosure.model.assembly import Assembly
from enclosure.model.plan import Plan
from enclosure.shopping.catalogue import CATALOGUE, POSTAGE_USD
from enclosure.wiring import circuits
from enclosure.wiring.circuit import Circuit

PLA_DENSITY = 1.24  # g/cm3
CONSOLES = len(circuits.TEAMS) * circuits.SOCKETS
BOARDS_PER_LOT = 5

Quantities = Mapping[str, float]


def estimate_grams(assembly: Assembly) -> int:
    """Return the mass as solid PLA, which walls this thin nearly are."""
    return math.ceil(sum(part.body.volume() for part in assembly.parts) * PLA_DENSITY / 1000)


def _count_devices(circuit: Circuit) -> dict[str, float]:
    counts = Counter(device.kind.item for device in circuit.devices)
    for key, (companion, count) in COMPANIONS.items():
        counts[companion] = count * counts[key]
    return dict(+counts)


class PartsLists:
    """The quantities for a console and for the hub, and for the two usual orders."""

    def __init__(
        self, dimensions: Dimensions, console_model: Assembly, hub_model: Assembly
    ) -> None:
        self.console = _count_devices(circuits.create_console()) | {
            "panel": 1, "panel_lead": 1, "oled": 1, "jumper": 4,
            "screw": console.count_screws(dimensions),
            "short_screw": len(Plan(dimensions).board.screws), "foot": 6,
            "diffuser": 1, "filament": round(estimate_grams(console_model) / 1000, 2),
        }  # fmt: skip
        self.hub = _count_devices(circuits.create_hub()) | {
            "hub_boards": 1, "supply": 1, "screw": hub.count_screws(dimensions),
            "foot": 4, "filament": round(estimate_grams(hub_model) / 1000, 2),
        }  # fmt: skip
        # Each console is built and tested with these, so a full table needs them too.
        self.bench: Quantities = dict.fromkeys(
            ("power_lead", "charger", "usb_cable", "tape", "solder"), 1
        )
        self.cables: Quantities = {"link_cable": CONSOLES}
        boards = {"console_boards": math.ceil(CONSOLES / BOARDS_PER_LOT)}
        self.batch = _sum_quantities([boards, *[self.console] * CONSOLES])
        self.one_console = _sum_quantities([{"console_boards": 1}, self.console, self.bench])
        self.full_table = _sum_quantities([self.batch, self.hub, self.cables, self.bench])

    @property
    def batch_unit_cost(self) -> float:
        """The cost of one console in eight, with its share of the boards and spares."""
        return get_cost(add_spares(self.batch)) / CONSOLES


def count_flat_pack_materials(dimensions: Dimensions, kit: Kit) -> dict[str, float]:
    """Return the materials that replace filament in a flat-pack case."""
    items = {f"{getattr(dimensions, key):g}mm": key for key in ("card", "thin_sheet", "sheet")}
    counts = Counter(items[name.partition("-")[0]] for name in laser.nest_kit(kit, dimensions))
    if any(plate.name.startswith("cap top") for plate in kit.plates):
        counts["blank_cap"] = len(Plan(dimensions).all_switches)
    return {**counts, "glue": 1, "sticky_tape": 1}


def get_spares(quantities: Quantities) -> dict[str, float]:
    return {key: CATALOGUE[key].spare_count for key in quantities if CATALOGUE[key].spare_count}


def _sum_quantities(lists: Iterable[Quantities]) -> dict[str, float]:
    total: dict[str, float] = {}
    for quantities in lists:
        for key, quantity in quantities.items():
            total[key] = round(total.get(key, 0) + quantity, 3)
    return total


def get_cost(quantities: Quantities) -> float:
    return sum(CATALOGUE[key].price * quantity for key, quantity in quantities.items())


def round_up_to_packs(quantities: Quantities) -> dict[str, float]:
    sizes = {key: CATALOGUE[key].pack_size for key in quantities}
    return {key: math.ceil(quantities[key] / size) * size for key, size in sizes.items()}


def add_spares(quantities: Quantities) -> dict[str, float]:
    return _sum_quantities([quantities, get_spares(quantities)])


def get_order_cost(quantities: Quantities) -> float:
    """Return the cost before tax of `quantities` in whole packs, with postage."""
    return get_cost(round_up_to_packs(quantities)) + POSTAGE_USD


def format_rows(
    quantities: Quantities, referenced_circuits: Sequence[Circuit], with_spares: bool = False
) -> list[list[str]]:
    """Return a heading, a row for each item with its schematic references, postage and the
    total.
    """
    spare_counts = get_spares(quantities) if with_spares else {}
    needed = _sum_quantities([quantities, spare_counts])
    ordered = round_up_to_packs(needed)
    heading = ["item", "specification", "quantity", "unit", "estimated USD each", "estimated USD"]
    table = [[*heading, "spares", "to order", "part number", "search for", "references"]]
    for key in sorted(quantities, key=list(CATALOGUE).index):
        item, quantity, spare = CATALOGUE[key], quantities[key], spare_counts.get(key, 0)
        references = [
            f"{circuit.name}: {' '.join(refs)}"
            for circuit in referenced_circuits
            if (refs := [device.ref for device in circuit.devices if device.kind.item == key])
        ]
        prices = [f"{item.price:.2f}", f"{item.price * ordered[key]:.2f}"]
        ordering = [
            f"{spare:g}",
            f"{ordered[key]:g}",
            item.part_number,
            item.search_phrase,
            "; ".join(references),
        ]
        table.append([item.name, item.note, f"{quantity:g}", item.unit, *prices, *ordering])
    footer = (
        ("Postage", "from two sellers", POSTAGE_USD),
        ("Total", "in whole packs, with any spares, and without tax", get_order_cost(needed)),
    )
    return table + [[name, note, "", "", "", f"{usd:.2f}", *[""] * 5] for name, note, usd in footer]


def write_csv(table: Iterable[Sequence[str]], path: Path) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(table)
