"""Keeps its distance, lays mines on the enemy's side of the boat, and lets the enemy come."""

import random

from seamanship import (
    choose_charge,
    choose_mark,
    choose_move,
    choose_shot,
    count_steps,
    filter_orders,
    find_centroid,
)

from sonardeck.rules import Order, View

MAX_FOUND_CELLS = 12
MAX_MINES = 6
MAX_WAIT_MOVES = 80  # after these, it approaches an enemy that keeps away


class Bot:
    def __init__(self) -> None:
        self.move_count = 0

    def choose(self, view: View, orders: list[Order], enemy: list[int]) -> Order:
        is_found, threat = len(enemy) <= MAX_FOUND_CELLS, find_centroid(enemy)
        protected = ("red",) if is_found else ("green", "red")
        if filter_orders(orders, "start", "answer"):
            return random.choice(orders)
        if filter_orders(orders, "charge"):
            if not is_found:
                return choose_charge(orders, "sonar", "mine", "torpedo")
            is_near = count_steps(threat, view.boat.at) <= 7
            return choose_charge(orders, "torpedo" if is_near else "mine", "mine", "torpedo")
        if filter_orders(orders, "mark"):
            self.move_count += 1
            return choose_mark(view, orders, protected)

        if "mine" not in view.broken:
            shot = choose_shot(
                view, filter_orders(orders, "torpedo", "detonate"), enemy, min_damage=0.5
            )
            if shot:
                return shot
            if filter_orders(orders, "mine") and len(view.boat.mines) < MAX_MINES:
                return min(
                    filter_orders(orders, "mine"), key=lambda order: count_steps(order.cell, threat)
                )
        if len(enemy) > 2 and filter_orders(orders, "sonar") and "sonar" not in view.broken:
            return filter_orders(orders, "sonar")[0]
        return choose_move(
            view, orders, threat, 6 if self.move_count < MAX_WAIT_MOVES else 3, protected
        )
