"""`sonardeck debrief`: write one page that replays a record with both routes revealed."""

import argparse
from pathlib import Path

from sonardeck_sim.debrief.from_record import render_record
from sonardeck_sim.debrief.page import is_debrief_page
from sonardeck_sim.errors import DONE
from sonardeck_sim.locales import add_language_argument, use_language
from sonardeck_sim.output import write_output
from sonardeck_sim.records.record import read_record, read_record_lines
from sonardeck_sim.terminal import make_printable


def configure_parser(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, help="a game record")
    add("--out", metavar="PAGE.html", type=Path, required=True, help="the page to write")
    add("--keep-going", action="store_true", help="leave out refused orders, and list them")
    add_language_argument(parser, "the language of the page")


def run_command(arguments: argparse.Namespace) -> int:
    path, output_path = arguments.file, arguments.out
    lines = read_record_lines(path)
    record = read_record(path, lines)
    with use_language(arguments.language):
        page = render_record(path, lines, record, path.name, arguments.keep_going)
    write_output(output_path, page.encode(), can_replace=is_debrief_page)
    if not record.orders:
        print(make_printable(f"{path} has no orders, so the page shows only the chart."))
    print(f"Open {output_path.absolute().as_uri()}")
    return DONE
