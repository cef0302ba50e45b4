"""Fires and hides: it runs silent whenever an event has revealed its position."""

import random

from seamanship import (
    STEPS,
    choose_charge,
    choose_mark,
    choose_move,
    choose_shot,
    count_open_cells,
    filter_orders,
    find_centroid,
    get_heading_cost,
)

from sonardeck.rules import Event, Order, View

MAX_FOUND_CELLS = 10
CLUE_LIMIT = 2


class Bot:
    def __init__(self) -> None:
        self.team: int | None = None
        self.clue_count = 0  # that the enemy has had since the last silence

    def hear(self, event: Event) -> None:
        is_ours = event.team == self.team
        if is_ours and event.kind == "silence":
            self.clue_count = 0
        elif is_ours and event.kind in ("answer", "surface", "torpedo"):
            self.clue_count += 1
        elif event.kind in ("torpedo", "detonate") and event.damage[self.team]:
            self.clue_count = CLUE_LIMIT

    def choose(self, view: View, orders: list[Order], enemy: list[int]) -> Order:
        self.team = view.team
        is_found, is_hunted = len(enemy) <= MAX_FOUND_CELLS, self.clue_count >= CLUE_LIMIT
        protected = ("red", "yellow") if is_found else ("green", "yellow")
        if filter_orders(orders, "start", "answer"):
            return random.choice(orders)
        if filter_orders(orders, "charge"):
            systems = ("torpedo", "silence") if is_found else ("sonar", "silence")
            return choose_charge(orders, *(systems if is_found or not is_hunted else systems[::-1]))
        if filter_orders(orders, "mark"):
            return choose_mark(view, orders, protected)

        working = [order for order in orders if order.verb not in view.broken]
        shot = choose_shot(view, filter_orders(working, "torpedo"), enemy, min_damage=0.8)
        if shot:
            return shot
        runs = [
            run for run in filter_orders(working, "silence") if self.score_silence(view, run) > 0
        ]
        if is_hunted and runs:
            return max(runs, key=lambda run: self.score_silence(view, run) + 4 * random.random())
        if not is_found and filter_orders(working, "sonar"):
            return filter_orders(working, "sonar")[0]
        return choose_move(view, orders, find_centroid(enemy), 4, protected)

    def score_silence(self, view: View, run: Order) -> int:
        end = view.boat.at + run.distance * STEPS[run.heading]
        return count_open_cells(view, end) - get_heading_cost(view, run.heading, ("red",))
