"""Turns a console's log book into a CSV table and a record for each patrol."""

import csv
import io
import sys
from dataclasses import dataclass, field

from sonardeck.console.uboat.envelope import Damaged, TooNew, unpack_order
from sonardeck.console.uboat.logbook import FILE, Entry, LogBook
from sonardeck.uboat.boat import SAFE
from sonardeck.uboat.record import OPTIONS, write_record
from sonardeck.uboat.tables import get_honour
from sonardeck_sim.virtual.devices import MemoryStore

HEADER = (
    "campaign", "patrol", "tonnage", "torpedoes_fired", "damage", "repairs", "survived", "fate",
    "honour", "campaign_tonnage", "options",
)  # fmt: skip


@dataclass
class Export:
    files: dict[str, bytes] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)


def is_log_book(name: str) -> bool:
    """Whether a stored file is the log book, or a quarantined copy."""
    return name.startswith(FILE)


def export_log_books(files: dict[str, bytes]) -> Export:
    """Export every readable entry of the log books among a console's `files`."""
    store, result = MemoryStore(capacity=sys.maxsize), Export()
    store.files = files
    for name in sorted(filter(is_log_book, files)):
        try:
            _export_log_book(LogBook(store, name), name.replace(".", "-"), result)
        except TooNew:
            result.errors.append(f"{name} is from a newer Sonardeck: update this one to read it")
    return result


def _export_log_book(log: LogBook, stem: str, result: Export) -> None:
    try:
        log.validate_file()
    except Damaged:
        pass  # each entry has a checksum of its own
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(HEADER)
    for index in range(log.entry_count):
        try:
            entry = log.read_entry(index)
            orders = [unpack_order(code) for code in entry.orders]
        except Damaged as reason:
            result.errors.append(f"{stem}: entry {index + 1} is left out: {reason}")
            continue
        writer.writerow(_build_row(entry))
        record = write_record(entry.options, entry.seed, orders)
        result.files[f"{stem}-{entry.campaign:03}-{entry.patrol:02}.game"] = record.encode()
    result.files[f"{stem}.csv"] = text.getvalue().encode()


def _build_row(entry: Entry) -> list[object]:
    survived = entry.fate == SAFE
    return [
        entry.campaign,
        entry.patrol,
        entry.tonnage * 1000,
        entry.fired,
        entry.damage,
        entry.repairs,
        "yes" if survived else "no",
        entry.fate,
        str(get_honour(entry.tonnage)) if survived else "",
        entry.total * 1000,
        " ".join(name for name, option in OPTIONS if entry.options & option),
    ]
