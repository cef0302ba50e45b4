"""Finds the enemy by sonar, closes in and fires torpedoes. It never hides."""

import random

from seamanship import (
    choose_charge,
    choose_mark,
    choose_move,
    choose_shot,
    filter_orders,
    find_centroid,
)

from sonardeck.rules import Order, View

MAX_FOUND_CELLS = 8


class Bot:
    def choose(self, view: View, orders: list[Order], enemy: list[int]) -> Order:
        is_found = len(enemy) <= MAX_FOUND_CELLS
        protected = ("red",) if is_found else ("green", "red")
        if filter_orders(orders, "start", "answer"):
            return random.choice(orders)
        if filter_orders(orders, "charge"):
            systems = ("torpedo", "sonar") if is_found else ("sonar", "torpedo")
            return choose_charge(orders, *systems)
        if filter_orders(orders, "mark"):
            return choose_mark(view, orders, protected)

        working = [order for order in orders if order.verb not in view.broken]
        shot = choose_shot(view, filter_orders(working, "torpedo"), enemy, min_damage=0.6)
        if shot:
            return shot
        if len(enemy) > 2 and filter_orders(working, "sonar"):
            return filter_orders(working, "sonar")[0]
        return choose_move(view, orders, find_centroid(enemy), 3, protected)
