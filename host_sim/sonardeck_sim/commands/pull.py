"""`sonardeck pull`: copy the boards' game records and U-Boat log books to this computer."""

import argparse
import re
import sys
from pathlib import Path, PurePosixPath
from threading import Lock

from sonardeck.board.store import DATA_DIRECTORY
from sonardeck_sim.errors import CommandError
from sonardeck_sim.flashing import boards
from sonardeck_sim.flashing.pico import BoardError, Pico
lazy from sonardeck.hub.saves.files import Save, get_record_name, get_tail_name, list_game_numbers
lazy from sonardeck.hub.saves.tail import DamagedSaveError, NewerFormatError
lazy from sonardeck_sim.flashing.install import find_changed_files
lazy from sonardeck_sim.output import create_directory, write_output
lazy from sonardeck_sim.uboat import logbook
lazy from sonardeck_sim.virtual.devices import MemoryStore

_ORDER_LINE = re.compile(rb"^@[^\r\n]*", re.MULTILINE)


def configure_parser(parser: argparse.ArgumentParser) -> None:
    boards.add_ports_argument(parser)
    parser.add_argument(
        "--records", type=Path, default=Path(), metavar="DIR", help="where to (default: here)"
    )


def run_command(arguments: argparse.Namespace) -> int:
    output_directory: Path = arguments.records
    if output_directory.exists() and not output_directory.is_dir():
        raise CommandError(f"{output_directory}: not a folder")
    save_lock = Lock()  # every board numbers its games from 1

    def pull_records(port: str, pico: Pico) -> str:
        games = {
            path: pico.read(path) for path in pico.list_files(DATA_DIRECTORY) if _should_pull(path)
        }
        for path in find_changed_files(pico, games):
            raise BoardError(f"{path} arrived damaged: run this again")
        stored = {PurePosixPath(path).name: data for path, data in games.items()}
        log = logbook.export_log_books(stored)
        records, errors = _complete_records(stored)
        records |= log.files
        errors += log.errors
        if log.errors:  # the export is incomplete, so the log books themselves are copied too
            records |= {name: data for name, data in stored.items() if logbook.is_log_book(name)}
        try:
            with save_lock:
                saved = [
                    _save_record(output_directory / name, data) for name, data in records.items()
                ]
        except CommandError as error:
            raise BoardError(error) from None
        new_lines = [f"  {path}" for path in saved if path]
        notes = [
            f"  {name} is a file that the board could not read"
            for name in records
            if ".bad" in name
        ]
        report = "\n".join(
            [f"{len(new_lines)} new of {len(records)} on the board", *new_lines, *notes]
        )
        if errors:
            raise BoardError("\n  incomplete: ".join([report, *errors]))
        return report

    return boards.run_on_boards(arguments.ports, pull_records)


def _should_pull(path: str) -> bool:
    """Return whether `path` is a record or tail, quarantined or not, or a log book."""
    file = PurePosixPath(path)
    return ".game" in file.suffixes or ".tail" in file.suffixes or logbook.is_log_book(file.name)


def _complete_records(stored: dict[str, bytes]) -> tuple[dict[str, bytes], list[str]]:
    """Append the orders in each tail to its record. Returns the files to save, and the errors.

    A tail that cannot be applied is returned unchanged, beside its unchanged record.
    """
    store = MemoryStore(capacity=sys.maxsize)
    store.files = {name: data for name, data in stored.items() if not logbook.is_log_book(name)}
    errors = []
    for number in list_game_numbers(store, ".tail"):
        save = Save(store, number)
        try:
            tail = save.load()
            # Checks the record, and drops the orders that both files have.
            list(save.iter_orders(tail))
            save.finish(tail)
        except NewerFormatError:
            errors.append(
                f"{get_record_name(number)} lacks its latest orders, since "
                f"{get_tail_name(number)} is "
                "from a newer Sonardeck: update this one, and pull again"
            )
        except DamagedSaveError as error:
            errors.append(
                f"{get_record_name(number)} may lack its latest orders, since "
                f"{get_tail_name(number)} "
                f"cannot be applied to it: {error}"
            )
    return store.files, errors


def _save_record(path: Path, record: bytes) -> Path | None:
    """Returns the path written, or None if it was there already. No other game is overwritten."""
    create_directory(path.parent)
    orders = _ORDER_LINE.findall(record)
    for existing in path.parent.glob(f"{path.stem}*.game") if orders else ():
        content = existing.read_bytes()
        if _ORDER_LINE.findall(content) == orders and not record.startswith(content):
            return None  # the host has since added names to it
    is_duplicate = False

    def is_same_game(existing: Path) -> bool:
        nonlocal is_duplicate
        content = existing.read_bytes()
        is_duplicate = content == record
        return record.startswith(content)  # possibly at an earlier moment

    written_path = write_output(path, record, can_replace=is_same_game, auto_rename=True)
    return None if is_duplicate else written_path
