"""`sonardeck track`: where a boat may be after each order, from announcements alone."""

import argparse
import json
from collections.abc import Iterator
from functools import reduce
from operator import or_
from pathlib import Path
from typing import NamedTuple

from sonardeck.crew.heard import HeardTracker, get_call_refusal
from sonardeck.crew.tracker import Tracker
from sonardeck.rules import Chart, Game, Refused
from sonardeck.rules.cells import (
    COLUMNS,
    count_cells,
    format_cell,
    get_cell,
    has_bit,
    make_cell_set,
    members,
)
from sonardeck.rules.chart import ISLAND
from sonardeck.rules.orders import TEAMS
from sonardeck_sim.errors import DONE, FAILED, CommandError
from sonardeck_sim.records import expansion
from sonardeck_sim.records.heard import HeardRecord, has_start_order, read_heard_record
from sonardeck_sim.records.record import Record, read_record, read_record_lines

_MAX_LISTED_CELLS = 8  # cells on one line of the table


class Sighting(NamedTuple):
    line: int
    order: str
    cells: int
    mines: int
    risen: int  # the islands that were not on the chart at the start


def configure_parser(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a game record, or a heard one")
    parser.add_argument(
        "--target", required=True, type=str.lower, choices=TEAMS, help="the boat to look for"
    )
    parser.add_argument("--json", action="store_true", help="print every order's cells as JSON")


def run_command(arguments: argparse.Namespace) -> int:
    path, target = arguments.file, TEAMS.index(arguments.target)
    lines = read_record_lines(path)
    record: Record | HeardRecord
    if has_start_order(lines):
        record = read_record(path, lines)
        sightings = list(_track_record(path, record, target))
        empty_reason = "only one Captain has started"
    else:
        record = read_heard_record(path, lines)
        if record.calls and not record.has_call_about(target):
            reason = f"the record has no call of {arguments.target.title()}'s, nor any about it"
            raise CommandError(f"{path}: {reason}; did you mean --target {TEAMS[1 - target]}?")
        sightings = list(_track_heard_record(path, record, target))
        empty_reason = "the record has no orders"

    if arguments.json:
        print(json.dumps([_to_json(sighting) for sighting in sightings]))
    elif sightings:
        last = next((sighting for sighting in reversed(sightings) if sighting.cells), sightings[0])
        print(*_format_table(sightings), "", *_format_chart(record.setup.chart, last), sep="\n")
        print(f"\n@ {arguments.target} may be here   x a mine of its may be   # island")
    else:
        print(f"There is nothing to track: {empty_reason}.")

    if contradiction := next((sighting for sighting in sightings if not sighting.cells), None):
        reason = (
            f"no cell fits '{contradiction.order}': this call or an earlier one was misheard or "
            "missed"
        )
        raise CommandError(f"{path}:{contradiction.line}: {reason}", FAILED)
    return DONE


def _track_heard_record(path: Path, record: HeardRecord, target: int) -> Iterator[Sighting]:
    tracker = HeardTracker(record.setup, target)
    for call in record.calls:
        for event in call.events:
            if reason := get_call_refusal(record.setup, event):
                raise CommandError(f"{path}:{call.line}: {reason}", FAILED)
            for _ in tracker.process_call(event):
                pass
        yield Sighting(call.line, call.text, tracker.cells, tracker.mines, tracker.risen_islands)


def _track_record(path: Path, record: Record, target: int) -> Iterator[Sighting]:
    game, tracker = Game(record.setup), Tracker(record.setup, target)
    for line, order in record.orders:
        try:
            events = game.play(order)
        except Refused as reason:
            raise CommandError(f"{path}:{line}: {reason}", FAILED) from reason
        for event in events:
            if event.heard_by(1 - target):
                tracker.hear(event)
        tracker.run_all()
        if all(game.public.started):
            for _ in tracker.mines.propagate_back(tracker.cells):
                pass
            mines, marks = (
                reduce(or_, tracker.mines.cell_sets, 0),
                expansion.collect_marks(game.view(0)),
            )
            risen = [cell for cell, mark in marks.items() if mark == ISLAND]
            yield Sighting(line, str(order), tracker.cells, mines, make_cell_set(risen))


def _list_cell_names(cells: int) -> list[str]:
    return [format_cell(cell) for cell in members(cells)]


def _to_json(sighting: Sighting) -> dict[str, object]:
    return {
        "line": sighting.line,
        "cells": _list_cell_names(sighting.cells),
        "mines": _list_cell_names(sighting.mines),
    }


def _format_table(sightings: list[Sighting]) -> Iterator[str]:
    """Yield a row for each order that changed the candidate cells."""
    yield f"{'line':>5}  {'order':<34}cells"
    previous_cells = None
    for line, order, cells, *_ in sightings:
        if cells != previous_cells:
            listed = (
                " ".join(_list_cell_names(cells)) if count_cells(cells) <= _MAX_LISTED_CELLS else ""
            )
            yield f"{line:5}  {order:<34}{count_cells(cells):5}  {listed}".rstrip()
        previous_cells = cells


def _format_chart(chart: Chart, sighting: Sighting) -> Iterator[str]:
    def get_symbol(cell: int) -> str:
        if has_bit(sighting.cells, cell):
            return "@"
        if has_bit(sighting.risen, cell):
            return ISLAND
        return "x" if has_bit(sighting.mines, cell) else chart.grid[cell]

    yield "   " + " ".join(COLUMNS[: chart.size])
    for row in range(chart.size):
        yield f"{row + 1:2} " + " ".join(
            get_symbol(get_cell(column, row)) for column in range(chart.size)
        )
