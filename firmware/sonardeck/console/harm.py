"""Every warning of an order that would hurt the crew that gives it.

A page only says what its order does, as an `Effect`. The warnings for it are made here.
"""

from ..i18n import Text, capitalize, join_texts, msg
from ..rules.cells import (
    add_neighbours,
    apart,
    around,
    count_cells,
    format_cell,
    has_bit,
    make_cell_set,
)
from ..rules.chart import SECTOR
from ..rules.descriptions import format_fact, get_system_name
from ..rules.legality import water
from ..rules.scenario import ROUTE_BLOCKS
from ..rules.state import TURNS_WHILE_SURFACED, View
from ..table.options import GUIDED
from ..table.seats import ENGINEER
from .state import ConsoleState
from .ui.content import Item

_MIN_FREE_CELLS = 3  # a boat with fewer left to sail into is walled in


class Effect:
    """What an order does, as far as its own crew can know. Sets of cells are integers."""

    def __init__(self, damage: int = 0, blast: int = 0) -> None:
        self.damage = damage  # to our boat
        self.blast = blast  # the cells that it reaches
        self.blocks = 0  # cells that the boat can no longer enter
        self.raises_land = False  # on those cells
        self.lost_mine: int | None = None
        self.heading: int | None = None  # if the boat sails,
        self.stops_at: int | None = None  # and where to


def predict_explosion(view: View, cell: int, is_our_mine: bool = False) -> Effect:
    damage = view.setup.compute_blast_damage(apart(cell, view.boat.at), is_our_mine)
    return Effect(damage, around(1 << cell))


def predict_torpedo(view: View, cell: int) -> Effect:
    """It destroys a mine of ours on its cell, and sets off those beside it."""
    effect = predict_explosion(view, cell)
    for mine in view.boat.mines:
        if mine == cell:
            effect.lost_mine = mine
        elif apart(mine, cell) == 1:
            chained = predict_explosion(view, mine, True)
            effect.damage += chained.damage
            effect.blast |= chained.blast
    return effect


def predict_obstruction(cells: int) -> Effect:
    effect = Effect()
    effect.blocks = cells
    return effect


def get_warnings(state: ConsoleState, effect: Effect) -> list[Item]:
    """Each fits on one line. The most serious comes first."""
    view, damage = state.view, effect.damage
    warnings = []
    if damage >= view.setup.hull - view.public.damage[view.team]:
        warnings.append(Item("sinks_us", msg("IT SINKS US!")))
    elif damage:
        warnings.append(Item("hits_us", msg("HITS US: {points} damage", points=damage)))
    heading = effect.heading if state.may_see_sheet(ENGINEER, GUIDED) else None
    if heading is not None and view.sheet.must_overload(view.boat.breakdowns, heading):
        warnings.append(Item("overloads", msg("Breakdowns: 1 DAMAGE")))
    if effect.blocks and _is_walled_in(view, effect):
        warnings.append(Item("walls_in", msg("IT WALLS US IN!")))
    if effect.blast:
        for display in state.display_cache.get_displays(view.setup):
            warnings += [Item("loss", text) for text in display.describe_losses(view, effect.blast)]
    if effect.lost_mine is not None:
        text = msg("Ruins our mine {cell}", cell=format_cell(effect.lost_mine))
        warnings.append(Item("ruins_mine", text))
    return [warning.as_alert() for warning in warnings]


def describe_surfacing(state: ConsoleState) -> Text:
    view, setup = state.view, state.setup
    sector = format_fact(setup, SECTOR, setup.chart.get_fact(SECTOR, view.boat.at))
    cost = msg("The enemy hears {sector} and sails on meanwhile.", sector=sector)
    if not setup.real_time:
        turns = TURNS_WHILE_SURFACED
        cost = msg("The enemy hears {sector} and plays {turns} turns.", sector=sector, turns=turns)
    is_on_hazard = view.is_on_hazard()
    damage = view.public.damage[view.team] + is_on_hazard
    displays = state.display_cache.get_displays(setup)
    repair = min(damage, sum(display.get_surfacing_repair(view) for display in displays))
    gain = msg("Clears route and breakdowns.")
    if damage == setup.hull:
        return join_texts(" ", [msg("Here it SINKS US!"), cost, gain])
    if repair:
        gain = msg("Clears route, breakdowns and {points} damage.", points=repair)
    elif not is_on_hazard:
        gain = msg("Clears route and breakdowns, not damage.")
    return join_texts(
        " ", [msg("It costs 1 DAMAGE!"), cost, gain] if is_on_hazard else [cost, gain]
    )


def describe_broken_system(view: View, system: int) -> Text:
    return msg(
        "{system} is broken. It will fail, and leak radiation. Call it all the same?",
        system=capitalize(get_system_name(view.setup, view.team, system)),
    )


def _is_walled_in(view: View, effect: Effect) -> bool:
    boat, sea = view.boat, water(view)
    end_cell = boat.at if effect.stops_at is None else effect.stops_at
    if has_bit(effect.blocks, end_cell):
        return False  # an island under the boat does damage, and the boat then gets off it
    if effect.raises_land and 2 * _count_reachable(
        end_cell, sea & ~effect.blocks
    ) < _count_reachable(end_cell, sea):
        return True
    free = sea & ~make_cell_set(boat.mines)
    for scenario in view.setup.scenarios:
        free &= ~scenario.get_closed_cells(view)
    if view.get_rule_value(ROUTE_BLOCKS, 1):
        free &= ~make_cell_set(boat.route)
    count_after = _count_reachable(end_cell, free & ~effect.blocks, _MIN_FREE_CELLS)
    return count_after < _MIN_FREE_CELLS and count_after < _count_reachable(
        boat.at, free, _MIN_FREE_CELLS
    )


def _count_reachable(cell: int, free: int, max_steps: int = 256) -> int:
    """Count the `free` cells that a boat at `cell` can reach, in at most `max_steps`."""
    reached = 1 << cell
    for _ in range(max_steps):
        expanded = reached | add_neighbours(reached) & free
        if expanded == reached:
            break
        reached = expanded
    return count_cells(reached) - 1
