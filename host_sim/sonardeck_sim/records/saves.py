"""Reads an unfinished game from the two files that a hub keeps it in."""

import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from sonardeck.hub.saves.files import Save
from sonardeck.hub.saves.tail import DamagedSaveError, NewerFormatError, unpack_tail
from sonardeck_sim.errors import CommandError
from sonardeck_sim.textfile import read_bytes, read_lines
from sonardeck_sim.virtual.devices import MemoryStore


def read_save_lines(path: Path) -> list[str]:
    """Return the lines of the record beside the .tail file `path`, and then the tail's orders."""
    try:
        tail = unpack_tail(read_bytes(path))
    except NewerFormatError as error:
        raise CommandError(f"{path}: a newer Sonardeck saved it, in {error}") from error
    except DamagedSaveError as error:
        raise CommandError(f"{path}: this save cannot be read: {error}") from error

    record = path.with_suffix(".game")
    if not record.exists():
        raise CommandError(f"{path}: it holds only the last orders; put {record.name} beside it")
    store = MemoryStore(capacity=sys.maxsize)
    save = Save(store, 1)
    text = "".join(line + "\n" for line in read_lines(record, "game record"))
    store.write(save.record_name, text.encode())
    try:
        list(save.iter_orders(tail))  # checks the record, and drops the orders that both files have
    except DamagedSaveError as error:
        raise CommandError(f"{path}: {record.name} is from another game, or was edited") from error
    return text.split("\n")[:-1] + tail.orders.get_lines().decode().splitlines()


def read_whole_record(files: Mapping[str, bytes], name: str) -> bytes:
    """Return a board's record with its tail's orders, unless a roll-over has added them."""
    record = files[name]
    with suppress(DamagedSaveError, NewerFormatError):
        tail = unpack_tail(files.get(name.removesuffix(".game") + ".tail", b""))
        if len(record) <= tail.logged_bytes:
            record += tail.orders.get_lines()
    return record
