"""`sonardeck fit`: play a key script on real MicroPython, and report each board's free heap."""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from sonardeck_sim.errors import DONE, FAILED, CommandError
from sonardeck_sim.fit import installation
from sonardeck_sim.fit.board_log import LoggingTable
from sonardeck_sim.fit.heap_sizes import KB, PICO_HEAP_BYTES
from sonardeck_sim.fit.measuring import Failure, Pico, build_firmware, measure_free_heap
from sonardeck_sim.flashing import build_cache
from sonardeck_sim.key_scripts.parsing import SEATS, read_script
from sonardeck_sim.key_scripts.runner import play_words
from sonardeck_sim.key_scripts.table_setup import TableSetup
from sonardeck_sim.owner_data import user_data
from sonardeck_sim.terminal import make_printable

from .script import add_script_arguments, check_script_arguments


def configure_parser(parser: argparse.ArgumentParser) -> None:
    add_script_arguments(parser)
    parser.add_argument(
        "--micropython",
        type=Path,
        metavar="PATH",
        help="MicroPython's unix port (default: installed into the user's cache)",
    )


def run_command(arguments: argparse.Namespace) -> int:
    check_script_arguments(arguments)
    if arguments.micropython and not arguments.micropython.is_file():
        raise CommandError(f"{arguments.micropython}: there is no such interpreter")
    words = [word for word in read_script(arguments.file) if word.kind != "picture"]
    setup = TableSetup(words, arguments.record, arguments.at)
    setup.table_class = LoggingTable
    data = setup.merge_user_data(user_data.load_from_arguments(arguments))
    table = play_words(words, setup, data).table
    assert isinstance(table, LoggingTable)
    cache_directory = build_cache.CACHE_DIRECTORY / f"micropython-{installation.VERSION}"
    interpreter = (
        arguments.micropython or installation.install_micropython(cache_directory)
    ).resolve()
    files = build_firmware() | {f"/own/{name}": text for name, text in data.to_files().items()}
    picos = _list_picos(table, setup)
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda pico: measure_free_heap(pico, interpreter, files), picos))
    failures = [
        (pico, result) for pico, result in zip(picos, results) if isinstance(result, Failure)
    ]
    free_bytes: dict[str, int] = {}
    for pico, result in zip(picos, results):
        if isinstance(result, int) and all(pico.name != failed.name for failed, _ in failures):
            free_bytes[pico.name] = min(result, free_bytes.get(pico.name, result))
    if free_bytes:
        print(
            f"Least free heap, of a Pico's {PICO_HEAP_BYTES // KB} KB (scaled from the unix port):"
        )
    for name, byte_count in free_bytes.items():
        print(f"  {name:<13}{byte_count // KB:>4} KB")
    for pico, (reason, word) in failures:
        message = f"{pico.name}: {reason}"
        line = word.create_error(message) if word else f"{arguments.file}: at boot: {message}"
        print(make_printable(str(line)), file=sys.stderr)
    return FAILED if failures else DONE


def _list_picos(table: LoggingTable, setup: TableSetup) -> list[Pico]:
    """A script with one console is also played as a lone console, which has the least heap."""
    hub_logs = [log for log in table.logs if not log.board]
    console_logs = [log for log in table.logs if log.board]
    seats = dict(zip(table.boards, SEATS if len(table.boards) == len(SEATS) else setup.seats))
    picos = [Pico("hub", [log]) for log in hub_logs]
    picos += [Pico(seats[log.board], [log]) for log in console_logs if log.board]
    if len(table.boards) == 1 and len(hub_logs) == len(console_logs):
        return [Pico("lone console", logs) for logs in zip(hub_logs, console_logs)] + picos
    return picos
