"""A first-time player who holds all four stations and only does what the screens suggest.

It sees what the `guided` level shows: the cells where the enemy may be, the headings that do no
damage, which systems are ready, and what crossing a symbol would stop. It plans nothing, remembers
nothing, and never uses a mine or a silence.
"""

import random

from seamanship import (
    ADJACENT_OFFSETS,
    STEPS,
    choose_charge,
    count_steps,
    filter_orders,
    get_mark_cost,
)

from sonardeck.rules import Order, View

DAMAGE_COST = 100  # the cost of a symbol for which the Engineer's screen warns of damage
MAX_TARGET_CELLS = 20  # with more lit cells than this, it does not fire


class Bot:
    def choose(self, view: View, orders: list[Order], enemy: list[int]) -> Order:
        if filter_orders(orders, "start", "answer"):
            return random.choice(orders)  # the answer page offers a random answer
        if filter_orders(orders, "charge"):
            return choose_charge(orders, "torpedo", "sonar", "drone")
        if filter_orders(orders, "mark"):
            return min(
                filter_orders(orders, "mark"),
                key=lambda order: self.rate_warning(view, order.symbol),
            )

        ready = [order for order in orders if order.verb not in view.broken]
        # The TORPEDO key jumps to the first lit cell in range that the boat is not beside.
        for shot in filter_orders(ready, "torpedo") if len(enemy) <= MAX_TARGET_CELLS else ():
            if shot.cell in enemy and shot.cell - view.boat.at not in ADJACENT_OFFSETS:
                return shot
        lit = random.choice(enemy)
        for search in filter_orders(ready, "sonar", "drone") if len(enemy) > 1 else ():
            if search.verb == "sonar" or search.sector == view.setup.chart.sector_of(lit):
                return search
        safe = [move for move in filter_orders(orders, "move") if self.is_safe(view, move.heading)]
        if safe:
            random.shuffle(safe)
            return min(safe, key=lambda move: count_steps(view.boat.at + STEPS[move.heading], lit))
        return (filter_orders(orders, "end", "surface") or orders)[0]

    def rate_warning(self, view: View, symbol: str) -> int:
        """Rank the screen's warning for `symbol`: damage is worst, then "Stops mine, torpedo"."""
        cost = get_mark_cost(view, symbol, ())
        return cost if cost < 0 or cost == DAMAGE_COST else view.symbols[symbol].kind == "red"

    def is_safe(self, view: View, heading: str) -> bool:
        panel = [
            symbol
            for symbol in view.symbols.values()
            if symbol.panel == heading and not symbol.crossed
        ]
        return any(self.rate_warning(view, symbol.name) < DAMAGE_COST for symbol in panel)
