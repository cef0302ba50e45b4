"""Helpers for the example bots: distances, blast damage, steering and the Engineer's sheet."""

import random

from sonardeck.rules import Order, View

STEPS = {"N": -16, "E": 1, "S": 16, "W": -1}
ADJACENT_OFFSETS = (-17, -16, -15, -1, 1, 15, 16, 17)
MIN_OPEN_CELLS = 12


def count_steps(start: int, end: int) -> int:
    return abs(start % 16 - end % 16) + abs(start // 16 - end // 16)


def estimate_damage(blast: int, cells: list[int]) -> float:
    """Return the mean damage of a blast at `blast` to a boat on one of `cells`."""
    return sum(2 if cell == blast else cell - blast in ADJACENT_OFFSETS for cell in cells) / len(
        cells
    )


def find_centroid(cells: list[int]) -> int:
    """Return the cell nearest the mean of `cells`, which need not be one of them."""
    row = sum(cell // 16 for cell in cells) / len(cells)
    column = sum(cell % 16 for cell in cells) / len(cells)
    return 16 * round(row) + round(column)


def filter_orders(orders: list[Order], *verbs: str) -> list[Order]:
    return [order for order in orders if order.verb in verbs]


def choose_shot(
    view: View, shots: list[Order], enemy: list[int], min_damage: float
) -> Order | None:
    """Return the shot with the highest expected damage, if that reaches `min_damage`."""
    harmless = [shot for shot in shots if not estimate_damage(shot.cell, [view.boat.at])]
    best = max(harmless, key=lambda shot: estimate_damage(shot.cell, enemy), default=None)
    return best if best and estimate_damage(best.cell, enemy) >= min_damage else None


def choose_charge(orders: list[Order], *systems: str) -> Order:
    """Return the order that charges the first of `systems` with a free box, or else any."""
    charges = filter_orders(orders, "charge")
    return next(
        (order for system in systems for order in charges if order.system == system), charges[0]
    )


def get_mark_cost(view: View, name: str, protected: tuple[str, ...]) -> int:
    """Return the cost of crossing the symbol `name`. `protected` colours should keep working."""
    symbol, uncrossed = (
        view.symbols[name],
        [other for other in view.symbols.values() if not other.crossed],
    )
    if (
        symbol.circuit is not None
        and sum(other.circuit == symbol.circuit for other in uncrossed) == 1
    ):
        return -2  # it completes its circuit, which repairs itself
    is_last_of_panel = sum(other.panel == symbol.panel for other in uncrossed) == 1
    is_last_radiation = [other.name for other in uncrossed if other.kind == "radiation"] == [name]
    if is_last_of_panel or is_last_radiation:
        return 100
    cost = 1 if symbol.circuit is None else 0
    return cost + (8 - 3 * protected.index(symbol.kind) if symbol.kind in protected else 0)


def choose_mark(view: View, orders: list[Order], protected: tuple[str, ...]) -> Order:
    return min(
        filter_orders(orders, "mark"),
        key=lambda order: get_mark_cost(view, order.symbol, protected),
    )


def get_heading_cost(view: View, heading: str, protected: tuple[str, ...]) -> int:
    """Return the cost of the best symbol that the Engineer can cross after `heading`."""
    panel = [
        symbol for symbol in view.symbols.values() if symbol.panel == heading and not symbol.crossed
    ]
    return min(get_mark_cost(view, symbol.name, protected) for symbol in panel)


def count_open_cells(view: View, start: int) -> int:
    """Count the cells that the boat could reach from `start`, up to MIN_OPEN_CELLS."""
    chart, closed = view.setup.chart, {*view.boat.route, *view.boat.mines, start}
    reached = [start]
    for cell in reached:
        for next_cell in (cell + step for step in STEPS.values()):
            if (
                next_cell not in closed
                and chart.contains(next_cell)
                and not chart.is_island(next_cell)
            ):
                closed.add(next_cell)
                reached.append(next_cell)
        if len(reached) >= MIN_OPEN_CELLS:
            return MIN_OPEN_CELLS
    return len(reached)


def choose_move(
    view: View, orders: list[Order], goal: int, distance: int, protected: tuple[str, ...]
) -> Order:
    """Return a move towards `distance` steps from `goal`, or surface to avoid damage."""

    def get_cost(order: Order) -> float:
        if order.verb == "surface":
            return 50
        next_cell = view.boat.at + STEPS[order.heading]
        distance_change = abs(count_steps(next_cell, goal) - distance) - abs(
            count_steps(view.boat.at, goal) - distance
        )
        confinement = MIN_OPEN_CELLS - count_open_cells(view, next_cell)
        return (
            2 * distance_change
            + confinement
            + get_heading_cost(view, order.heading, protected)
            + random.random()
        )

    options = filter_orders(orders, "move", "surface")
    return (
        min(options, key=get_cost)
        if options
        else (filter_orders(orders, "end") or [random.choice(orders)])[0]
    )
