"""The objects on the chart other than the boats and the initial islands, and blast areas."""

from collections.abc import Iterator

from sonardeck.i18n import msg
from sonardeck.rules import Game, Setup
from sonardeck.rules.cells import around
from sonardeck.rules.events import Event
from sonardeck.rules.state import Public
from sonardeck.scenarios.reporting import Thing
from sonardeck_sim.locales import translate
from sonardeck_sim.records.expansion import create_reports


def describe_thing(thing: Thing) -> dict[str, object]:
    return thing._asdict() | {"name": translate(thing.name)}


def iter_fixtures(setup: Setup) -> Iterator[Thing]:
    """Yield the objects that stay for the whole game."""
    for scenario in setup.scenarios:
        for mark in scenario.declaration.marks:
            if mark.shape:
                cells = setup.chart.find_marked_cells(mark.symbol)
                yield from (Thing(mark.shape, mark.name, cell) for cell in cells)


def iter_public_things(setup: Setup, public: Public) -> Iterator[Thing]:
    """Yield the current objects that both teams know of."""
    for report in create_reports(setup):
        yield from report.list_public_things(public)


def iter_all_things(game: Game) -> Iterator[Thing]:
    """Yield all current objects, secret or not."""
    yield from iter_public_things(game.setup, game.public)
    for team, boat in enumerate(game.boats):
        yield from (Thing("mine", msg("mine"), cell, team) for cell in boat.mines)
    for report in create_reports(game.setup):
        yield from report.secret_things(game)


def get_blast_area(setup: Setup, event: Event) -> int:
    """Return the set of cells in which `event` could have damaged the enemy."""
    area, system = 0, setup.outfits[event.team].system
    for cell in event.blast_cells:
        if system and event.kind == "scenario":
            light, heavy = system.footprint(setup, cell)
            area |= light | heavy
        else:
            area |= around(1 << cell)
    return area & setup.chart.cells
